//! One body's regions in one version of the ground, pinned tile by tile as queries reach them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Walk;
use crate::error::Result;
use crate::ground::regions::{Across, NONE, Portal, Region, Regions, Side};
use crate::ground::{Fit, Ground, Label, Lattice, Point, Prepared, Terrain, Tile, TileKey};

/// How many bodies or snapshots a thread can alternate between without pinning tiles again.
const VIEWS: usize = 4;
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
    pub origin: Point,
    key: TileKey,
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
    /// The result of [`Walker::gather_fan`].
    pub fan: Vec<Node>,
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
            || view.bytes > PINNED_BYTES.min(ground.budget.limit)
        {
            self.switch(ground, fit);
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
    fn switch(&mut self, ground: &Ground, fit: Fit) {
        let position = |same: &dyn Fn(&View) -> bool| self.0.iter().position(|view| same(view));
        // Ground only moves on, so a view of the same body is likely stale, and pins dead tiles.
        let chosen = position(&|view| view.serial == ground.serial && view.fit == fit)
            .or(position(&|view| view.fit == fit));
        self.0[..=chosen.unwrap_or(VIEWS - 1)].rotate_right(1);
        let view = &mut self.0[0];
        if view.serial != ground.serial
            || view.fit != fit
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

impl Walker<'_> {
    #[inline]
    pub fn slot_of(&mut self, key: TileKey) -> Option<u32> {
        match self.view.index.get(&key) {
            Some(&slot) => Some(slot),
            None => self.pin(key),
        }
    }

    #[inline(never)]
    fn pin(&mut self, key: TileKey) -> Option<u32> {
        let tile = self.ground.tiles.get(key)?;
        let regions = match self.prepared {
            Some(prepared) => prepared.tiles.get(key)?.clone(),
            None => self.ground.derive(key, tile, self.fit, true),
        };
        let view = &mut *self.view;
        let (first_node, first_edge, first_island) =
            (view.nodes, view.edges, view.islands.len() as u32);
        view.nodes += regions.regions.len() as u32;
        view.edges += regions.edges.len() as u32;
        // A prepared body's regions are kept anyway, so pinning them costs only the slot.
        view.bytes += 256 + if self.prepared.is_some() { 0 } else { regions.bytes() };
        view.islands.resize(view.islands.len() + regions.islands as usize, None);
        let (tile, origin, neighbours) = (tile.clone(), self.lattice.tile_origin(key), [NONE; 4]);
        view.slots.push(Slot {
            regions,
            tile,
            origin,
            key,
            neighbours,
            resolved: 0,
            first_node,
            first_edge,
            first_island,
        });
        view.index.insert(key, view.slots.len() as u32 - 1);
        Some(view.slots.len() as u32 - 1)
    }

    #[inline]
    pub fn slot(&self, slot: u32) -> &Slot {
        &self.view.slots[slot as usize]
    }

    #[inline]
    pub fn region(&self, node: Node) -> &Region {
        &self.slot(node.slot).regions.regions[node.region as usize]
    }

    /// The node's place in arrays that cover the whole view.
    #[inline]
    pub fn index(&self, node: Node) -> usize {
        (self.slot(node.slot).first_node + node.region) as usize
    }

    /// Pins the tiles that a region has gates to, so that [`Self::across`] can follow them.
    #[inline]
    pub fn open_gates(&mut self, node: Node) {
        let missing = self.region(node).sides & !self.slot(node.slot).resolved;
        if missing != 0 {
            self.resolve(node.slot, missing);
        }
    }

    #[inline(never)]
    fn resolve(&mut self, slot: u32, sides: u8) {
        for side in Side::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 == 1) {
            let ([x, z], [dx, dz]) = (self.slot(slot).key, side.offset());
            let neighbour = self.slot_of([x + dx, z + dz]).unwrap_or(NONE);
            let slot = &mut self.view.slots[slot as usize];
            slot.neighbours[side as usize] = neighbour;
            slot.resolved |= 1 << side as u8;
        }
    }

    /// The region across a portal of a region whose gates are open.
    #[inline]
    pub fn across(&self, node: Node, across: Across) -> Node {
        match across.region() {
            Some(region) => Node { slot: node.slot, region },
            None => {
                let (side, index) = across.gate();
                let slot = self.slot(node.slot).neighbours[side as usize];
                Node { slot, region: self.slot(slot).regions.gate_region(side.opposite(), index) }
            }
        }
    }

    /// A region's portals, those into dead ends last.
    #[inline]
    pub fn portals(&self, node: Node) -> &[Portal] {
        let region = self.region(node);
        &self.slot(node.slot).regions.portals[region.first_portal as usize..]
            [..region.portals.into()]
    }

    /// A portal's right and left ends.
    #[inline]
    pub fn ends(&self, node: Node, portal: &Portal) -> [Point; 2] {
        let origin = self.slot(node.slot).origin;
        [origin + portal.right.into(), origin + portal.left.into()]
    }

    /// The edges whose first vertices are a portal's right and left ends.
    #[inline]
    pub fn end_edges(&self, node: Node, portal: &Portal) -> [u32; 2] {
        let region = self.region(node);
        let last = portal.edge as usize + 1 == region.edge_range().end;
        [portal.edge, if last { region.first_edge } else { portal.edge + 1 }]
    }

    /// The cost per length in a region. Infinite where the walk forbids it.
    #[inline]
    pub fn rate(&self, node: Node) -> f32 {
        match self.region(node).terrain {
            0 => self.plain_rate,
            terrain => {
                self.terrain_rate(self.slot(node.slot).regions.terrains[usize::from(terrain)])
            }
        }
    }

    pub fn terrain_rate(&self, terrain: Terrain) -> f32 {
        let own = self.walk.costs.iter().find(|(area, _)| *area == terrain.area);
        let area = own.map_or_else(
            || self.ground.area_cost(terrain.area),
            |(_, cost)| cost.map_or(f32::INFINITY, |c| c.max(1.0)),
        );
        area * terrain.cost
    }

    #[inline]
    pub fn forbids_any(&self) -> bool {
        self.walk.costs.iter().any(|(_, cost)| cost.is_none())
    }

    /// Whether a route joins two regions, if a look-up can tell.
    #[inline]
    pub fn known_joined(&mut self, from: Node, to: Node) -> Option<bool> {
        let joined = (from.slot == to.slot && self.region(from).island == self.region(to).island)
            || self.island(from)? == self.island(to)?;
        (!joined || !self.forbids_any()).then_some(joined)
    }

    #[inline]
    fn island(&mut self, node: Node) -> Option<Label> {
        let (prepared, slot, own) =
            (self.prepared?, self.slot(node.slot), self.region(node).island);
        let (key, index) = (slot.key, (slot.first_island + own) as usize);
        Some(*self.view.islands[index].get_or_insert_with(|| prepared.tiles.island(key, own)))
    }

    /// Fills `view.fan` with the regions that meet at a point of `node`, beginning with `node`.
    pub fn gather_fan(&mut self, node: Node, point: Point) {
        let mut fan = std::mem::take(&mut self.view.fan);
        fan.clear();
        fan.push(node);
        let mut index = 0;
        while let Some(&node) = fan.get(index) {
            self.open_gates(node);
            for portal in self.portals(node) {
                let ([right, left], next) =
                    (self.ends(node, portal), self.across(node, portal.across));
                if point.is_on(right, left) && self.rate(next).is_finite() && !fan.contains(&next) {
                    fan.push(next);
                }
            }
            index += 1;
        }
        self.view.fan = fan;
    }
}

/// Per-search marks on nodes or edges, all cleared at once by changing the stamp.
#[derive(Default)]
pub(super) struct Marks<T> {
    entries: Vec<(u32, T)>,
    stamp: u32,
}

impl<T: Copy + Default> Marks<T> {
    pub fn clear(&mut self) {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.entries.clear();
            self.stamp = 1;
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.entries.get(index).filter(|entry| entry.0 == self.stamp).map(|entry| entry.1)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        if index >= self.entries.len() {
            self.grow(index);
        }
        self.entries[index] = (self.stamp, value);
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.entries.resize(index + 1024, Default::default());
    }
}

/// A priority queue of indices. Ties go to the later one, never to an address or a slot number.
#[derive(Default)]
pub(super) struct Queue(std::collections::BinaryHeap<u64>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `priority` must not be negative, so that its bits sort as it does.
    #[inline]
    pub fn push(&mut self, priority: f32, index: usize) {
        self.0.push(u64::from(!priority.to_bits()) << 32 | index as u64);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|key| key as u32 as usize)
    }
}
