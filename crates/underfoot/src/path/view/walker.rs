//! Reading a view's regions: what is across a portal, what it costs, and what meets at a point.

use std::sync::Arc;

use super::{Node, Slot, Walker};
use crate::ground::regions::{Across, NONE, Portal, Region, Side};
use crate::ground::{Label, Point, Purpose, Terrain, Tile, TileKey};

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

    /// The true height at the first vertex of an edge, which is at `point`.
    #[inline]
    pub(in crate::path) fn vertex_height(&mut self, slot: u32, edge: u32, point: Point) -> f32 {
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
    pub(in crate::path) fn is_plain_cheap(&self) -> bool {
        self.plain_rate == 1.0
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

    /// Works in the same view with no area forbidden, to find what every walk of the body shares.
    pub(in crate::path) fn unrestricted<T>(&mut self, work: impl FnOnce(&mut Walker) -> T) -> T {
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
    pub(in crate::path) fn island(&mut self, node: Node) -> Option<Label> {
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
        let mut gathered = std::mem::take(&mut self.view.gathered);
        fan.clear();
        fan.push(node);
        gathered.clear();
        gathered.set(self.index(node), ());
        let mut index = 0;
        while let Some(&node) = fan.get(index) {
            self.open_gates(node);
            for portal in self.portals(node) {
                let [right, left] = self.ends(node, portal);
                if !passes(right, left) {
                    continue;
                }
                let next = self.across(node, portal.across);
                if self.rate(next).is_finite() && gathered.get(self.index(next)).is_none() {
                    gathered.set(self.index(next), ());
                    fan.push(next);
                }
            }
            index += 1;
        }
        (self.view.fan, self.view.gathered) = (fan, gathered);
    }
}
