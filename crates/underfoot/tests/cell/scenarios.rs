//! Small worlds with worked answers, and the promises about threads and memory.

use std::sync::atomic::{AtomicBool, Ordering};

use underfoot::cell::{
    CellField, CellGrid, CellPath, CellPublisher, CellRange, Hex, HexStyle, Moves,
};
use underfoot::{Cell, Result, Status};

use crate::oracle::any_cell;

#[test]
fn body_2_blocks_that_touch_at_a_corner_leave_no_gap() -> Result<()> {
    let mut grid = CellGrid::new([6, 1, 6])?;
    grid.fill_box([0, 0, 3], [2, 0, 5], true)?;
    grid.fill_box([3, 0, 0], [5, 0, 2], true)?;
    let (from, to) = ([1, 0, 1], [4, 0, 4]);
    for moves in [Moves::four(), Moves::eight(), Moves::fly()] {
        assert_eq!(grid.path(from, to, &moves)?.status(), Status::Unreachable);
        assert_eq!(grid.reachable(from, to, &moves)?, Status::Unreachable);
    }
    assert_eq!(grid.path(from, to, &Moves::eight().cut_corners())?.cells().len(), 4);
    Ok(())
}

#[test]
fn detour_2_a_path_goes_round_only_when_that_is_cheaper() -> Result<()> {
    for (cost, total, cells, corners) in [(4.0, 11.0, 9, 2), (12.0, 16.0, 17, 4), (0.2, 8.0, 9, 2)]
    {
        let mut grid = CellGrid::new([9, 1, 5])?;
        grid.fill_cost([4, 0], [4, 3], cost)?;
        assert_eq!(grid.cost(4, 2), cost.max(1.0));
        let path = grid.path([0; 3], [8, 0, 0], &Moves::four())?;
        assert_eq!((path.cost(), path.cells().len()), (total, cells));
        let turns = grid.path([0; 3], [8, 0, 0], &Moves::four().corners_only())?;
        assert!(turns.cost() == total && turns.cells().len() >= corners);
    }
    Ok(())
}

#[test]
fn detour_3_range_and_nearest_goal_on_hexes() -> Result<()> {
    for style in [HexStyle::Pointy, HexStyle::Flat] {
        let (mut grid, home) = (CellGrid::hexagon(8, style)?, Hex::default());
        assert_eq!(grid.range(home, 3.0, &Moves::hex())?.cells().len(), 37);
        let ring = home.ring(1).filter(|&hex| hex != Hex::new(1, 0));
        let listed = (grid.clone(), Moves::hex().blocked(ring.clone()));
        ring.clone().try_for_each(|hex| grid.set_blocked(hex, true))?;
        for (grid, moves) in [(grid, Moves::hex()), listed] {
            assert_eq!(grid.range(home, 3.0, &moves)?.cells().len(), 12);
            let goals = [Hex::new(-2, 0), Hex::new(4, 0)].map(Cell::from);
            let path = grid.path_to_nearest(home, &goals, &moves)?;
            assert_eq!((path.goal_index(), path.cost()), (Some(1), 4.0));
            assert_eq!(grid.path(home, goals[0], &moves)?.cost(), 7.0);
        }
    }
    Ok(())
}

#[test]
fn silent_2_a_very_long_path_is_whole_or_says_that_it_is_not() -> Result<()> {
    let mut grid = CellGrid::new([201, 1, 201])?;
    for z in (1..200).step_by(2) {
        grid.fill_box([0, 0, z], [200, 0, z], true)?;
        grid.set_blocked([if z % 4 == 1 { 200 } else { 0 }, 0, z], false)?;
    }
    let (from, to) = (Cell::default(), Cell::new(200, 0, 200));
    for moves in [Moves::four(), Moves::eight()] {
        let path = grid.path(from, to, &moves)?;
        assert_eq!(
            (path.status(), path.cells().len(), path.cost()),
            (Status::Complete, 20_401, 20_400.0)
        );
        assert_eq!(grid.path(from, to, &moves.clone().budget(path.steps()))?, path);
        for budget in [0, 10, path.steps() - 1] {
            let stump = grid.path(from, to, &moves.clone().budget(budget))?;
            assert_eq!(
                (stump.status(), stump.cells(), stump.steps()),
                (Status::BudgetSpent, &[][..], budget)
            );
        }
        let mut search = grid.begin_path(from, &[to], &moves)?;
        while search.resume(10) == Status::BudgetSpent {
            search = std::thread::spawn(|| search).join().unwrap();
        }
        assert_eq!(search.into_path(), path);
        let range = grid.range(from, f32::INFINITY, &moves.budget(10))?;
        assert_eq!((range.path_to(to).status(), range.cells().len()), (Status::BudgetSpent, 10));
    }
    Ok(())
}

