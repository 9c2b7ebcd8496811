//! `pathfinding`'s A* at its best: integer nodes and costs, over a flat array with a blocked rim.

use pathfinding::prelude::astar;
use underfoot::Cell;

use super::map::Map;

/// The lengths of moves along 1, 2 and 3 axes. The longest flat path needs the shorter ones to fit.
const FLAT: [u32; 3] = [5741, 8119, 0];
const DEEP: [u32; 3] = [1_000_000, 1_414_214, 1_732_051];

struct Move {
    offset: i32,
    length: u32,
    /// The earlier moves that must be legal for this one to be.
    needs: u32,
}

pub struct Peer {
    /// The cost of each cell, or 0 if it is blocked.
    cells: Vec<u8>,
    row: u32,
    layer: u32,
    moves: Vec<Move>,
}

impl Peer {
    pub fn new(map: &Map) -> Self {
        let (row, deep) = (map.size.x + 2, map.size.y > 1);
        let layer = row * (map.size.z + 2);
        let axes = |step: &[i32; 3]| step.iter().filter(|&&part| part != 0).count();
        let mut steps: Vec<_> = (0..27).map(|n| [n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1]).collect();
        steps.retain(|step| axes(step) > 0 && (deep || step[1] == 0));
        steps.sort_by_key(axes);
        let moves = steps.iter().map(|step| {
            let within =
                |part: &[i32; 3]| part != step && (0..3).all(|n| [0, step[n]].contains(&part[n]));
            Move {
                offset: step[0] + step[1] * layer + step[2] * row,
                length: if deep { DEEP } else { FLAT }[axes(step) - 1],
                needs: (0..).zip(&steps).map(|(n, part)| u32::from(within(part)) << n).sum(),
            }
        });
        let cells = vec![0; (layer * (map.size.y + if deep { 2 } else { 0 })) as usize];
        let mut peer = Self { cells, row: row as u32, layer: layer as u32, moves: moves.collect() };
        for (cell, &blocked) in map.cells().zip(&map.blocked) {
            let node = peer.node(cell) as usize;
            peer.cells[node] = u8::from(!blocked) * map.costs[map.index(Cell { y: 0, ..cell })];
        }
        peer
    }

    /// Overwrites a rectangle of a flat map whose costs are 1.
    pub fn write(&mut self, at: Cell, width: i32, blocked: &[bool]) {
        for (z, row) in (at.z..).zip(blocked.chunks(width as usize)) {
            let first = self.node(Cell { z, ..at }) as usize;
            self.cells[first..].iter_mut().zip(row).for_each(|(cell, &it)| *cell = u8::from(!it));
        }
    }

    fn rim(&self) -> i32 {
        (self.moves.len() == 26).into()
    }

    fn node(&self, cell: Cell) -> u32 {
        (cell.x + 1) as u32
            + (cell.z + 1) as u32 * self.row
            + (cell.y + self.rim()) as u32 * self.layer
    }

    fn cell(&self, node: u32) -> Cell {
        let (y, rest) = (node / self.layer, node % self.layer);
        Cell::new((rest % self.row) as i32 - 1, y as i32 - self.rim(), (rest / self.row) as i32 - 1)
    }

    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let nodes = match self.moves.len() {
            8 => self.search::<8>(from, to, |node| {
                let x = (node % self.row).abs_diff(to.x as u32 + 1);
                let z = (node / self.row).abs_diff(to.z as u32 + 1);
                x.max(z) * FLAT[0] + x.min(z) * (FLAT[1] - FLAT[0])
            }),
            _ => self.search::<26>(from, to, |node| {
                let at = self.cell(node);
                let [x, y, z] = [at.x.abs_diff(to.x), at.y.abs_diff(to.y), at.z.abs_diff(to.z)];
                let (most, least) = (x.max(y).max(z), x.min(y).min(z));
                let middle = x + y + z - most - least;
                most * DEEP[0] + middle * (DEEP[1] - DEEP[0]) + least * (DEEP[2] - DEEP[1])
            }),
        };
        Some(nodes?.into_iter().map(|node| self.cell(node)).collect())
    }

    fn search<const N: usize>(
        &self,
        from: Cell,
        to: Cell,
        estimate: impl Fn(u32) -> u32,
    ) -> Option<Vec<u32>> {
        let successors = |&node: &u32| {
            let (mut found, mut count, mut legal) = ([(0, 0); N], 0, 0);
            for (n, step) in self.moves[..N].iter().enumerate() {
                let next = node.wrapping_add_signed(step.offset);
                let cost = self.cells[next as usize];
                if cost != 0 && step.needs & !legal == 0 {
                    found[count] = (next, step.length * u32::from(cost));
                    (count, legal) = (count + 1, legal | 1 << n);
                }
            }
            found.into_iter().take(count)
        };
        let goal = self.node(to);
        Some(astar(&self.node(from), successors, |&node| estimate(node), |&node| node == goal)?.0)
    }
}
