//! Voxels in a plain set, the moves over them and Dijkstra's search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use fastrand::Rng;
use underfoot::cell::Moves;
use underfoot::voxel::{Block, BlockType, GridOptions, VoxelGrid};
use underfoot::{Body, Cell, CellWalk, World};

/// The world spans `-HALF..HALF` in plan, which takes in the borders of several tiles.
pub const HALF: i32 = 36;
pub const TOP: i32 = 8;
pub const STONE: Block = Block::from_index(1);

pub type At = [i32; 3];

#[derive(Default)]
pub struct Model {
    pub solid: BTreeSet<At>,
    pub costs: BTreeMap<[i32; 2], f32>,
}

#[derive(Debug)]
pub struct Rules {
    pub diagonals: bool,
    pub cut_corners: bool,
    pub count_rise: bool,
    pub height: i32,
    pub step: i32,
    pub blocked: BTreeSet<At>,
}

impl Rules {
    pub fn walk(&self) -> CellWalk {
        let moves = if self.diagonals { Moves::eight() } else { Moves::four() };
        let moves = if self.cut_corners { moves.cut_corners() } else { moves };
        let body = Body::new(0.3, self.height as f32).step(self.step as f32);
        let walk = CellWalk::new(moves.blocked(self.blocked.iter().copied())).body(&body);
        if self.count_rise { walk.count_rise() } else { walk }
    }
}

impl Model {
    fn is_clear(&self, [x, y, z]: At, top: i32) -> bool {
        (y..top).all(|y| !self.solid.contains(&[x, y, z]))
    }

    pub fn stands(&self, rules: &Rules, at @ [x, y, z]: At) -> bool {
        self.solid.contains(&[x, y - 1, z]) && self.is_clear(at, y + rules.height)
    }

    /// The floors of a column next door that are within a step, with headroom for it.
    fn steps(&self, rules: &Rules, from: At, [x, z]: [i32; 2]) -> Vec<At> {
        let near = (-rules.step..=rules.step).map(|y| [from[0] + x, from[1] + y, from[2] + z]);
        let fits = |&to: &At| {
            let top = from[1].max(to[1]) + rules.height;
            self.stands(rules, to) && self.is_clear(from, top) && self.is_clear(to, top)
        };
        near.filter(fits).collect()
    }

    pub fn walks(&self, rules: &Rules, from: At) -> Vec<(At, f64)> {
        let mut moves = Vec::new();
        for [x, z] in (0..9).map(|n| [n % 3 - 1, n / 3 - 1]).filter(|&way| way != [0, 0]) {
            for to in self.steps(rules, from, [x, z]) {
                let sides = [([x, 0], [0, z]), ([0, z], [x, 0])].map(|(out, on)| {
                    let sides = self.steps(rules, from, out);
                    let joins = sides.iter().any(|&side| self.steps(rules, side, on).contains(&to));
                    let apart = sides.iter().any(|side| (side[1] - to[1]).abs() > rules.step);
                    let free = sides.iter().any(|side| !rules.blocked.contains(side));
                    (joins, free && (joins || apart))
                });
                let brushes = sides[0].1 && sides[1].1 && (sides[0].0 || sides[1].0);
                let allowed = x * z == 0 || rules.diagonals && (rules.cut_corners || brushes);
                if allowed && !rules.blocked.contains(&to) {
                    let rise = if rules.count_rise { to[1] - from[1] } else { 0 };
                    moves.push((to, self.price([x, rise, z], to)));
                }
            }
        }
        moves
    }