#[test]
fn of_equally_near_goals_the_first_wins_and_a_partial_path_gets_closest() -> Result<()> {
    let mut grid = CellGrid::new([21, 1, 21])?;
    let mut goals = [[4, 0, 7], [16, 0, 13], [13, 0, 4], [7, 0, 16]].map(Cell::from);
    for moves in [Moves::four(), Moves::eight()] {
        for _ in 0..4 {
            goals.rotate_left(1);
            assert_eq!(grid.path_to_nearest([10, 0, 10], &goals, &moves)?.goal_index(), Some(0));
        }
    }
    grid.fill_box([12, 0, 0], [12, 0, 20], true)?;
    let path = grid.path([0; 3], [18, 0, 9], &Moves::eight().partial())?;
    assert_eq!((path.status(), path.cells().last()), (Status::Partial, Some(&[11, 0, 9].into())));
    Ok(())
}

#[test]
fn readers_see_whole_edits_while_a_writer_runs() -> Result<()> {
    // Each edit moves the one gap in a wall and prices every cell by where the gap is.
    let edit = |grid: &mut CellGrid, gap: i32| {
        grid.fill_box([70, 0, 0], [70, 0, 99], true)?;
        grid.fill_cost([0, 0], [139, 99], (gap + 1) as f32)?;
        grid.set_blocked([70, 0, gap], false)
    };
    let mut publisher = CellPublisher::new(CellGrid::new([140, 1, 100])?);
    publisher.edit(|grid| edit(grid, 0))?;
    let (reader, written) = (publisher.reader(), AtomicBool::new(false));
    let read = || {
        let mut last = false;
        while !std::mem::replace(&mut last, written.load(Ordering::Acquire)) {
            let grid = reader.snapshot();
            let gap = grid.cost(0, 0) - 1.0;
            let path = grid.path([0; 3], [139, 0, 0], &Moves::four()).unwrap();
            assert_eq!(path.cost(), (139.0 + 2.0 * gap) * (gap + 1.0));
        }
    };
    std::thread::scope(|scope| {
        let _readers = [scope.spawn(read), scope.spawn(read)];
        let edited = (1..1000).try_for_each(|n| publisher.edit(|grid| edit(grid, n % 100)));
        written.store(true, Ordering::Release);
        edited
    })?;
    let before = reader.snapshot();
    assert!(publisher.edit(|grid| edit(grid, 100)).is_err() && reader.snapshot() == before);
    Ok(())
}

#[test]
fn warm_queries_allocate_nothing() -> Result<()> {
    let (mut flat, mut deep) = (CellGrid::new([90, 1, 70])?, CellGrid::new([20, 9, 20])?);
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in [&mut flat, &mut deep] {
        (0..700).try_for_each(|_| grid.set_blocked(any_cell(&mut rng, grid), true))?;
        grid.fill_cost([5, 5], [12, 12], 3.0)?;
        grid.set_exit([2, 0, 2], [3, 0, 2], false)?;
    }
    let crowded =
        Moves::eight().size([2, 1, 1]).blocked([[9, 0, 9]]).ends_move([[8, 0, 9]]).partial();
    let cases =
        [(&flat, Moves::eight()), (&flat, Moves::four()), (&flat, crowded), (&deep, Moves::fly())];
    let (mut path, mut range, mut field) =
        (CellPath::default(), CellRange::default(), CellField::default());
    let mut ask = || {
        let mut rng = fastrand::Rng::with_seed(2);
        for (grid, moves) in cases.iter().cycle().take(60) {
            let cells = [(); 3].map(|()| any_cell(&mut rng, grid));
            grid.path_into(cells[0], cells[1], moves, &mut path).unwrap();
            grid.path_to_nearest_into(cells[0], &cells[1..], moves, &mut path).unwrap();
            grid.reachable(cells[0], cells[2], moves).unwrap();
            grid.range_into(cells[0], 8.0, moves, &mut range).unwrap();
            grid.field_into(&cells, 20.0, moves, &mut field).unwrap();
            field.path_into(cells[1], &mut path);
        }
    };
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
    Ok(())
}

#[test]
fn a_grid_of_8192_a_side_takes_under_64_mb() {
    let held = allocation_counter::measure(|| {
        let mut grid = CellGrid::new([8192, 1, 8192]).unwrap();
        (0..8192).step_by(64).for_each(|z| grid.fill_box([0, 0, z], [8191, 0, z], true).unwrap());
    });
    assert!((8 << 20..64_000_000).contains(&held.bytes_max), "{held:?}");
}
