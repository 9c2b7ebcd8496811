//! The grid reads back what was written, knows where its cells are, and refuses bad input.

use std::collections::BTreeSet;

use underfoot::cell::{CellGrid, Hex, HexOffset, HexStyle, Moves};
use underfoot::prop::{Fill, Occupancy, Prop};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Aabb, Cell, ErrorKind, Result, Status, Traits};

use crate::for_seeds;
use crate::oracle::{Scene, any_cell, cells_between, minus, plus};

fn open_cells(grid: &CellGrid) -> BTreeSet<Cell> {
    cells_between(grid.min(), grid.max()).filter(|&cell| grid.is_walkable(cell)).collect()
}

#[test]
fn bulk_writes_equal_single_ones_and_leave_clones_alone() {
    for_seeds(30, 1, |_, rng| {
        let (min, max) = ([-70, -1, -5], [rng.i32(0..80), 0, rng.i32(0..130)]);
        let [mut bulk, mut single] = [(); 2].map(|()| CellGrid::between(min, max).unwrap());
        for _ in 0..4 {
            let (clone, open) = (bulk.clone(), bulk.walkable_count());
            let [a, b] = [(); 2].map(|()| any_cell(rng, &bulk));
            let low = Cell::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z));
            let high = minus(plus(a, b), low);
            let (all, cost) = (rng.bool().then(|| rng.bool()), rng.u8(0..4).into());
            let mut cells: Vec<_> = cells_between(low, high).collect();
            cells.sort_by_key(|cell| [cell.z, cell.y, cell.x]);
            let mut blocked = Vec::new();
            for &cell in &cells {
                blocked.push(all.unwrap_or_else(|| rng.bool()));
                single.set_blocked(cell, blocked[blocked.len() - 1]).unwrap();
            }
            let columns: Vec<_> = cells_between(low, high).map(|cell| [cell.x, cell.z]).collect();
            single.set_costs(&columns, cost).unwrap();
            bulk.fill_cost([low.x, low.z], [high.x, high.z], cost).unwrap();
            match all {
                Some(blocked) => bulk.fill_box(low, high, blocked),
                None => bulk.write_region(low, high, &blocked),
            }
            .unwrap();
            assert!(cells.iter().map(|&cell| !bulk.is_walkable(cell)).eq(blocked));
            assert!(columns.iter().all(|&[x, z]| bulk.cost(x, z) == cost.max(1.0)));
            assert_eq!((&bulk, clone.walkable_count()), (&single, open));
        }
        1
    });
}

#[test]
fn the_nearest_walkable_cell_is_the_nearest_of_all() {
    for_seeds(60, 10, |_, rng| {
        let mut grid = Scene::random(rng).grid;
        grid.fill_box(grid.min(), grid.max(), true).unwrap();
        (0..rng.usize(1..30)).for_each(|_| grid.set_blocked(any_cell(rng, &grid), false).unwrap());
        let open = open_cells(&grid);
        let mut check = |_: &i32| {
            let from = plus(any_cell(rng, &grid), Cell::new(rng.i32(-9..9), 0, rng.i32(-9..9)));
            let radius = [0, 1, 5, 20, 80, u32::MAX][rng.usize(0..6)];
            let distances = |&cell: &Cell| {
                let [x, y, z] = minus(cell, from).to_array().map(i128::from);
                let steps = i128::from(Hex::from(cell).distance(from.into()));
                grid.hex_style()
                    .map_or((x * x + y * y + z * z, 0), |_| (steps * steps, x * x + x * z + z * z))
            };
            let within =
                open.iter().copied().filter(|cell| distances(cell).0 <= i128::from(radius).pow(2));
            let nearest = within.min_by_key(distances);
            assert_eq!(grid.nearest_walkable(from, radius), nearest, "{from} within {radius}");
            nearest.is_some()
        };
        (0..50).filter(&mut check).count()
    });
}

