//! Paths, reachability, ranges and fields equal Dijkstra's on random grids under edits.

use fastrand::Rng;
use underfoot::cell::{CellGrid, Moves};
use underfoot::{Cell, Status};

use crate::for_seeds;
use crate::oracle::{Oracle, Rules, Scene, any_cell, assert_close, cells_between, minus};

/// Runs `check` on a scene as it is edited, with the same rules each time, so that what a thread
/// keeps for them has to follow the edits.
fn under_edits(
    rng: &mut Rng,
    mut check: impl FnMut(&mut Rng, &CellGrid, &Rules) -> usize,
) -> usize {
    let mut scene = Scene::random(rng);
    let rules = Rules::random(rng, &scene.grid);
    let mut round = |_| {
        (0..rng.usize(1..30)).for_each(|_| scene.edit(rng));
        check(rng, &scene.grid, &rules)
    };
    (0..3).map(&mut round).sum()
}

/// Mostly one where the unit fits.
fn likely_cell(rng: &mut Rng, grid: &CellGrid, oracle: &Oracle) -> Cell {
    let tries: Vec<_> = (0..8).map(|_| any_cell(rng, grid)).collect();
    *tries.iter().find(|cell| oracle.fits.contains(cell)).unwrap_or(&tries[0])
}

fn start<'a>(rng: &mut Rng, grid: &'a CellGrid, rules: &Rules) -> (Cell, Oracle<'a>) {
    let from = likely_cell(rng, grid, &rules.on(grid, None));
    (from, rules.on(grid, Some(from)))
}

#[test]
fn paths_are_legal_and_cheapest_and_reachability_agrees() {
    for_seeds(300, 8, |_, rng| {
        under_edits(rng, |rng, grid, rules| {
            let (from, oracle) = start(rng, grid, rules);
            let costs = oracle.dijkstra(&[from], false);
            let mut check = |_: &i32| {
                let to = likely_cell(rng, grid, &oracle);
                let status = match () {
                    () if costs.is_empty() => Status::BadStart,
                    () if !oracle.may_stop(to) => Status::BadGoal,
                    () if costs.contains_key(&to) => Status::Complete,
                    () => Status::Unreachable,
                };
                let path = grid.path(from, to, &rules.moves).unwrap();
                assert_eq!(path.status(), status, "{from} to {to}");
                assert_eq!(grid.reachable(from, to, &rules.moves), Ok(status), "{from} to {to}");
                match path.is_complete() {
                    true => oracle.check(&path, [from, to], costs[&to]),
                    false => assert!(path.cells().is_empty()),
                }
                path.is_complete()
            };
            (0..12).filter(&mut check).count()
        })
    });
}

#[test]
fn the_nearest_of_several_goals_is_found_or_else_the_closest_approach() {
    for_seeds(120, 1, |_, rng| {
        under_edits(rng, |rng, grid, rules| {
            let (from, oracle) = start(rng, grid, rules);
            let mut costs = oracle.dijkstra(&[from], false);
            costs.retain(|&cell, _| oracle.may_stop(cell));
            let goals: Vec<_> =
                (0..[1, 2, 5, 40][rng.usize(0..4)]).map(|_| any_cell(rng, grid)).collect();
            let path = grid.path_to_nearest(from, &goals, &rules.moves.clone().partial()).unwrap();
            let Some(&end) = path.cells().last() else {
                assert!(costs.is_empty() && path.status() == Status::BadStart);
                return 0;
            };
            oracle.check(&path, [from, end], costs[&end]);
            let goal = goals[path.goal_index().unwrap()];
            match goals.iter().filter_map(|goal| costs.get(goal)).min_by(|a, b| a.total_cmp(b)) {
                Some(&least) => {
                    assert_eq!((path.status(), end), (Status::Complete, goal));
                    assert_close(path.cost(), least);
                }
                None => assert!(path.status() == Status::Partial && oracle.may_stop(end)),
            }
            1
        })
    });
}

#[test]
fn a_range_holds_the_cells_within_its_cost_with_a_path_to_each() {
    for_seeds(120, 30, |_, rng| {
        under_edits(rng, |rng, grid, rules| {
            let (from, oracle) = start(rng, grid, rules);
            let limit = [0.0, 3.0, 8.5, 30.0, f32::INFINITY][rng.usize(0..5)];
            let mut costs = oracle.dijkstra(&[from], false);
            costs.retain(|&cell, cost| *cost <= f64::from(limit) + 1e-6 && oracle.may_stop(cell));
            let range = grid.range(from, limit, &rules.moves).unwrap();
            assert_eq!(
                range.status(),
                if costs.is_empty() { Status::BadStart } else { Status::Complete }
            );
            assert_eq!(range.cells().len(), costs.len());
            assert!(range.cells().is_sorted_by_key(|&cell| (range.cost_to(cell), cell)));
            for cell in cells_between(grid.min(), grid.max()) {
                assert_eq!(range.contains(cell), costs.contains_key(&cell), "{cell}");
            }
            costs
                .iter()
                .for_each(|(&cell, &cost)| assert_close(range.cost_to(cell).unwrap(), cost));
            for (&cell, &cost) in costs.iter().step_by(17) {
                oracle.check(&range.path_to(cell), [from, cell], cost);
            }
            costs.len()
        })
    });
}

