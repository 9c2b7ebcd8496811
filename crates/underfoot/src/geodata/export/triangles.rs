//! Covers a body's regions with triangles that share their edges and follow the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::cover::{Cover, Triangle};
use super::nowhere;
use super::surface::Surface;
use crate::error::Result;
use crate::geodata::{Geodata, Navmesh};
use crate::ground::imported::Polygons;
use crate::ground::regions::{Across, Regions};
use crate::ground::{Fit, Ground, Point, TileKey};
use crate::{Body, Effort, Vec3};

/// How many times the distance within which a navmesh welds is given to an exact fit, on each side.
const ROOM: f64 = 4.0;

pub(super) fn cover(ground: &Ground, body: &Body, mut effort: Effort) -> Result<Navmesh> {
    let lattice = &ground.lattice;
    let is_as_given = body.fit(lattice)?.is_point() && body.max_slope() >= 89.0;
    let source = ground.imported.lone().and_then(|sector| sector.source.clone());
    let given = source.and_then(|source| Geodata::new(source).as_navmesh());
    if let Some(mesh) =
        given.filter(|it| is_as_given && it.walls().is_empty() && !ground.solids.has_any())
    {
        return Navmesh::from_triangles(mesh.vertices().into(), mesh.triangles().into());
    }
    // A navmesh welds what is this close, so an exact fit needs more room, and a fence some width.
    let weld = Polygons::welds_within(ground.bounds().ok_or_else(nowhere)?);
    let room = (ROOM * weld) as f32;
    let radius = (body.radius() - room).max(room).max(2.5 * lattice.unit() as f32);
    let walker = Body::new(radius, body.height()).step(body.max_step()).slope(body.max_slope());
    let whole = ground.whole(&walker, &mut effort)?;
    let tiles: Vec<_> = whole.tiles.entries().into_iter().map(|(key, it)| (key, &**it)).collect();

    let mut cover = Cover::of_regions(ground, whole.fit, &tiles, lattice.in_units(1.25 * weld));
    cover.collapse_short_edges();
    cover.follow_ground(body.max_step().max(lattice.cell_height) + lattice.slack(), &mut effort)?;
    if cover.triangles.is_empty() {
        return Err(nowhere());
    }
    let (mut vertices, mut renamed) = (Vec::new(), vec![None; cover.vertices.len()]);
    let mut place = |corner: u32| {
        *renamed[corner as usize].get_or_insert_with(|| {
            let at = cover.vertices[corner as usize];
            let [x, z] = lattice.plan(at.xz().into());
            vertices.push(Vec3::narrow(DVec3::new(x, at.y, z)));
            vertices.len() as u32 - 1
        })
    };
    // Regions run clockwise from above.
    let triangles = cover.triangles.iter().map(|&Triangle { corners: [a, b, c], .. }| [a, c, b]);
    let triangles = triangles.map(|corners| corners.map(&mut place)).collect();
    Navmesh::from_triangles(vertices, triangles)
}

impl<'a> Cover<'a> {
    fn of_regions(
        ground: &'a Ground,
        fit: Fit,
        tiles: &[(TileKey, &'a Regions)],
        thinnest: f64,
    ) -> Self {
        let (mut surfaces, mut firsts) = (Vec::new(), FxHashMap::default());
        for &(key, regions) in tiles {
            firsts.insert(key, surfaces.len());
            let all = 0..regions.regions.len() as u32;
            surfaces.extend(all.map(|region| Surface { ground, fit, key, regions, region }));
        }
        // A corner is one vertex for all the regions that can be walked between round it.
        let (mut vertex_of, mut vertices) = (FxHashMap::default(), Vec::new());
        let (mut triangles, mut fan) = (Vec::new(), Vec::new());
        for (index, surface) in surfaces.iter().enumerate() {
            let mut ring = Vec::new();
            for (point, _) in outline(surface) {
                if !vertex_of.contains_key(&(index, point.x, point.z)) {
                    gather_fan(&surfaces, &firsts, index, point, &mut fan);
                    let vertex = vertices.len() as u32;
                    vertex_of.extend(fan.iter().map(|&of| ((of, point.x, point.z), vertex)));
                    let y = height_among(fan.iter().map(|&of| &surfaces[of]), point);
                    vertices.push(DVec3::new(point.x as f64, y, point.z as f64));
                }
                ring.push((point, vertex_of[&(index, point.x, point.z)]));
            }
            let surface = index as u32;
            clip_ears(ring, |corners| triangles.push(Triangle { corners, surface, fits: false }));
        }
        Self { surfaces, vertices, triangles, thinnest }
    }
}

/// A region's corners, each with what lies across the edge that starts there.
fn outline<'a>(surface: &Surface<'a>) -> impl Iterator<Item = (Point, Across)> + Clone + use<'a> {
    let (origin, regions) = (surface.ground.lattice.tile_origin(surface.key), surface.regions);
    let edges = &regions.edges[regions.regions[surface.region as usize].edge_range()];
    edges.iter().map(move |edge| (origin + edge.from.into(), edge.across))
}