    pub fn flights(&self, [min, max]: [At; 2], from: At) -> Vec<(At, f64)> {
        let is_open = |at: At| {
            (0..3).all(|n| (min[n]..=max[n]).contains(&at[n])) && !self.solid.contains(&at)
        };
        let ways =
            (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]).filter(|&it| it != [0; 3]);
        let corner =
            |way: At, n: i32| [0, 1, 2].map(|axis| from[axis] + way[axis] * (n >> axis & 1));
        let open = ways.filter(|&way| (0..8).all(|n| is_open(corner(way, n))));
        open.map(|way| (corner(way, 7), self.price(way, corner(way, 7)))).collect()
    }

    fn price(&self, way: At, [x, _, z]: At) -> f64 {
        let length = f64::from(way.iter().map(|part| part * part).sum::<i32>()).sqrt();
        length * f64::from(*self.costs.get(&[x, z]).unwrap_or(&1.0))
    }

    /// Makes the same random edit to itself and to the world.
    pub fn edit(&mut self, world: &mut World, rng: &mut Rng, half: i32) {
        let min = [rng.i32(-half..half), rng.i32(0..TOP), rng.i32(-half..half)];
        let size = [[1, 3, 1], [30, 3, 1], [1, 3, 30], [9, 1, 9], [3, 2, 3]][rng.usize(..5)];
        let max = [0, 1, 2].map(|n| (min[n] + rng.i32(0..size[n])).min([half, TOP, half][n] - 1));
        match rng.u8(..10) {
            0 => {
                let cost = rng.u8(1..5).into();
                let columns = cells([min[0], 0, min[2]], [max[0], 0, max[2]]);
                self.costs.extend(columns.map(|[x, _, z]| ([x, z], cost)));
                let corner = |at: At, past: i32| [at[0], at[2]].map(|it| (it + past) as f32);
                world.edit(|edit| edit.paint_column_cost(corner(min, 0), corner(max, 1), cost))
            }
            kind => {
                let (adds, low) = (kind > 2, if kind > 5 { 1 } else { min[1] });
                let (min, max) = ([min[0], low, min[2]], [max[0], low + max[1] - min[1], max[2]]);
                for at in cells(min, max) {
                    _ = if adds { self.solid.insert(at) } else { self.solid.remove(&at) };
                }
                world.edit(|edit| edit.fill_box(min, max, if adds { STONE } else { Block::EMPTY }))
            }
        }
        .unwrap();
    }
}

pub fn cells(min: At, max: At) -> impl Iterator<Item = At> {
    let along = move |axis: usize| min[axis]..=max[axis];
    along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
}

pub fn dijkstra(from: At, mut moves: impl FnMut(At) -> Vec<(At, f64)>) -> BTreeMap<At, f64> {
    let (mut costs, mut queue) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((bits, at))) = queue.pop() {
        if !costs.contains_key(&at) {
            let so_far = *costs.entry(at).or_insert(f64::from_bits(bits));
            queue.extend(
                moves(at).iter().map(|&(to, cost)| Reverse(((so_far + cost).to_bits(), to))),
            );
        }
    }
    costs
}

/// The cost of a path, each of whose moves must be among `moves`.
pub fn replay(path: &[Cell], moves: impl Fn(At) -> Vec<(At, f64)>) -> f64 {
    let cost = |pair: &[Cell]| {
        let found = moves(pair[0].into()).into_iter().find(|&(to, _)| pair[1] == to.into());
        found.unwrap_or_else(|| panic!("no move leads from {} to {}", pair[0], pair[1])).1
    };
    path.windows(2).map(cost).sum()
}

#[track_caller]
pub fn assert_costs(found: Option<f32>, expected: Option<f64>, what: impl std::fmt::Debug) {
    let agree = |(found, expected): (f32, f64)| (f64::from(found) - expected).abs() < 1e-3;
    let same = found.zip(expected).map_or(found.is_none() == expected.is_none(), agree);
    assert!(same, "{found:?} should be {expected:?} for {what:?}");
}

pub fn empty_world(options: GridOptions, cell: f32) -> World {
    let mut voxels = VoxelGrid::new(options).unwrap();
    voxels.add_block(BlockType::new("stone")).unwrap();
    World::builder().voxels(voxels).cell(cell).build().unwrap()
}

pub fn plain(cell: f32, half: i32) -> (World, Model) {
    let mut world = empty_world(GridOptions::unbounded(), cell);
    let (min, max) = ([-half, 0, -half], [half - 1, 0, half - 1]);
    world.edit(|edit| edit.fill_box(min, max, STONE)).unwrap();
    (world, Model { solid: cells(min, max).collect(), ..Model::default() })
}
