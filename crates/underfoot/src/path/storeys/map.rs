//! The places where one body stands, found a tile at a time and kept while their floors last.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::frame::Frame;
use super::islands::{Islands, Pieces};
use super::leaps::Leap;
use crate::Cell;
use crate::cell::search::Node;
use crate::ground::{AreaInfo, Fit, Floor, Ground, SharedFloors, TileKey};

const TILE_SHIFT: u32 = 5;
/// The cells along a tile's side.
pub(super) const SIDE: i32 = 1 << TILE_SHIFT;
/// A map with more places than this starts again at the next query. They take 128 bytes each.
const MOST_PLACES: usize = 1 << 20;

/// All that decides the moves between places.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rules {
    pub frame: Frame,
    pub fit: Fit,
    pub diagonals: bool,
    pub cut_corners: bool,
    pub count_rise: bool,
}

/// A floor at the centre of a column of cells. Its moves are worked out when first asked for.
///
/// On level ground a search reads only the second cache line, which starts at the diagonal links.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Place {
    pub floor: Floor,
    pub rate: f32,
    pub tile: u32,
    gap: [u8; 40 - size_of::<Floor>()],
    pub links: [Node; 8],
    /// For each direction, the directions worth taking after it.
    pub onward: [u8; 8],
    pub leaps: [Leap; 4],
    pub cell: Cell,
    pub known: u16,
    /// The directions that lead somewhere.
    pub open: u8,
    /// Those that lead to one place, of the same y, at the least cost.
    pub plain: u8,
}

impl Place {
    fn new(cell: Cell, tile: u32, floor: Floor, rate: f32) -> Self {
        let (gap, links, onward, leaps) = Default::default();
        Self { floor, rate, tile, gap, links, onward, leaps, cell, known: 0, open: 0, plain: 0 }
    }
}

pub(super) struct Tile {
    pub key: TileKey,
    /// The first place of each column, row by row, and one more.
    starts: Box<[Node]>,
    /// Whether every bake column of a cell is alike.
    pub even: bool,
    pub pieces: Pieces,
}

impl Tile {
    pub fn nodes(&self) -> Range<Node> {
        self.starts[0]..self.starts[self.starts.len() - 1]
    }
}

/// The floors of a bake tile as they were read, and our tiles that read them.
struct Reading {
    floors: Option<Arc<SharedFloors>>,
    readers: SmallVec<[TileKey; 4]>,
}

pub(super) struct Map {
    pub rules: Rules,
    serial: u64,
    areas: Arc<Vec<AreaInfo>>,
    readings: FxHashMap<TileKey, Reading>,
    by_key: FxHashMap<TileKey, u32>,
    pub tiles: Vec<Tile>,
    pub places: Vec<Place>,
    /// How many places and columns belong to tiles that were dropped.
    dropped: usize,
    /// The places that one move may lead to, where there are several.
    pub forks: Vec<SmallVec<[Node; 4]>>,
    /// `Place::onward` on level ground, by the open directions of a place and its neighbours.
    pub patterns: FxHashMap<(u8, [u8; 8]), [u8; 8]>,
    pub islands: Islands,
}

#[inline]
pub(super) fn tile_of([x, z]: [i32; 2]) -> TileKey {
    [x >> TILE_SHIFT, z >> TILE_SHIFT]
}

impl Map {
    pub fn new(ground: &Ground, rules: Rules) -> Self {
        Self {
            rules,
            serial: ground.serial,
            areas: ground.areas.clone(),
            readings: FxHashMap::default(),
            by_key: FxHashMap::default(),
            tiles: Vec::new(),
            places: Vec::new(),
            dropped: 0,
            forks: Vec::new(),
            patterns: FxHashMap::default(),
            islands: Islands::default(),
        }
    }

    /// Forgets whatever does not hold on `ground`.
    pub fn refresh(&mut self, ground: &Ground) {
        if self.serial != ground.serial {
            self.serial = ground.serial;
            let mut stale = Vec::new();
            self.readings.retain(|&key, reading| {
                let now = ground.tiles.get(key).map(|tile| Arc::as_ptr(&tile.shared));
                let same = now == reading.floors.as_ref().map(Arc::as_ptr);
                stale.extend_from_slice(if same { &[] } else { &reading.readers });
                same
            });
            stale.into_iter().for_each(|key| self.drop_tile(key));
        }
        let size = self.places.len() + self.forks.len() + self.tiles.len() * SIDE as usize;
        let wasteful = size > MOST_PLACES || self.dropped > size / 2 + MOST_PLACES / 16;
        if wasteful || !(Arc::ptr_eq(&self.areas, &ground.areas) || self.areas == ground.areas) {
            *self = Self::new(ground, self.rules);
        }
    }