#[test]
fn a_field_leads_each_cell_to_its_nearest_source() {
    for_seeds(120, 30, |_, rng| {
        under_edits(rng, |rng, grid, rules| {
            let oracle = rules.on(grid, None);
            let sources: Vec<_> = (0..rng.usize(0..6)).map(|_| any_cell(rng, grid)).collect();
            let limit = [12.0, f32::INFINITY][rng.usize(0..2)];
            let mut costs = oracle.dijkstra(&sources, true);
            costs.retain(|_, cost| *cost <= f64::from(limit) + 1e-6);
            let field = grid.field(&sources, limit, &rules.moves).unwrap();
            assert_eq!(
                field.status(),
                if costs.is_empty() { Status::BadGoal } else { Status::Complete }
            );
            assert_eq!(field.cells().len(), costs.len());
            for (&cell, &cost) in &costs {
                assert_close(field.cost(cell).unwrap(), cost);
                let onward =
                    field.next(cell).map(|next| oracle.cost(cell, next).unwrap() + costs[&next]);
                assert_close(onward.unwrap_or(0.0) as f32, cost);
            }
            for (&cell, &cost) in costs.iter().step_by(17) {
                let source = sources[field.source_index(cell).unwrap()];
                oracle.check(&field.path_from(cell), [cell, source], cost);
            }
            costs.len()
        })
    });
}

#[test]
fn a_path_is_the_same_on_a_new_thread_in_slices_and_as_corners() {
    for_seeds(150, 3, |_, rng| {
        under_edits(rng, |rng, grid, Rules { moves, .. }| {
            let mut check = |_: &i32| {
                let [from, to] = [(); 2].map(|()| any_cell(rng, grid));
                let path = grid.path(from, to, moves).unwrap();
                let fresh =
                    std::thread::scope(|scope| scope.spawn(|| grid.path(from, to, moves)).join());
                assert_eq!(fresh.unwrap().unwrap(), path);

                let (mut search, mut edited) =
                    (grid.begin_path(from, &[to], moves).unwrap(), grid.clone());
                while search.resume(rng.u64(0..40)) == Status::BudgetSpent {
                    edited.set_blocked(any_cell(rng, grid), true).unwrap();
                    edited.path(to, from, &moves.clone().budget(5)).unwrap();
                }
                assert_eq!(search.path(), &path);

                let turns =
                    path.cells().windows(3).filter(|c| minus(c[1], c[0]) != minus(c[2], c[1]));
                let (first, rest) = path.cells().split_at(path.cells().len().min(1));
                let corners = first.iter().chain(turns.map(|c| &c[1])).chain(rest.last());
                let found = grid.path(from, to, &moves.clone().corners_only()).unwrap();
                assert!(found.cells().iter().eq(corners) && found.cost() == path.cost());
                path.is_complete()
            };
            (0..6).filter(&mut check).count()
        })
    });
}

/// Long walls on a grid of many chunks, so that jumps are long and islands span several levels.
#[test]
fn large_grids_stay_exact_as_long_walls_come_and_go() {
    for_seeds(24, 40, |seed, rng| {
        let size = [[330, 1, 280], [1100, 1, 66], [70, 18, 66], [260, 5, 66]][seed as usize % 4];
        let mut grid = CellGrid::new(size).unwrap();
        let moves = if size[1] == 1 { Moves::eight() } else { Moves::fly() };
        let moves = if rng.u8(0..3) == 0 { moves.cut_corners() } else { moves };
        let mut checked = 0;
        for _ in 0..6 {
            for _ in 0..6 {
                let mut corners = [(); 2].map(|()| any_cell(rng, &grid).to_array());
                let (thin, reach) = (rng.usize(0..3), rng.i32(20..300));
                corners[1] = corners[0];
                for axis in (0..3).filter(|&axis| axis != thin) {
                    corners[0][axis] -= reach;
                    corners[1][axis] += reach;
                }
                grid.fill_box(
                    corners[0],
                    corners[1],
                    (thin != 1 || size[1] > 1) && rng.u8(0..6) > 0,
                )
                .unwrap();
                (0..20).for_each(|_| grid.set_blocked(any_cell(rng, &grid), rng.bool()).unwrap());
            }
            // The other tests hold ranges to the oracle, and ranges use neither jumps nor islands.
            let from = any_cell(rng, &grid);
            let range = grid.range(from, f32::INFINITY, &moves).unwrap();
            for _ in 0..12 {
                let to = any_cell(rng, &grid);
                let path = grid.path(from, to, &moves).unwrap();
                assert_eq!(
                    path.is_complete().then(|| path.cost()),
                    range.cost_to(to),
                    "{from} to {to}"
                );
                assert_eq!(grid.reachable(from, to, &moves), Ok(path.status()));
                checked += usize::from(path.status() != Status::BadStart);
            }
        }
        checked
    });
}