/// Replaces `fan` with the regions that are reached from one by going round its corner.
fn gather_fan(
    surfaces: &[Surface],
    firsts: &FxHashMap<TileKey, usize>,
    first: usize,
    corner: Point,
    fan: &mut Vec<usize>,
) {
    *fan = vec![first];
    let mut done = 0;
    while let Some(surface) = fan.get(done).map(|&index| &surfaces[index]) {
        for ((from, across), (to, _)) in outline(surface).zip(outline(surface).cycle().skip(1)) {
            if across == Across::WALL || !corner.is_on(from, to) {
                continue;
            }
            let beyond = across.region().map(|region| firsts[&surface.key] + region as usize);
            let beyond = beyond.unwrap_or_else(|| {
                let (side, gate) = across.gate();
                let first = firsts[&[0, 1].map(|axis| surface.key[axis] + side.offset()[axis])];
                first + surfaces[first].regions.gate_region(side.opposite(), gate) as usize
            });
            if !fan.contains(&beyond) {
                fan.push(beyond);
            }
        }
        done += 1;
    }
}

/// Halfway between the lowest and the highest ground that meets at a corner.
fn height_among<'a>(fan: impl Iterator<Item = &'a Surface<'a>>, corner: Point) -> f64 {
    let heights = fan.map(|surface| {
        let corners = outline(surface).map(|(point, _)| point.real());
        let inside = corners.clone().sum::<DVec2>() / corners.count() as f64;
        let first = surface.regions.regions[surface.region as usize].first_edge as usize;
        let own = outline(surface).position(|(point, _)| point == corner).unwrap_or(0);
        let plane = surface.regions.vertices[first + own].plane;
        let at = DVec3::new(corner.x as f64, plane.into(), corner.z as f64);
        surface.height(at, inside).unwrap_or(at.y)
    });
    let [low, high] = heights.fold([f64::MAX, f64::MIN], |to, y| [to[0].min(y), to[1].max(y)]);
    low.midpoint(high)
}

/// Cuts a convex ring into triangles, shortest diagonal first. Corners in line with their
/// neighbours stay corners.
fn clip_ears(mut ring: Vec<(Point, u32)>, mut found: impl FnMut([u32; 3])) {
    let ear = |ring: &[(Point, u32)], tip: usize| {
        [ring.len() - 1, 0, 1].map(|by| ring[(tip + by) % ring.len()])
    };
    while ring.len() >= 3 {
        let diagonals = (0..ring.len()).filter_map(|tip| {
            let ([a, b, c], after) =
                (ear(&ring, tip).map(|it| it.0), ring[(tip + 2) % ring.len()].0);
            let leaves_area = ring.len() == 3 || (c - a).cross(after - a) > 0;
            ((b - a).cross(c - a) > 0 && leaves_area).then(|| ((c - a).dot(c - a), tip))
        });
        let Some((_, tip)) = diagonals.min() else { return };
        found(ear(&ring, tip).map(|it| it.1));
        ring.remove(tip);
    }
}
