//! The regions of a point on a navmesh, made from its own polygons and not from floors.
//!
//! The whole mesh is one set of regions with no gates and no rectangles. Each region is planar, so
//! it knows its own heights.

mod cut;
mod places;

use glam::{DVec2, DVec3};

pub(crate) use self::cut::Cutter;
pub(crate) use self::places::OnSheet;
use super::mesh::{BOUNDARY, HalfEdge, Mesh, around, turn};
use super::outline::WALL;
use super::pack::Packer;
use super::sweep::Sweep;
use super::{NONE, Regions, Vertex};
use crate::ground::body::Fit;
use crate::ground::floors::Terrain;
use crate::ground::imported::{PlanIndex, Welded};
use crate::ground::lattice::{Lattice, Point};

/// The most plan units along a side of a sheet, which keeps the straight walk's products in range.
pub(crate) const MAX_UNITS: f64 = (1 << 23) as f64;

/// The height at `x`, `z` in plan units is `plane.dot((x, z, 1))`.
pub(crate) type Plane = DVec3;

#[derive(Debug)]
pub(crate) struct Sheet {
    /// One for each region.
    pub planes: Vec<Plane>,
    pub index: PlanIndex,
    /// How far outside a region, in plan units, `index` still lists it.
    pub margin: f64,
    /// Whether two borders of different planes leave some corner along one line in plan.
    pub has_forks: bool,
}

/// A triangulation in plan units from the sheet's corner, with a plane for each group of triangles.
struct Draft {
    mesh: Mesh,
    planes: Vec<Plane>,
    heights: Vec<f32>,
    terrains: Vec<Terrain>,
    fit: Fit,
    /// The triangles that cuts have made or reshaped, in order.
    reshaped: Vec<usize>,
}

impl Regions {
    /// `corner` must be within [`MAX_UNITS`] of all of the mesh, and below it on both axes.
    pub fn of_navmesh(
        welded: &Welded,
        lattice: &Lattice,
        corner: Point,
        fit: Fit,
        cutters: &[Cutter],
    ) -> Self {
        let mut draft = Draft::new(welded, lattice, corner, fit);
        draft.cut(cutters);
        draft.drop_walls();
        let vertices = draft.vertices();
        let has_forks = draft.has_forks(vertices.len());
        draft.mesh.improve();
        let (sweep, mut packer) = (Sweep::of(draft.mesh, vertices), Packer::default());
        let mut regions =
            packer.pack_polygons(&sweep, Self { terrains: draft.terrains, ..Self::default() });
        let groups =
            regions.regions.iter().map(|region| sweep.mesh.groups[packer.triangle_of(region)]);
        let planes = groups.map(|group| draft.planes[group as usize]).collect();
        let margin = lattice.in_units(2.0 * welded.tolerance).max(2.0);
        let index = PlanIndex::new(regions.regions.len(), margin, |region, corners| {
            let edges = &regions.edges[regions.regions[region].edge_range()];
            corners.extend(edges.iter().map(|edge| Point::from(edge.from).real()));
        });
        regions.sheet = Some(Box::new(Sheet { planes, index, margin, has_forks }));
        regions
    }
}

impl Draft {
    fn new(welded: &Welded, lattice: &Lattice, corner: Point, fit: Fit) -> Self {
        let plans: Vec<DVec2> = welded
            .vertices
            .iter()
            .map(|&at| DVec2::from(lattice.units(at)) - corner.real())
            .collect();
        let heights: Vec<f32> = welded.vertices.iter().map(|at| at.y).collect();
        let corners = |triangle: usize| {
            welded.triangles[triangle]
                .map(|vertex| plans[vertex as usize].extend(heights[vertex as usize].into()))
        };
        let mut mesh = Mesh::default();
        mesh.edges.extend((0..welded.twins.len()).map(|edge| {
            let (vertex, twin) = (welded.ends(edge)[0], welded.twins[edge]);
            let at = Point::nearest(plans[vertex as usize].into());
            HalfEdge {
                at: [at.x as i32, at.z as i32],
                vertex,
                twin: if twin == NONE { BOUNDARY } else { twin },
            }
        }));
        mesh.groups.resize(welded.triangles.len(), NONE);
        let (mut planes, mut pending) = (Vec::<Plane>::new(), Vec::new());
        for seed in 0..welded.triangles.len() {
            if mesh.groups[seed] == NONE {
                let [a, b, c] = corners(seed);
                let normal = (b - a).cross(c - a);
                let plane = DVec3::new(-normal.x, -normal.y, normal.dot(a)) / normal.z;
                let on_plane = |at: &DVec3| {
                    (plane.dot(at.with_z(1.0)) - at.z).abs() <= 2e-5 + 2e-7 * at.z.abs()
                };
                mesh.groups[seed] = planes.len() as u32;
                pending.push(seed);
                while let Some(triangle) = pending.pop() {
                    for next in
                        welded.twins[3 * triangle..][..3].iter().map(|&twin| twin as usize / 3)
                    {
                        if mesh.groups.get(next) == Some(&NONE)
                            && corners(next).iter().all(on_plane)
                        {
                            mesh.groups[next] = planes.len() as u32;
                            pending.push(next);
                        }
                    }
                }
                planes.push(plane);
            }
            let ([a, b, c], plane) = (mesh.corners(seed), planes[mesh.groups[seed] as usize]);
            let gentle = fit.takes_any_slope()
                || plane.truncate().length() / lattice.unit() <= f64::from(fit.tangent) + 1e-3;
            mesh.terrains.push(if gentle && turn(a, b, c) > 0 { 0 } else { WALL });
        }
        Self { mesh, planes, heights, terrains: vec![Terrain::PLAIN], fit, reshaped: Vec::new() }
    }

