//! A level baked by both sides, and the points that both are asked about.

use anyhow::{Result, ensure};
use underfoot::prop::Prop;
use underfoot::{Body, Space, Status, Vec3, World, WorldBuilder};

use super::recast::{Navmesh, Point};
use crate::data::Level;

const PAIRS: usize = 4000;

/// The peer's agent. Its climb of 0.9 comes to four cells of 0.2.
pub fn body() -> Body {
    Body::new(0.6, 2.0).step(0.8).slope(45.0)
}

/// A level at the peer's cell size, starting from the same flat arrays.
pub fn builder(level: &Level) -> Result<WorldBuilder> {
    Ok(World::builder().cell(0.3).prop(Prop::mesh(level.mesh()?)))
}

pub fn prepared(level: &Level) -> Result<World> {
    let mut world = builder(level)?.build()?;
    world.prepare(&body())?;
    Ok(world)
}

pub struct Course<'a> {
    pub level: &'a Level,
    pub world: World,
    pub peer: Navmesh,
    /// Spread evenly over the peer's navmesh.
    pub points: Vec<Point>,
    /// The pairs that both sides join, and those that both stand at and neither joins.
    pub joined: Vec<[Point; 2]>,
    pub parted: Vec<[Point; 2]>,
    /// How many pairs the peer joins.
    pub joined_by_peer: usize,
}

impl<'a> Course<'a> {
    pub fn new(level: &'a Level) -> Result<Self> {
        let (world, mut peer) = (prepared(level)?, Navmesh::solo(level)?);
        let points = peer.random_points(2 * PAIRS);
        let (mut joined, mut parted, mut joined_by_peer) = (Vec::new(), Vec::new(), 0);
        for &[from, to] in points.as_chunks().0 {
            let theirs = peer.path(&from, &to).is_some();
            joined_by_peer += usize::from(theirs);
            match (world.path(from, to, &body())?.status(), theirs) {
                (Status::Complete, true) => joined.push([from, to]),
                (Status::Unreachable, false) => parted.push([from, to]),
                _ => {}
            }
        }
        ensure!(!joined.is_empty(), "{}: no pair is joined by both sides", level.name);
        Ok(Self { level, world, peer, points, joined, parted, joined_by_peer })
    }

    /// The joined pair whose distance apart is the median.
    pub fn typical_pair(&self) -> [Point; 2] {
        let mut pairs = self.joined.clone();
        pairs.sort_by(|a, b| length(*a).total_cmp(&length(*b)));
        pairs[pairs.len() / 2]
    }
}

/// The length of the straight lines between some corners.
pub fn length<P: Into<Vec3> + Copy>(corners: impl AsRef<[P]>) -> f64 {
    let legs = corners.as_ref().windows(2);
    legs.map(|leg| f64::from(leg[0].into().distance(leg[1].into()))).sum()
}

pub fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}
