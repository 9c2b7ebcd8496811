//! A map as the flat arrays that both sides start from, and the check of their paths.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use underfoot::Cell;
use underfoot::cell::CellGrid;
use underfoot_formats::movingai::read_map;

use crate::data;
use crate::harness::Report;

/// The files of one folder of `movingai` that end so and are wanted, by name.
pub fn files(report: &Report, folder: &str, ending: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in data::path("movingai")?.join(folder).read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().strip_suffix(ending).map(String::from);
        files.extend(name.filter(|name| report.wants_input(name)).map(|name| (name, entry.path())));
    }
    files.sort();
    Ok(files)
}

#[derive(Clone)]
pub struct Map {
    pub size: Cell,
    /// By x, then z, then y.
    pub blocked: Vec<bool>,
    /// By x, then z.
    pub costs: Vec<u8>,
    patches: Vec<([i32; 2], [i32; 2], u8)>,
}

impl Map {
    pub fn open(size: Cell) -> Self {
        let columns = (size.x * size.z) as usize;
        let (blocked, costs) = (vec![false; columns * size.y as usize], vec![1; columns]);
        Self { size, blocked, costs, patches: Vec::new() }
    }

    /// A square with a fifth of its cells blocked at random.
    pub fn speckled(side: i32) -> Self {
        let (mut map, mut rng) = (Self::open(Cell::new(side, 1, side)), Rng::with_seed(1));
        map.blocked.fill_with(|| rng.u8(0..5) == 0);
        map
    }

    pub fn read(file: &Path) -> Result<Self> {
        let grid = read_map(file)?;
        let mut map = Self::open(grid.size());
        map.blocked = map.cells().map(|cell| !grid.is_walkable(cell)).collect();
        Ok(map)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Cell { x, y, z } = self.size;
        (0..y).flat_map(move |y| (0..z).flat_map(move |z| (0..x).map(move |x| Cell::new(x, y, z))))
    }

    pub fn index(&self, cell: Cell) -> usize {
        ((cell.y * self.size.z + cell.z) * self.size.x + cell.x) as usize
    }

    pub fn any_open_cell(&self, rng: &mut Rng) -> Cell {
        loop {
            let cell = self.size.to_array().map(|side| rng.i32(0..side)).into();
            if !self.blocked[self.index(cell)] {
                return cell;
            }
        }
    }

    /// Covers a tenth of the area with rectangles of 4 to 32 cells a side that cost 2 to 10.
    pub fn add_patches(&mut self) {
        let (mut rng, mut left) = (Rng::with_seed(1), self.costs.len() / 10);
        while left > 0 {
            let sides = [self.size.x, self.size.z];
            let min = sides.map(|side| rng.i32(0..side));
            let max = [0, 1].map(|n| (min[n] + rng.i32(4..=32)).min(sides[n]) - 1);
            let cost = rng.u8(2..=10);
            for z in min[1]..=max[1] {
                let [first, last] = [min[0], max[0]].map(|x| self.index(Cell::new(x, 0, z)));
                let row = &mut self.costs[first..=last];
                left = left.saturating_sub(row.iter().filter(|&&cost| cost == 1).count());
                row.fill(cost);
            }
            self.patches.push((min, max, cost));
        }
    }

    /// A new grid, for which nothing has been derived.
    pub fn grid(&self) -> Result<CellGrid> {
        let mut grid = CellGrid::new(self.size)?;
        let max = grid.max();
        for (y, layer) in (0..).zip(self.blocked.chunks(self.costs.len())) {
            grid.write_region([0, y, 0], Cell { y, ..max }, layer)?;
        }
        self.patches
            .iter()
            .try_for_each(|&(min, max, cost)| grid.fill_cost(min, max, cost.into()))?;
        Ok(grid)
    }

    /// The cost of a path, if it has these ends and each of its moves is legal.
    pub fn checked_cost(&self, cells: &[Cell], ends: [Cell; 2]) -> Result<f64> {
        ensure!(
            [cells.first(), cells.last()] == ends.each_ref().map(Some),
            "a path misses {ends:?}"
        );
        let mut cost = 0.0;
        for pair in cells.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(Cell::to_array);
            let step = [0, 1, 2].map(|n| (to[n] - from[n]).abs());
            let corner = |bits: usize| Cell::from([0, 1, 2].map(|n| [from, to][bits >> n & 1][n]));
            let open = (0..8).all(|bits| !self.blocked[self.index(corner(bits))]);
            ensure!(open && step.iter().max() == Some(&1), "{} to {} is illegal", pair[0], pair[1]);
            let rate = self.costs[self.index(Cell { y: 0, ..pair[1] })];
            cost += f64::from(step.iter().sum::<i32>()).sqrt() * f64::from(rate);
        }
        Ok(cost)
    }
}

/// Whether two costs are the same, to the digits that the scenario files give.
pub fn agree(a: f64, b: f64) -> bool {
    (a - b).abs() <= 0.006 + 1e-6 * a
}
