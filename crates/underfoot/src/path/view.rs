//! One body's regions in one version of the ground, pinned tile by tile as queries reach them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Walk;
use super::frontier::Marks;
use super::funnel::Corner;
use super::links::LinkView;
use crate::error::Result;
use crate::ground::regions::{Across, NONE, Portal, Region, Regions, Side};
use crate::ground::{
    Fit, Ground, Label, Lattice, Means, Point, Prepared, Purpose, SharedFloors, Terrain, Tile,
    TileKey,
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

pub(super) const LANES: usize = 4;

/// Up to [`LANES`] portals of one region, laid out so that a search weighs them all at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Hops {
    /// The right ends' x and z, then the left ends'. They wrap, which differences undo.
    pub ends: [[i32; LANES]; 4],
    /// Where they lead, and the same as [`Walker::index`] gives it.
    pub indices: [u32; LANES],
    pub nodes: [Node; LANES],
    /// A bit for each lane in use, and for each that leads onto other than plain ground.
    pub used: u8,
    pub special: u8,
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
        let sheet = self.ground.sheet_key(self.fit);
        let tile = match sheet {
            Some(own) if own != key => return self.slot_of(own),
            Some(_) => &Arc::new(Tile::blank()),
            None => self.ground.tiles.get(key)?,
        };
        let regions = match self.prepared {
            Some(prepared) => prepared.tiles.get(key)?.clone(),
            None if sheet.is_some() => self.ground.sheet(self.fit)?,
            None => self.ground.derive(key, tile, self.fit, Purpose::Query),
        };
        let view = &mut *self.view;
        let (first_node, first_edge, first_island) =
            (view.nodes, view.edges, view.islands.len() as u32);
        view.nodes += regions.regions.len() as u32;
        view.hop_ranges.resize(view.nodes as usize, [NONE; 2]);
        view.edges += regions.edges.len() as u32;
        if sheet.is_some() {
            // Starting afresh would only pin the same sheet again.
            view.bytes = 0;
        } else {
            // A prepared body's regions are kept anyway, so pinning them costs only the slot.
            let pinned = if self.prepared.is_some() { 0 } else { regions.bytes() };
            view.bytes += 256 + 32 * regions.regions.len() + pinned;
        }
        view.islands.resize(view.islands.len() + regions.islands as usize, None);
        let (tile, origin, neighbours) = (tile.clone(), self.lattice.tile_origin(key), [NONE; 4]);
        view.slots.push(Slot {
            regions,
            shared: tile.shared.clone(),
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

    /// Up to [`LANES`] of a region's portals. Its gates must be open.
    pub(super) fn pack_hops(&self, node: Node, portals: &[Portal]) -> Hops {
        let mut hops = Hops::default();
        for lane in 0..LANES {
            // Spare lanes repeat a portal, so that they compute nothing slow or undefined.
            let portal = &portals[lane.min(portals.len() - 1)];
            let ([right, left], next) = (self.ends(node, portal), self.across(node, portal.across));
            for (ends, units) in hops.ends.iter_mut().zip([right.x, right.z, left.x, left.z]) {
                ends[lane] = units as i32;
            }
            (hops.nodes[lane], hops.indices[lane]) = (next, self.index(next) as u32);
            hops.used |= u8::from(lane < portals.len()) << lane;
            hops.special |= u8::from(self.region(next).terrain != 0) << lane;
        }
        hops
    }

    /// A region's live portals, given its [`Self::index`].
    #[inline]
    pub(super) fn hops(&mut self, node: Node, index: usize) -> &[Hops] {
        if self.view.hop_ranges[index][0] == NONE {
            self.list_hops(node, index);
        }
        let [start, end] = self.view.hop_ranges[index];
        &self.view.hops[start as usize..end as usize]
    }

    #[inline(never)]
    fn list_hops(&mut self, node: Node, index: usize) {
        self.open_gates(node);
        let mut hops = std::mem::take(&mut self.view.hops);
        let start = hops.len() as u32;
        hops.extend(
            self.portals(node)[..self.region(node).live.into()]
                .chunks(LANES)
                .map(|portals| self.pack_hops(node, portals)),
        );
        self.view.hop_ranges[index] = [start, hops.len() as u32];
        self.view.hops = hops;
    }

    /// The true height at the first vertex of an edge, which is at `point`.
    #[inline]
    pub(super) fn vertex_height(&mut self, slot: u32, edge: u32, point: Point) -> f32 {
        let (vertex, index) = (
            self.slot(slot).regions.vertices[edge as usize],
            (self.slot(slot).first_edge + edge) as usize,
        );
        if vertex.rough == 0.0 {
            return vertex.plane;
        }
        self.view.heights.get(index).unwrap_or_else(|| {
            let height = self.true_height(slot, point.real().into(), vertex.plane, vertex.rough);
            self.view.heights.set(index, height);
            height
        })
    }

    /// Whether plain ground costs 1.
    #[inline]
    pub(super) fn is_plain_cheap(&self) -> bool {
        self.plain_rate == 1.0
    }

    /// A portal's right and left ends.
    #[inline]
    pub fn ends(&self, node: Node, portal: &Portal) -> [Point; 2] {
        let origin = self.slot(node.slot).origin;
        [origin + portal.right.into(), origin + portal.left.into()]
    }

    /// The ends of one of a region's portals, given its [`Self::index`] if that is known. A search has
    /// just read the hops, and has not read the portals.
    #[inline]
    pub(super) fn ends_of(&self, node: Node, index: Option<usize>, portal: usize) -> [Point; 2] {
        let listed =
            index.map(|index| self.view.hop_ranges[index]).filter(|range| range[0] != NONE);
        let hops = listed.and_then(|[start, end]| {
            self.view.hops[start as usize..end as usize].get(portal / LANES)
        });
        let Some(hops) = hops.filter(|hops| hops.used >> (portal % LANES) & 1 == 1) else {
            return self.ends(node, &self.portals(node)[portal]);
        };
        let origin = self.slot(node.slot).origin;
        let unwrap = |axis: usize, origin: i64| {
            origin + i64::from(hops.ends[axis][portal % LANES].wrapping_sub(origin as i32))
        };
        [
            Point { x: unwrap(0, origin.x), z: unwrap(1, origin.z) },
            Point { x: unwrap(2, origin.x), z: unwrap(3, origin.z) },
        ]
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

    /// Works in the same view with no area forbidden, to find what every walk of the body shares.
    pub(super) fn unrestricted<T>(&mut self, work: impl FnOnce(&mut Walker) -> T) -> T {
        let walk = self.fitted_walk();
        work(&mut Walker { walk: &walk, view: self.view, plain_rate: 1.0, ..*self })
    }

    /// Whether a route on foot joins two regions, if a look-up can tell.
    #[inline]
    pub fn known_joined(&mut self, from: Node, to: Node) -> Option<bool> {
        let joined = (from.slot == to.slot && self.region(from).island == self.region(to).island)
            || (self.ground.sheet_key(self.fit).is_none()
                && self.island(from)? == self.island(to)?);
        (!joined || !self.forbids_any()).then_some(joined)
    }

    #[inline]
    pub(super) fn island(&mut self, node: Node) -> Option<Label> {
        let (prepared, slot, own) =
            (self.prepared?, self.slot(node.slot), self.region(node).island);
        let (key, index) = (slot.key, (slot.first_island + own) as usize);
        Some(*self.view.islands[index].get_or_insert_with(|| prepared.tiles.island(key, own)))
    }

    /// Fills `view.fan` with the regions that meet at a point of `node`, beginning with `node`.
    pub fn gather_fan(&mut self, node: Node, point: Point) {
        self.gather(node, |right, left| point.is_on(right, left));
    }

    /// Fills `view.fan` with the regions joined to `node` by portals whose ends pass a test.
    pub fn gather(&mut self, node: Node, passes: impl Fn(Point, Point) -> bool) {
        let mut fan = std::mem::take(&mut self.view.fan);
        fan.clear();
        fan.push(node);
        let mut index = 0;
        while let Some(&node) = fan.get(index) {
            self.open_gates(node);
            for portal in self.portals(node) {
                let ([right, left], next) =
                    (self.ends(node, portal), self.across(node, portal.across));
                if passes(right, left) && self.rate(next).is_finite() && !fan.contains(&next) {
                    fan.push(next);
                }
            }
            index += 1;
        }
        self.view.fan = fan;
    }
}