    fn drop_tile(&mut self, key: TileKey) {
        let Some(index) = self.by_key.remove(&key) else { return };
        self.dropped += self.tiles[index as usize].nodes().len() + SIDE as usize;
        self.islands.forget();
        // Nothing that a place knows reaches past the next tile.
        for near in (-1..=1).flat_map(|z| (-1..=1).map(move |x| [key[0] + x, key[1] + z])) {
            let Some(&index) = self.by_key.get(&near) else { continue };
            let tile = &mut self.tiles[index as usize];
            tile.pieces.forget_borders();
            tile.nodes().for_each(|node| self.places[node as usize].known = 0);
        }
    }

    #[inline]
    pub fn place(&self, node: Node) -> &Place {
        &self.places[node as usize]
    }

    /// The place that a caller's cell stands for.
    pub fn find(&mut self, ground: &Ground, cell: Cell) -> Option<Node> {
        let frame = self.rules.frame;
        if !frame.is_near(cell) {
            return None;
        }
        let (_, nodes) = self.column(ground, [cell.x, cell.z], u32::MAX);
        let exact = nodes.clone().find(|&node| self.place(node).cell == cell);
        exact.or_else(|| {
            nodes.rev().find(|&node| frame.is_about(self.place(node).floor.mid, cell.y))
        })
    }

    /// The tile and the places of a column, lowest first. It is quicker if that tile is `likely`.
    #[inline]
    pub fn column(&mut self, ground: &Ground, [x, z]: [i32; 2], likely: u32) -> (u32, Range<Node>) {
        let key = tile_of([x, z]);
        let is_likely = self.tiles.get(likely as usize).is_some_and(|tile| tile.key == key);
        let index = if is_likely { likely } else { self.tile(ground, key) };
        let starts = &self.tiles[index as usize].starts;
        let column = ((z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize;
        (index, starts[column]..starts[column + 1])
    }

    fn tile(&mut self, ground: &Ground, key: TileKey) -> u32 {
        if let Some(&index) = self.by_key.get(&key) {
            return index;
        }
        let (Rules { frame, fit, .. }, index) = (self.rules, self.tiles.len() as u32);
        let [left, top] = key.map(|index| index * SIDE);
        let columns: [_; SIDE as usize] =
            std::array::from_fn(|n| frame.column([left + n as i32, top + n as i32]));
        let mut starts = Vec::with_capacity((SIDE * SIDE) as usize + 1);
        for (z, [_, row]) in (top..).zip(columns) {
            for (x, [column, _]) in (left..).zip(columns) {
                let start = self.places.len();
                starts.push(start as Node);
                for floor in ground.column(column, row).iter().filter(|floor| fit.stands_on(floor))
                {
                    let cell = Cell::new(x, frame.level(floor.mid), z);
                    // Of two floors in one cell, the upper counts.
                    if self.places[start..].last().is_some_and(|under| under.cell == cell) {
                        self.places.pop();
                    }
                    let rate = ground.area_cost(floor.area) * floor.cost;
                    self.places.push(Place::new(cell, index, *floor, rate));
                }
            }
        }
        starts.push(self.places.len() as Node);
        let even = self.note_readings(ground, key);
        self.tiles.push(Tile { key, starts: starts.into(), even, pieces: Pieces::default() });
        self.by_key.insert(key, index);
        index
    }

    /// Records the floors under a tile, and returns whether it is even.
    fn note_readings(&mut self, ground: &Ground, key: TileKey) -> bool {
        let [min, max] = self
            .rules
            .frame
            .columns(key.map(|index| index * SIDE), SIDE)
            .map(|column| column.map(|index| (index >> ground.lattice.tile_shift) as i32));
        let (mut even, is_column) = (ground.imported.is_empty(), self.rules.frame.is_lattice());
        for under in (min[1]..=max[1]).flat_map(|z| (min[0]..=max[0]).map(move |x| [x, z])) {
            let tile = ground.tiles.get(under);
            even &= tile.is_none_or(|tile| tile.shares.is_empty());
            let reading = self.readings.entry(under).or_insert_with(|| Reading {
                floors: tile.map(|tile| tile.shared.clone()),
                readers: SmallVec::new(),
            });
            if !reading.readers.contains(&key) {
                reading.readers.push(key);
            }
        }
        is_column || even && self.rules.frame.size.x > ground.lattice.cell
    }
}
