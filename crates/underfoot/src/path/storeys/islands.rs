//! Which places are joined. Each tile is cut into pieces, and pieces are joined up only as far as
//! a question needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{Map, SIDE, tile_of};
use crate::cell::search::Node;
use crate::ground::Ground;
use crate::{Aabb, Cell, Vec3};

/// The parts of a tile within which moves, taken either way, join all places.
#[derive(Default)]
pub(super) struct Pieces {
    /// The piece of each of the tile's places, once that is known.
    of_place: Vec<u32>,
    /// Its own pieces, each with one that it touches in another tile. Sorted.
    borders: Option<Vec<[u32; 2]>>,
}

impl Pieces {
    pub fn forget_borders(&mut self) {
        self.borders = None;
    }
}

#[derive(Clone, Copy)]
struct Piece {
    tile: u32,
    /// The version of the map in which `parent` and `whole` were set.
    version: u64,
    parent: u32,
    /// For a root: its island has no other piece.
    whole: bool,
    /// The last flood that got to it.
    flood: u64,
}

#[derive(Default)]
pub(super) struct Islands {
    pieces: Vec<Piece>,
    version: u64,
    floods: u64,
    /// The pieces that wait on each side, nearest to the other side first.
    fronts: [BinaryHeap<Reverse<(u32, u32)>>; 2],
}

impl Islands {
    pub fn forget(&mut self) {
        self.version += 1;
    }

    fn root(&mut self, mut index: u32) -> usize {
        let piece = &mut self.pieces[index as usize];
        if piece.version != self.version {
            (piece.version, piece.parent, piece.whole) = (self.version, index, false);
        }
        while self.pieces[index as usize].parent != index {
            let above = self.pieces[self.pieces[index as usize].parent as usize].parent;
            self.pieces[index as usize].parent = above;
            index = above;
        }
        index as usize
    }

    /// Whether two pieces are joined, if that is known.
    fn verdict(&mut self, ends: [u32; 2]) -> Option<bool> {
        let [a, b] = ends.map(|end| self.root(end));
        (a == b || self.pieces[a].whole || self.pieces[b].whole).then_some(a == b)
    }
}

impl Map {
    /// Whether moves, taken either way, lead from one place to the other. The first such question
    /// after an edit floods from both by turns, so it costs about twice the smaller island at most.
    pub fn are_joined(&mut self, ground: &Ground, ends: [Node; 2]) -> bool {
        let pieces = ends.map(|end| self.piece(ground, end));
        if let Some(verdict) = self.islands.verdict(pieces) {
            return verdict;
        }
        let aims = [ends[1], ends[0]].map(|end| self.tiles[self.place(end).tile as usize].key);
        self.islands.floods += 1;
        for (front, piece) in self.islands.fronts.iter_mut().zip(pieces) {
            front.clear();
            front.push(Reverse((0, piece)));
        }
        for side in [0, 1].into_iter().cycle() {
            let Some(Reverse((_, piece))) = self.islands.fronts[side].pop() else {
                let root = self.islands.root(pieces[side]);
                self.islands.pieces[root].whole = true;
                break;
            };
            let tile = self.islands.pieces[piece as usize].tile;
            self.find_borders(ground, tile);
            let Self { tiles, islands, .. } = self;
            let borders = tiles[tile as usize].pieces.borders.as_deref().unwrap_or_default();
            let own = &borders[borders.partition_point(|border| border[0] < piece)..];
            for &[_, next] in own.iter().take_while(|border| border[0] == piece) {
                let (ours, theirs) = (islands.root(piece), islands.root(next));
                islands.pieces[theirs].parent = ours as u32;
                let reached = &mut islands.pieces[next as usize];
                if std::mem::replace(&mut reached.flood, islands.floods) != islands.floods {
                    let (key, aim) = (tiles[reached.tile as usize].key, aims[side]);
                    let distance = key[0].abs_diff(aim[0]) + key[1].abs_diff(aim[1]);
                    islands.fronts[side].push(Reverse((distance, next)));
                }
            }
            if let Some(verdict) = islands.verdict(pieces) {
                return verdict;
            }
        }
        false
    }

