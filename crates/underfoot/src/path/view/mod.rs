//! One body's regions in one version of the ground, pinned tile by tile as queries reach them.

mod hops;
mod walker;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::hops::{Hops, LANES};
use super::Walk;
use super::frontier::Marks;
use super::funnel::Corner;
use super::links::LinkView;
use crate::error::Result;
use crate::ground::regions::{NONE, Regions, Side};
use crate::ground::{
    Fit, Ground, Label, Lattice, Means, Point, Prepared, SharedFloors, Terrain, Tile, TileKey,
};

/// How many bodies or snapshots a thread can alternate between without pinning tiles again.
const VIEWS: usize = 8;
/// A view that pins more than this starts afresh with the next query.
const PINNED_BYTES: usize = 64 << 20;

/// A region, as one view numbers it. The numbers never reach an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub slot: u32,
    pub region: u32,
}

pub(crate) struct Slot {
    pub regions: Arc<Regions>,
    pub tile: Arc<Tile>,
    /// The tile's floors, one pointer nearer.
    pub shared: Arc<SharedFloors>,
    pub origin: Point,
    pub key: TileKey,
    /// The slot across each side, for the sides in `resolved`.
    neighbours: [u32; 4],
    resolved: u8,
    /// Where its regions, edges and islands start in arrays that cover the whole view.
    first_node: u32,
    pub first_edge: u32,
    first_island: u32,
}

#[derive(Default)]
pub(crate) struct View {
    serial: u64,
    fit: Fit,
    pub slots: Vec<Slot>,
    index: FxHashMap<TileKey, u32>,
    pub nodes: u32,
    pub edges: u32,
    islands: Vec<Option<Label>>,
    bytes: usize,
    /// For each node, where its live portals are in `hops`, once a search has been through it.
    hop_ranges: Vec<[u32; 2]>,
    hops: Vec<Hops>,
    /// For each edge, the true height of its first vertex, once a path has turned there.
    heights: Marks<f32>,
    /// The result of [`Walker::gather_fan`].
    pub fan: Vec<Node>,
    /// The nodes in it.
    gathered: Marks<()>,
    /// The corners that `taut` puts in place of one.
    pub(super) cut: Vec<Corner>,
    pub(super) links: LinkView,
    changed: Vec<TileKey>,
}

impl View {
    /// Moves on to a later version by letting go of just the tiles that differ, if those are known.
    fn catch_up(&mut self, ground: &Ground) -> bool {
        if !ground.changed_since(self.serial, self.fit, &mut self.changed) {
            return false;
        }
        for &[x, z] in &self.changed {
            // The slot stays, unused, so that all others keep their numbers.
            if let Some(slot) = self.index.remove(&[x, z]) {
                let slot = &self.slots[slot as usize];
                self.bytes += slot.regions.bytes() + slot.shared.bytes as usize;
            }
            for [dx, dz] in Side::ALL.map(Side::offset) {
                let Some(&slot) = self.index.get(&[x + dx, z + dz]) else { continue };
                let slot = &mut self.slots[slot as usize];
                let nodes = slot.regions.regions.len();
                self.hop_ranges[slot.first_node as usize..][..nodes].fill([NONE; 2]);
                self.bytes += nodes * size_of::<Hops>();
                slot.resolved = 0;
            }
        }
        self.islands.fill(None);
        self.links.clear(self.links.means);
        self.serial = ground.serial;
        true
    }

    /// Numbers one more edge, which takes this much memory.
    pub(super) fn add_edge(&mut self, bytes: usize) -> u32 {
        self.bytes += bytes;
        self.edges += 1;
        self.edges - 1
    }
}

/// The views last used, most recent first.
#[derive(Default)]
pub(crate) struct Views([Box<View>; VIEWS]);

impl Views {
    #[inline]
    pub fn walker<'a>(&'a mut self, ground: &'a Ground, walk: &'a Walk) -> Result<Walker<'a>> {
        let fit = walk.body.fit(&ground.lattice)?;
        walk.check()?;
        let view = &self.0[0];
        if view.serial != ground.serial
            || view.fit != fit
            || view.links.means != walk.body.means()
            || view.bytes > PINNED_BYTES.min(ground.budget.limit)
        {
            self.switch(ground, fit, walk.body.means());
        }
        Ok(self.resume(ground, walk))
    }

    /// The walker of the last call to [`Self::walker`], with every node still valid.
    #[inline]
    pub fn resume<'a>(&'a mut self, ground: &'a Ground, walk: &'a Walk) -> Walker<'a> {
        let view = &mut *self.0[0];
        let (lattice, fit) = (&ground.lattice, view.fit);
        let mut walker = Walker {
            ground,
            lattice,
            walk,
            fit,
            prepared: ground.prepared_for(fit),
            view,
            plain_rate: 1.0,
        };
        if !(walk.costs.is_empty() && ground.areas.is_empty()) {
            walker.plain_rate = walker.terrain_rate(Terrain::PLAIN);
        }
        walker
    }

    #[inline(never)]
    fn switch(&mut self, ground: &Ground, fit: Fit, means: Means) {
        // Ground only moves on, so an older view of the same body is stale, and pins dead tiles. A
        // newer one is kept for the queries that will come back to it.
        let alike = |view: &View| view.fit == fit && view.links.means == means;
        let older =
            (0..VIEWS).filter(|&at| alike(&self.0[at]) && self.0[at].serial <= ground.serial);
        let chosen = older.max_by_key(|&at| self.0[at].serial);
        self.0[..=chosen.unwrap_or(VIEWS - 1)].rotate_right(1);
        let view = &mut self.0[0];
        if chosen.is_none()
            || (view.serial != ground.serial && !view.catch_up(ground))
            || view.bytes > PINNED_BYTES.min(ground.budget.limit)
        {
            (view.serial, view.fit, view.nodes, view.edges, view.bytes) =
                (ground.serial, fit, 0, 0, 0);
            // Clearing a table costs its capacity, which one long search must not pass on to every edit.
            if view.index.capacity() > 16 * view.index.len() + 1024 {
                view.index = FxHashMap::default();
            }
            view.index.clear();
            view.slots.clear();
            view.islands.clear();
            view.hop_ranges.clear();
            view.hops.clear();
            view.heights.clear();
            view.links.clear(means);
        }
    }
}

/// A body on the ground: what every walking query works through.
pub(crate) struct Walker<'a> {
    pub ground: &'a Ground,
    pub lattice: &'a Lattice,
    pub walk: &'a Walk,
    pub fit: Fit,
    pub view: &'a mut View,
    prepared: Option<&'a Prepared>,
    plain_rate: f32,
}