    /// Takes out the triangles that cannot be stood on.
    fn drop_walls(&mut self) {
        let (old, mut count) = (std::mem::take(&mut self.mesh), 0);
        let kept = |triangle: usize| old.terrains[triangle] != WALL;
        let firsts: Vec<u32> = (0..old.terrains.len())
            .map(|triangle| {
                count += 3 * u32::from(kept(triangle));
                count.wrapping_sub(3)
            })
            .collect();
        for triangle in (0..old.terrains.len()).filter(|&triangle| kept(triangle)) {
            self.mesh.edges.extend(old.edges[3 * triangle..][..3].iter().map(|&edge| {
                let next = edge.twin as usize / 3;
                let twin = if edge.twin < BOUNDARY && kept(next) {
                    firsts[next] + edge.twin % 3
                } else {
                    BOUNDARY
                };
                HalfEdge { twin, ..edge }
            }));
            self.mesh.terrains.push(old.terrains[triangle]);
            self.mesh.groups.push(old.groups[triangle]);
        }
    }

    /// See [`Sheet::has_forks`].
    fn has_forks(&self, vertices: usize) -> bool {
        if self.planes.len() < 2 {
            return false;
        }
        let (edges, groups) = (&self.mesh.edges, &self.mesh.groups);
        let borders = || (0..edges.len()).filter(|&edge| edges[edge].twin >= BOUNDARY);
        let mut leaving = vec![NONE; vertices];
        borders().for_each(|edge| leaving[edges[edge].vertex as usize] = edge as u32);
        let at = |edge: usize| glam::IVec2::from(edges[edge].at).as_dvec2();
        borders().any(|arriving| {
            let corner = around(arriving as u32).0;
            let onward = leaving[edges[corner].vertex as usize];
            onward != NONE && groups[arriving / 3] != groups[onward as usize / 3] && {
                let [a, b] = [arriving, around(onward).0].map(|end| at(end) - at(corner));
                // Rounding may have parted them by a unit or two.
                a.dot(b) > 0.0 && a.perp_dot(b).abs() <= 2.0 * a.length().max(b.length())
            }
        })
    }

    /// Gives each fan of triangles of one terrain a vertex of its own.
    fn vertices(&mut self) -> Vec<Vertex> {
        let (mut vertices, mut ids) = (Vec::new(), vec![NONE; self.mesh.edges.len()]);
        let terrain = |edge: usize| self.mesh.terrains.get(edge / 3);
        let across = |edge: usize| {
            let twin = self.mesh.edges[edge].twin as usize;
            (terrain(twin) == terrain(edge)).then_some(twin)
        };
        for first in 0..ids.len() {
            if ids[first] == NONE {
                let (id, mut open) = (vertices.len() as u32, false);
                ids[first] = id;
                for turning in [0, 1] {
                    let turn = |&edge: &usize| match turning {
                        0 => across(edge).map(|twin| around(twin as u32).0),
                        _ => across(around(edge as u32).1),
                    };
                    for edge in std::iter::successors(turn(&first), turn) {
                        if std::mem::replace(&mut ids[edge], id) == id {
                            open = true;
                            break;
                        }
                    }
                }
                vertices.push(Vertex {
                    plane: self.heights[self.mesh.edges[first].vertex as usize],
                    rough: 0.0,
                    open,
                    id,
                });
            }
        }
        self.mesh.edges.iter_mut().zip(ids).for_each(|(edge, id)| edge.vertex = id);
        vertices
    }
}