#[test]
fn a_cell_holds_its_centre_and_a_square_its_low_corner() {
    for_seeds(60, 20, |_, rng| {
        let origin = [30_000.0 * rng.f32(), -7.3, -0.1];
        let side = 0.1 + rng.f32();
        let grid = Scene::random(rng).grid.placed(origin, [side, 0.3, side]).unwrap();
        for _ in 0..20 {
            let cell = any_cell(rng, &grid);
            let (centre, bounds) = (grid.cell_center(cell), grid.cell_bounds(cell));
            assert_eq!(grid.cell_at(centre), Some(cell));
            assert!(bounds.contains(centre) && grid.bounds().union(bounds) == grid.bounds());
            assert!(grid.hex_style().is_some() || grid.cell_at(bounds.min) == Some(cell));
        }
        assert_eq!(grid.cell_at(grid.cell_center(plus(grid.max(), Cell::new(1, 0, 0)))), None);
        assert_eq!(grid.cell_at([f32::NAN, 0.0, 0.0]), None);
        20
    });
}

#[test]
fn hex_maps_have_their_shapes() -> Result<()> {
    let hexagon = Hex::default().range(30).map(Cell::from).collect();
    assert_eq!(open_cells(&CellGrid::hexagon(30, HexStyle::Pointy)?), hexagon);
    for offset in
        [HexOffset::OddRows, HexOffset::EvenRows, HexOffset::OddColumns, HexOffset::EvenColumns]
    {
        let hexes =
            cells_between([0; 3], [6, 0, 3]).map(|at| Hex::from_offset(at.x, at.z, offset).into());
        assert_eq!(open_cells(&CellGrid::hex_rectangle(7, 4, offset)?), hexes.collect());
    }
    Ok(())
}

#[test]
fn voxels_and_props_become_cells_in_the_same_place() -> Result<()> {
    let mut voxels = VoxelGrid::unbounded(0.5)?;
    let kinds = [Traits::SOLID, Traits::GLASS, Traits::SMOKE, Traits::PASSABLE];
    for (x, traits) in (-2..).zip(kinds) {
        let block = voxels.add_block(BlockType::new(x.to_string()).with_traits(traits))?;
        voxels.set([x, -1, 0], block)?;
    }
    let grid = CellGrid::from_voxels(&voxels, [-3; 3], [3; 3])?;
    for (cell, traits) in (-2..).map(|x| [x, -1, 0]).zip(kinds) {
        assert_eq!(
            (!grid.is_walkable(cell), grid.is_opaque(cell)),
            (traits.stops_bodies(), traits.stops_sight())
        );
        assert_eq!(grid.cell_center(cell), voxels.cell_center(cell));
    }

    let hollow = Occupancy::new(
        &Prop::cuboid(Aabb::new([1.0; 3], [6.0, 11.0, 6.0])),
        [5; 3],
        Fill::Surface,
    )?;
    let grid = CellGrid::from_occupancy(&hollow)?;
    assert_eq!(open_cells(&grid), cells_between([1; 3], [3; 3]).collect());
    assert_eq!(Some(grid.cell_bounds([1, 2, 3])), hollow.cell_bounds([1, 2, 3]));
    Ok(())
}