    /// Whether a place's island comes within a cell of a sector that is not loaded.
    pub fn meets_unloaded(&mut self, ground: &Ground, node: Node) -> bool {
        let (frame, mut waiting) = (self.rules.frame, vec![self.piece(ground, node)]);
        let is_near = |min: Cell, max: Cell| {
            let corner = |cell, part| Vec3::narrow(frame.in_world(cell, part));
            ground.imported.unloaded_touches(Aabb::new(corner(min, -0.5), corner(max, 1.5)))
        };
        self.islands.floods += 1;
        while let Some(piece) = waiting.pop() {
            let (floods, reached) = (self.islands.floods, &mut self.islands.pieces[piece as usize]);
            let index = reached.tile;
            if std::mem::replace(&mut reached.flood, floods) == floods {
                continue;
            }
            self.find_borders(ground, index);
            let tile = &self.tiles[index as usize];
            let [x, z] = tile.key.map(|index| index * SIDE);
            let own = tile.nodes().zip(&tile.pieces.of_place).filter(|&(_, &of)| of == piece);
            if is_near(Cell::new(x, i32::MIN, z), Cell::new(x + SIDE, i32::MAX, z + SIDE))
                && own.map(|(node, _)| self.place(node).cell).any(|cell| is_near(cell, cell))
            {
                return true;
            }
            let borders = tile.pieces.borders.iter().flatten();
            waiting.extend(borders.filter(|border| border[0] == piece).map(|border| border[1]));
        }
        false
    }

    /// Links a place, and returns how many directions decide what it is joined to. A diagonal that
    /// cuts no corner joins nothing new.
    fn link_for_islands(&mut self, ground: &Ground, node: Node) -> usize {
        if self.rules.cut_corners {
            self.link(ground, node);
            return 8;
        }
        self.link_straights(ground, node);
        4
    }

    fn piece(&mut self, ground: &Ground, node: Node) -> u32 {
        let tile = self.place(node).tile;
        if self.tiles[tile as usize].pieces.of_place.is_empty() {
            self.cut_into_pieces(ground, tile);
        }
        let tile = &self.tiles[tile as usize];
        tile.pieces.of_place[(node - tile.nodes().start) as usize]
    }

    fn cut_into_pieces(&mut self, ground: &Ground, tile: u32) {
        let nodes = self.tiles[tile as usize].nodes();
        let mut parents: Vec<u32> = (0..nodes.len() as u32).collect();
        let root = |parents: &mut [u32], node: Node| {
            let mut index = (node - nodes.start) as usize;
            while parents[index] as usize != index {
                parents[index] = parents[parents[index] as usize];
                index = parents[index] as usize;
            }
            index
        };
        for node in nodes.clone() {
            for direction in 0..self.link_for_islands(ground, node) {
                for &next in
                    self.targets(node, direction).iter().filter(|next| nodes.contains(next))
                {
                    let (a, b) = (root(&mut parents, node), root(&mut parents, next));
                    parents[a.max(b)] = a.min(b) as u32;
                }
            }
        }
        // A parent comes before its children, so it holds its piece by the time that they ask.
        let Islands { pieces, version, .. } = &mut self.islands;
        for index in 0..parents.len() {
            let parent = parents[index] as usize;
            parents[index] = if parent == index { pieces.len() as u32 } else { parents[parent] };
            if parent == index {
                let (version, parent) = (*version, parents[index]);
                pieces.push(Piece { tile, version, parent, whole: false, flood: 0 });
            }
        }
        self.tiles[tile as usize].pieces.of_place = parents;
    }

    fn find_borders(&mut self, ground: &Ground, tile: u32) {
        if self.tiles[tile as usize].pieces.borders.is_some() {
            return;
        }
        let (key, mut borders) = (self.tiles[tile as usize].key, Vec::new());
        // An exit that works one way may lead in from the columns round the tile.
        let reach = i32::from(ground.imported.has_one_way_exits());
        let span = -reach..SIDE + reach;
        let rim = span.clone().flat_map(|z| span.clone().map(move |x| [x, z]));
        for [x, z] in rim.filter(|at| at.iter().any(|at| !(1..SIDE - 1).contains(at))) {
            let column = [key[0] * SIDE + x, key[1] * SIDE + z];
            let inside = tile_of(column) == key;
            for node in self.column(ground, column, tile).1 {
                for direction in 0..self.link_for_islands(ground, node) {
                    for index in 0..self.targets(node, direction).len() {
                        let next = self.targets(node, direction)[index];
                        if inside != (self.place(next).tile == tile) {
                            let ends = if inside { [node, next] } else { [next, node] };
                            borders.push(ends.map(|end| self.piece(ground, end)));
                        }
                    }
                }
            }
        }
        borders.sort_unstable();
        borders.dedup();
        borders.shrink_to_fit();
        self.tiles[tile as usize].pieces.borders = Some(borders);
    }
}
