//! Changing a level at many places, each time until the next path across the change.

use anyhow::{Context, Result, ensure};
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Path, Space, Status, Vec3, World};

use super::course::{Course, body, length, percent};
use super::recast::{Point, Tiled};
use crate::harness::{Case, race};

const PASSES: usize = 3;

/// A spot with five metres of straight walk across it, along x or z.
#[derive(Clone, Copy)]
pub struct Site {
    centre: Vec3,
    along_x: bool,
    ends: [Point; 2],
}

impl Site {
    /// Up to `count` that suit both sides.
    pub fn find(course: &mut Course, count: usize) -> Result<Vec<Self>> {
        let mut sites = Vec::new();
        for (&centre, along_x) in course.points.iter().zip([true, false].into_iter().cycle()) {
            let centre = Vec3::from(centre);
            let way = if along_x { Vec3::new(2.5, 0.0, 0.0) } else { Vec3::new(0.0, 0.0, 2.5) };
            let [from, to] =
                [centre - way, centre + way].map(|at| course.peer.settle(&at.to_array()));
            let (Some((polygon, from)), Some((_, to))) = (from, to) else { continue };
            if sites.len() < count
                && course.peer.raycast(polygon, &from, &to)
                && course.world.straight_walk(from, to, &body())? == Status::Complete
            {
                sites.push(Self { centre, along_x, ends: [from, to] });
            }
        }
        ensure!(!sites.is_empty(), "{}: there is no room for an edit", course.level.name);
        Ok(sites)
    }

    /// A door 1.2 wide and 0.2 thick across the walk, grown sideways by `margin`. Its foot is sunk,
    /// since the ground may slope.
    pub fn door(&self, margin: f32) -> Aabb {
        let (x, z) = if self.along_x { (0.1, 0.6) } else { (0.6, 0.1) };
        let half = Vec3::new(x + margin, 1.3, z + margin);
        let middle = self.centre + Vec3::new(0.0, 0.8, 0.0);
        Aabb::new(middle - half, middle + half)
    }

    /// A mound four metres across, of 32 triangles, that can be walked over.
    fn mound(&self) -> (Vec<Point>, Vec<[u32; 3]>) {
        let vertex = |i: u32| {
            let (x, z) = ((i % 5) as f32 - 2.0, (i / 5) as f32 - 2.0);
            (self.centre + Vec3::new(x, 0.5 - 0.12 * (x * x + z * z), z)).to_array()
        };
        let firsts = (0..20).filter(|i| i % 5 != 4);
        let triangles = firsts.flat_map(|i| [[i, i + 5, i + 6], [i, i + 6, i + 1]]);
        ((0..25).map(vertex).collect(), triangles.collect())
    }

    /// Adds a prop and removes it, and gives the length of the path after each, or 0 for none.
    pub fn add_and_remove(
        &self,
        world: &mut World,
        prop: Prop,
        path: &mut Path,
    ) -> Result<[f64; 2]> {
        let mut walk = |world: &World| {
            world.path_into(self.ends[0], self.ends[1], &body(), path)?;
            anyhow::Ok(if path.is_complete() { length(path.points()) } else { 0.0 })
        };
        let mut id = None;
        world.edit(|edit| edit.add(prop).map(|added| id = Some(added)))?;
        let (with, id) = (walk(world)?, id.context("the edit did not run")?);
        world.edit(|edit| edit.remove(id))?;
        Ok([with, walk(world)?])
    }

    fn peer_walk(&self, peer: &mut Tiled) -> f64 {
        peer.navmesh.path(&self.ends[0], &self.ends[1]).map_or(0.0, length)
    }

    fn check_restored(&self, [_, after]: [f64; 2]) -> Result<()> {
        ensure!(after > 0.0, "the walk at {} did not come back", self.centre);
        Ok(())
    }
}

/// The share of sites whose path lengths with and without the prop pass a test.
fn share(lengths: &[[f64; 2]], test: fn(f64, f64) -> bool) -> String {
    percent(lengths.iter().filter(|&&[with, without]| test(with, without)).count(), lengths.len())
}