#[test]
fn bad_input_is_named_and_changes_nothing() -> Result<()> {
    let mut grid = CellGrid::new([9, 1, 5])?;
    let (before, here, eight) = (grid.clone(), [0; 3], Moves::eight);
    let refusals = [
        (grid.set_blocked([9, 0, 0], true), "[9, 0, 0] is outside"),
        (grid.set_opaque([0, 1, 0], true), "[0, 1, 0] is outside"),
        (grid.set_cost(-1, 0, 2.0), "outside"),
        (grid.set_cost(1, 1, f32::NAN), "cost is NaN"),
        (grid.set_costs(&[[1, 1]], f32::INFINITY), "cost is inf"),
        (grid.fill_cost([3, 3], [1, 1], 2.0), "exceeds"),
        (grid.write_region([8, 0, 0], [9, 0, 0], &[true; 2]), "outside"),
        (grid.write_region([0, 0, 0], [1, 0, 1], &[true; 3]), "3 were given"),
        (grid.set_wall(here, [1, 0, 1], true), "share no side"),
        (grid.set_exit(here, [-1, 0, 0], false), "outside"),
        (grid.clone().placed([0.0; 3], [1.0, 0.0, 1.0]).map(drop), "above 0"),
        (CellGrid::new([4, 0, 4]).map(drop), "1 or more"),
        (grid.path(here, here, &Moves::hex()).map(drop), "square"),
        (grid.path(here, here, &eight().size([2, 0, 2])).map(drop), "unit's size"),
        (grid.reachable(here, here, &eight().radius(u32::MAX)).map(drop), "unit's size"),
        (grid.path(here, here, &eight().dear([here], f32::NAN)).map(drop), "cost is NaN"),
        (grid.range(here, f32::NAN, &eight()).map(drop), "NaN"),
        (grid.field(&[], -1.0, &eight()).map(drop), "-1"),
        (CellGrid::hexagon(2, HexStyle::Flat)?.path(here, here, &eight()).map(drop), "hexes"),
    ];
    for (result, words) in refusals {
        let error = result.expect_err(words);
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words),
            "{error}"
        );
    }
    assert_eq!(grid, before);
    for huge in [
        CellGrid::new([2048; 3]),
        CellGrid::between([i32::MIN; 3], [i32::MAX; 3]),
        CellGrid::hexagon(u32::MAX, HexStyle::Flat),
    ] {
        assert_eq!(huge.unwrap_err().kind(), ErrorKind::TooLarge);
    }
    Ok(())
}

#[test]
fn cells_outside_the_grid_have_outcomes_of_their_own() -> Result<()> {
    let (mut grid, inside) = (CellGrid::new([9, 1, 5])?, Cell::default());
    for outside in [[9, 0, 0], [0, 1, 0], [i32::MIN; 3], [i32::MAX; 3]].map(Cell::from) {
        let moves = Moves::eight().size([2, 1, 2]).blocked([outside]);
        assert_eq!(grid.path(outside, inside, &moves)?.status(), Status::BadStart);
        assert_eq!(grid.path(inside, outside, &moves)?.status(), Status::BadGoal);
        assert_eq!(grid.reachable(inside, outside, &moves)?, Status::BadGoal);
        assert_eq!(grid.range(outside, 3.0, &moves)?.status(), Status::BadStart);
        assert_eq!(grid.field(&[outside], 3.0, &moves)?.status(), Status::BadGoal);
        assert_eq!(grid.path(inside, outside, &moves.partial())?.status(), Status::Partial);
        assert!(!grid.is_walkable(outside) && grid.nearest_walkable(outside, 0).is_none());
    }
    grid.set_costs(&[[-1, 0], [2, 2]], 5.0)?;
    assert_eq!([grid.cost(-1, 0), grid.cost(2, 2)], [1.0, 5.0]);
    Ok(())
}

#[test]
fn the_longest_grids_are_searched_from_end_to_end() -> Result<()> {
    for [x, y, z] in [[65_536, 1, 3], [3, 1, 65_536]] {
        let mut grid = CellGrid::new([x, y, z])?;
        grid.set_blocked([x - 2, 0, z - 2], true)?;
        let path = grid.path([1, 0, 1], [x - 1, 0, z - 1], &Moves::eight())?;
        assert_eq!(path.cells().len(), 65_535);
    }
    Ok(())
}

#[test]
fn the_nearest_cell_in_a_layer_is_never_above_or_below() {
    let mut grid = CellGrid::new([9, 2, 9]).unwrap();
    grid.fill_box([0, 0, 0], [6, 0, 8], true).unwrap();
    assert_eq!(grid.nearest_walkable([4, 0, 4], 3), Some(Cell::new(4, 1, 4)));
    assert_eq!(grid.nearest_walkable_in_layer([4, 0, 4], 3), Some(Cell::new(7, 0, 4)));
    assert_eq!(grid.nearest_walkable_in_layer([4, 0, 4], 2), None);
    assert_eq!(grid.nearest_walkable_in_layer([4, 2, 4], 9), None);
}
