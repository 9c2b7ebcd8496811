//! What the rest of the library asks of a grid: rows, differences and bytes.

use fastrand::Rng;

use super::{CellGrid, cell_of, coords, points};
use crate::ErrorKind;
use crate::cell::HexStyle;
use crate::geom::Cell;

fn cells(grid: &CellGrid) -> impl Iterator<Item = Cell> + use<> {
    points(grid.extent.min, grid.extent.max()).map(cell_of)
}

fn beside(grid: &CellGrid, cell: Cell) -> [Cell; 6] {
    grid.sides().map(|side| cell_of(coords(cell) + side))
}

/// All that a caller can read of a cell.
fn facts(grid: &CellGrid, cell: Cell) -> impl PartialEq + use<> {
    let edges = beside(grid, cell).map(|to| (grid.has_wall(cell, to), grid.can_leave(cell, to)));
    (grid.is_walkable(cell), grid.is_opaque(cell), grid.cost(cell.x, cell.z), edges)
}

fn edit(rng: &mut Rng, grid: &mut CellGrid) {
    let [min, max] = [grid.min(), grid.max()].map(Cell::to_array);
    let cell = Cell::from([0, 1, 2].map(|axis| rng.i32(min[axis]..=max[axis])));
    let far = Cell::new(cell.x + rng.i32(0..90), cell.y, cell.z + rng.i32(0..90));
    let to = beside(grid, cell)[rng.usize(0..6)];
    match rng.u8(0..6) {
        0 => grid.fill_box(cell, far, rng.bool()),
        1 => grid.fill_cost([cell.x, cell.z], [far.x, far.z], rng.u8(1..4).into()),
        2 if grid.in_bounds(to) => grid.set_wall(cell, to, true),
        3 if grid.in_bounds(to) => grid.set_exit(cell, to, false),
        4 => grid.set_opaque(cell, rng.bool()),
        _ => grid.set_blocked(cell, rng.bool()),
    }
    .unwrap();
}

fn random_grid(rng: &mut Rng) -> CellGrid {
    let (min, max) = ([rng.i32(-80..0), 0, rng.i32(-80..0)], [rng.i32(0..70), 0, rng.i32(0..20)]);
    let mut grid = match rng.u8(0..3) {
        0 => CellGrid::hexes(min, max, HexStyle::Flat),
        1 => CellGrid::between(min, [max[0], 1, max[2]]),
        _ => CellGrid::between(min, max),
    }
    .and_then(|grid| grid.placed([rng.f32(), 2.0, -3.0], [0.5, 2.0, 0.5]))
    .unwrap();
    (0..30).for_each(|_| edit(rng, &mut grid));
    grid
}

#[test]
fn a_row_of_bits_is_its_cells() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let grid = random_grid(rng);
        for _ in 0..300 {
            let (x, y, z) = (rng.i32(-160..90), rng.i32(-1..3), rng.i32(-85..25));
            let cells = (0..64).map(|n| u64::from(!grid.is_walkable([x + n, y, z])) << n);
            assert_eq!(grid.row_bits(x, y, z), cells.sum::<u64>(), "seed {seed}");
        }
        assert_eq!(grid.row_bits(i32::MIN, 0, 0) & grid.row_bits(i32::MAX, 0, 0), u64::MAX);
    }
}

#[test]
fn differences_cover_each_changed_cell_and_little_else() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let before = random_grid(rng);
        let mut after = before.clone();
        (0..3).for_each(|_| edit(rng, &mut after));
        let boxes = after.differences(&before);
        for cell in cells(&before).filter(|&cell| facts(&before, cell) != facts(&after, cell)) {
            let covers = |&(min, max): &(Cell, Cell)| {
                coords(cell).clamp(coords(min), coords(max)) == coords(cell)
            };
            assert!(boxes.iter().any(covers), "seed {seed}: {cell}");
        }
        let (mut one, cell) = (before.clone(), before.max());
        one.set_opaque(cell, !before.is_opaque(cell)).unwrap();
        assert_eq!(one.differences(&before), [(cell, cell)], "seed {seed}");
    }
}

#[test]
fn bytes_give_the_grid_back_whatever_its_history() {
    for seed in 0..20 {
        let grid = random_grid(&mut Rng::with_seed(seed));
        let loaded = CellGrid::from_bytes(&grid.to_bytes()).unwrap();
        assert!(loaded == grid && cells(&grid).all(|at| facts(&grid, at) == facts(&loaded, at)));
        assert_eq!(loaded.to_bytes(), grid.to_bytes());
    }
    let mut undone = CellGrid::new([100, 2, 100]).unwrap();
    let fresh = undone.to_bytes();
    for set in [true, false] {
        undone.fill_box([0; 3], [70, 0, 70], set).unwrap();
        undone.fill_cost([0, 0], [70, 70], if set { 3.0 } else { 0.5 }).unwrap();
        undone.set_wall([63, 0, 0], [64, 0, 0], set).unwrap();
    }
    assert_eq!(undone.to_bytes(), fresh);
}

#[test]
fn damaged_bytes_are_refused_or_give_a_sound_grid() {
    let rng = &mut Rng::with_seed(1);
    let mut grid = CellGrid::new([9, 2, 3]).unwrap();
    (0..30).for_each(|_| edit(rng, &mut grid));
    let bytes = grid.to_bytes();
    for at in 0..bytes.len() {
        assert_eq!(CellGrid::from_bytes(&bytes[..at]).unwrap_err().kind(), ErrorKind::Corrupt);
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << rng.u8(0..8);
        if let Ok(loaded) = CellGrid::from_bytes(&damaged)
            && loaded.size() == grid.size()
        {
            let open = cells(&loaded).filter(|&cell| loaded.is_walkable(cell));
            assert_eq!(open.count() as u64, loaded.walkable_count());
            assert!(cells(&loaded).all(|cell| loaded.cost(cell.x, cell.z) >= 1.0));
        }
    }
}