pub fn door(case: &mut Case, course: &mut Course) -> Result<()> {
    let sites = Site::find(course, 200)?;
    let (mut world, mut path) = (course.world.snapshot().fork(), Path::default());
    world.prepare(&body())?;
    let mut peer = Tiled::cached(course.level)?;
    let mut ours = || -> Result<Vec<_>> {
        let edit =
            |site: &Site| site.add_and_remove(&mut world, Prop::cuboid(site.door(0.0)), &mut path);
        sites.iter().map(edit).collect()
    };
    let mut theirs = || -> Result<Vec<_>> {
        let edit = |site: &Site| {
            // The cache does not keep an agent's radius from obstacles, so its users grow them.
            let Aabb { min, max } = site.door(body().radius());
            let obstacle = peer.add_box(&min.to_array(), &max.to_array())?;
            let with = site.peer_walk(&mut peer);
            peer.remove_box(obstacle)?;
            Ok([with, site.peer_walk(&mut peer)])
        };
        sites.iter().map(edit).collect()
    };
    let (our_lengths, their_lengths) = (ours()?, theirs()?);
    sites.iter().zip(&our_lengths).try_for_each(|(site, &lengths)| site.check_restored(lengths))?;
    let diverted = |with: f64, without: f64| (with - without).abs() > 0.05;
    let (we, it) = (share(&our_lengths, diverted), share(&their_lengths, diverted));
    let remark =
        format!("{} places; the door diverts {we} of our paths and {it} of its", sites.len());
    case.times(&course.level.name, race(PASSES, ours, theirs), 2 * sites.len(), &remark);
    Ok(())
}

pub fn rebuild(case: &mut Case, course: &mut Course) -> Result<()> {
    let sites = Site::find(course, 40)?;
    let (mut world, mut path) = (course.world.snapshot().fork(), Path::default());
    world.prepare(&body())?;
    let mut peer = Tiled::baked(course.level)?;

    // The peer gets each tile's triangles ready picked, and bakes one tile even if a mound lies in more.
    let (mut level, mut jobs) = (course.level.clone(), Vec::new());
    for site in &sites {
        let (tile, (vertices, triangles)) = (peer.tile_at(site.centre.to_array()), site.mound());
        let without = peer.triangles_near(course.level, tile);
        level.append(vertices.into_iter(), triangles.into_iter());
        let with =
            [&without[..], &level.triangles.split_off(course.level.triangles.len())].concat();
        jobs.push((site, tile, [with, without]));
    }
    let mut ours = || -> Result<Vec<_>> {
        let edit = |site: &Site| {
            let (vertices, triangles) = site.mound();
            let mound = Mesh::new(vertices.into_iter().map(Vec3::from).collect(), triangles)?;
            site.add_and_remove(&mut world, Prop::mesh(mound), &mut path)
        };
        sites.iter().map(edit).collect()
    };
    let mut theirs = || -> Result<Vec<_>> {
        let edit = |(site, tile, [with, without]): &(&Site, _, [Vec<_>; 2])| {
            peer.rebake(&level, with, *tile)?;
            let with = site.peer_walk(&mut peer);
            peer.rebake(&level, without, *tile)?;
            Ok([with, site.peer_walk(&mut peer)])
        };
        jobs.iter().map(edit).collect()
    };
    let (our_lengths, their_lengths) = (ours()?, theirs()?);
    sites.iter().zip(&our_lengths).try_for_each(|(site, &lengths)| site.check_restored(lengths))?;
    let crossed = |with: f64, _| with > 0.0;
    let (we, it) = (share(&our_lengths, crossed), share(&their_lengths, crossed));
    let remark = format!("{} places; we cross {we} of the mounds and it crosses {it}", sites.len());
    case.times(&course.level.name, race(PASSES, ours, theirs), 2 * sites.len(), &remark);
    Ok(())
}
