//! A grid beside a plain map of the same cells, and random edits to both.

use std::collections::BTreeMap;

use fastrand::Rng;
use underfoot::voxel::{Axis, Block, BlockType, GridOptions, PasteOptions, VoxelGrid};
use underfoot::{Cell, Traits};

pub type At = [i32; 3];
pub type Map = BTreeMap<At, Block>;

pub fn add(a: At, b: At) -> At {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

/// The cells of a box, x changing fastest.
pub fn cells(min: At, max: At) -> impl Iterator<Item = At> {
    let row = move |y, z| (min[0]..=max[0]).map(move |x| [x, y, z]);
    (min[2]..=max[2]).flat_map(move |z| (min[1]..=max[1]).flat_map(move |y| row(y, z)))
}

pub fn collect(found: impl Iterator<Item = (Cell, Block)>) -> Map {
    let mut map = Map::new();
    for (cell, block) in found {
        assert_eq!(map.insert(cell.to_array(), block), None, "{cell} came twice");
    }
    map
}

/// A grid with one block, "stone".
pub fn stone_grid(options: GridOptions) -> (VoxelGrid, Block) {
    let mut grid = VoxelGrid::new(options).unwrap();
    let stone = grid.add_block(BlockType::new("stone")).unwrap();
    (grid, stone)
}

pub struct Model {
    pub grid: VoxelGrid,
    pub map: Map,
    pub rng: Rng,
    /// Edits gather around this cell.
    pub focus: At,
}

impl Model {
    /// The seed also picks the mode, chunk size, place and palette.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let size = [(); 3].map(|()| rng.i32(60..80));
        let (options, focus) = match seed % 5 {
            0 => (GridOptions::dense(size), [60; 3]),
            1 => (GridOptions::chunked(size), [5, 60, 30]),
            2 => (GridOptions::unbounded(), [256, -2304, 64]),
            _ => (GridOptions::unbounded(), [0; 3]),
        };
        let options = options
            .with_chunk_size(8 << rng.u32(0..4))
            .with_block_size([1.0, 0.5, 2.0][rng.usize(0..3)])
            .with_origin([(); 3].map(|()| rng.i32(-9..9) as f32))
            .with_ambient_occlusion(rng.bool());
        let mut grid = VoxelGrid::new(options).unwrap();
        let unusual = rng.bool();
        for n in 0..[1, 2, 7, 7, 40, 700][rng.usize(0..6)] {
            let entry = BlockType::new(format!("block {n}")).with_color([rng.f32(), 0.0, 1.0, 1.0]);
            let entry = match n % 7 {
                1 if unusual => entry.with_transparent(true),
                2 if unusual => entry.with_height(0.5),
                3 => entry.with_material("wood"),
                4 if unusual => entry.with_height(0.875).with_transparent(true).with_liquid(true),
                5 if unusual => entry.with_height(0.25).with_material("wood"),
                6 => entry.with_traits(Traits::SMOKE),
                _ => entry,
            };
            grid.add_block(entry).unwrap();
        }
        Self { grid, map: Map::new(), rng, focus }
    }

    pub fn after_edits(seed: u64, count: usize) -> Self {
        let mut model = Self::new(seed);
        (0..count).for_each(|_| model.paint());
        model
    }

    pub fn get(&self, at: At) -> Block {
        self.map.get(&at).copied().unwrap_or(Block::EMPTY)
    }

    pub fn height(&self, block: Block) -> f64 {
        self.grid.block_type(block).map_or(0.0, |entry| entry.height().into())
    }

    /// A point counted in cells, in world units.
    pub fn world(&self, point: [f64; 3]) -> [f32; 3] {
        let (origin, size) = (self.grid.origin().to_array(), f64::from(self.grid.block_size()));
        [0, 1, 2].map(|axis| (f64::from(origin[axis]) + point[axis] * size) as f32)
    }

    /// A point in world units, counted in cells.
    pub fn local(&self, point: [f32; 3]) -> [f64; 3] {
        let (origin, size) = (self.grid.origin().to_array(), f64::from(self.grid.block_size()));
        [0, 1, 2].map(|axis| (f64::from(point[axis]) - f64::from(origin[axis])) / size)
    }

    pub fn cell(&mut self) -> At {
        self.focus.map(|middle| middle + self.rng.i32(-14..14))
    }

    pub fn block(&mut self) -> Block {
        let index = self.rng.usize(1..=self.grid.palette().len());
        if self.rng.u8(0..4) == 0 { Block::EMPTY } else { Block::from_index(index as u16) }
    }

    pub fn region(&mut self, most: i32) -> (At, At) {
        let min = self.cell().map(|low| low - most / 3);
        (min, min.map(|low| low + self.rng.i32(0..most)))
    }

    fn put(&mut self, at: At, block: Block) {
        let size = self.grid.size().map(Cell::to_array);
        if block.is_empty() {
            self.map.remove(&at);
        } else if size.is_none_or(|size| (0..3).all(|axis| (0..size[axis]).contains(&at[axis]))) {
            self.map.insert(at, block);
        }
    }

    /// One random edit that writes near the focus.
    pub fn paint(&mut self) {
        let block = self.block();
        match self.rng.u8(0..9) {
            0 => (0..self.rng.u8(1..60)).for_each(|_| self.set_one()),
            1 | 2 => {
                let (min, max) = self.region(20);
                self.grid.fill_box(min, max, block).unwrap();
                cells(min, max).for_each(|at| self.put(at, block));
            }
            3 => self.fill_round(block),
            4 => self.fill_line(block),
            5 => {
                let (min, max) = self.region(12);
                let blocks: Vec<Block> = cells(min, max).map(|_| self.block()).collect();
                self.grid.write_region(min, max, &blocks).unwrap();
                cells(min, max).zip(blocks).for_each(|(at, block)| self.put(at, block));
            }
            6 => {
                let mut writes: Vec<_> = (0..300).map(|_| (self.cell(), self.block())).collect();
                writes.retain(|&(at, _)| self.grid.in_bounds(at));
                self.grid.set_many(writes.iter().copied()).unwrap();
                writes.into_iter().for_each(|(at, block)| self.put(at, block));
            }
            7 => self.fill_terrain(),
            _ => self.copy_and_paste(),
        }
    }

    pub fn set_one(&mut self) {
        let (at, block) = (self.cell(), self.block());
        assert_eq!(self.grid.set(at, block).is_ok(), self.grid.in_bounds(at));
        self.put(at, block);
    }

    /// A sphere or a cylinder, counted in half cells so that the test of a cell is exact.
    fn fill_round(&mut self, block: Block) {
        let [a, b] = [(); 2].map(|()| self.cell().map(|n| 2 * n + self.rng.i32(0..2)));
        let (radius, is_sphere) = (self.rng.i64(0..18), a == b || self.rng.bool());
        let [from, to] = [a, b].map(|end| self.world(end.map(|n| f64::from(n) / 2.0)));
        let world_radius = radius as f32 / 2.0 * self.grid.block_size();
        if is_sphere {
            self.grid.fill_sphere(from, world_radius, block).unwrap();
        } else {
            self.grid.fill_cylinder(from, to, world_radius, block).unwrap();
        }
        let dot = |p: At, q: At| (0..3).map(|axis| i64::from(p[axis] * q[axis])).sum::<i64>();
        let axis = add(b, a.map(|n| -n));
        for at in cells(self.focus.map(|n| n - 25), self.focus.map(|n| n + 25)) {
            let p = add(at.map(|n| 2 * n + 1), a.map(|n| -n));
            let (along, length) = (dot(p, axis), dot(axis, axis));
            let in_cylinder = (0..=length).contains(&along)
                && dot(p, p) * length - along * along <= radius * radius * length;
            if if is_sphere { dot(p, p) <= radius * radius } else { in_cylinder } {
                self.put(at, block);
            }
        }
    }

    pub fn line(from: At, to: At) -> impl Iterator<Item = At> {
        let steps = (0..3).map(|axis| (to[axis] - from[axis]).abs()).max().unwrap();
        (0..=steps).map(move |step| {
            let moved = |n: usize| f64::from((to[n] - from[n]) * step) / f64::from(steps.max(1));
            [0, 1, 2].map(|axis| from[axis] + (moved(axis) + 0.5).floor() as i32)
        })
    }

    fn fill_line(&mut self, block: Block) {
        let (from, to) = (self.cell(), self.cell());
        self.grid.fill_line(to, from, block).unwrap();
        Self::line(from, to).for_each(|at| self.put(at, block));
    }

    fn fill_terrain(&mut self) {
        let (min, max) = self.region(24);
        let last = if self.rng.bool() { u32::MAX } else { 9 };
        let layers = [1, self.rng.u32(0..4), last].map(|thickness| (self.block(), thickness));
        let (base, roughness) = (self.cell()[1], self.rng.i32(1..12));
        let height = |x: i32, z: i32| base + (x / 2 + 3 * z).rem_euclid(roughness);
        self.grid.fill_from_heights(min, max, &layers, height).unwrap();
        for at in cells(min, max) {
            let mut depth = i64::from(height(at[0], at[2]) - 1 - at[1]);
            for (block, thickness) in layers {
                if (0..thickness.into()).contains(&depth) {
                    self.put(at, block);
                }
                depth -= i64::from(thickness);
            }
        }
    }

    fn copy_and_paste(&mut self) {
        let ((min, max), to) = (self.region(20), self.cell());
        let (erasing, keeping) = (self.rng.bool(), self.rng.bool());
        let copy = self.grid.copy_region(min, max).unwrap();
        let options = PasteOptions::new().with_empty_cells(erasing).with_existing_kept(keeping);
        self.grid.paste(to, &copy, &options).unwrap();
        let moved = |at| (add(add(at, to), min.map(|n| -n)), self.get(at));
        for (at, block) in cells(min, max).map(moved).collect::<Vec<_>>() {
            if (erasing || !block.is_empty()) && !(keeping && self.map.contains_key(&at)) {
                self.put(at, block);
            }
        }
    }

    /// One random edit that moves every cell.
    pub fn rearrange(&mut self) {
        let number = self.rng.usize(0..3);
        let axis = [Axis::X, Axis::Y, Axis::Z][number];
        let mut size = self.grid.size().map_or([0; 3], Cell::to_array);
        match self.rng.u8(0..3) {
            0 => {
                let by = [(); 3].map(|()| self.rng.i32(-9..9));
                self.grid.translate(by).unwrap();
                self.remap(|at| add(at, by));
            }
            1 => {
                self.grid.mirror(axis);
                self.remap(|mut at| {
                    at[number] = size[number] - 1 - at[number];
                    at
                });
            }
            _ => {
                let turns = self.rng.i32(-5..6);
                self.grid.rotate(axis, turns);
                let (a, b) = ((number + 1) % 3, (number + 2) % 3);
                let (mut moved, mut focus) = (std::mem::take(&mut self.map), self.focus);
                for _ in 0..turns.rem_euclid(4) {
                    let turn = |mut at: At| {
                        (at[a], at[b]) = (size[b] - 1 - at[b], at[a]);
                        at
                    };
                    moved = moved.into_iter().map(|(at, block)| (turn(at), block)).collect();
                    focus = turn(focus);
                    size.swap(a, b);
                }
                assert_eq!(self.grid.size().map_or([0; 3], Cell::to_array), size);
                (self.map, self.focus) = (moved, focus);
            }
        }
    }

    fn remap(&mut self, moved: impl Fn(At) -> At) {
        std::mem::take(&mut self.map)
            .into_iter()
            .for_each(|(at, block)| self.put(moved(at), block));
        self.focus = moved(self.focus);
    }
}
