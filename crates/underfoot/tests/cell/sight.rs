//! Sight against plane geometry.

use std::collections::BTreeSet;

use fastrand::Rng;
use underfoot::Cell;
use underfoot::cell::{Blocker, CellGrid, FieldOfView, Hex, HexStyle};

use crate::for_seeds;

/// A place in sixths of a cell. Hexes are sheared to their axial coordinates, which keeps straight
/// lines straight.
type Point = [i64; 2];
type Segment = [Point; 2];

fn cells(grid: &CellGrid) -> Vec<Cell> {
    let (min, max) = (grid.min(), grid.max());
    let layer = |y| (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| [x, y, z]));
    (min.y..=max.y).flat_map(layer).map(Cell::from).collect()
}

fn centre(cell: Cell) -> Point {
    [cell.x, cell.z].map(|index| 6 * i64::from(index))
}

/// Each neighbour, with the edge that it shares.
fn edges(grid: &CellGrid, cell: Cell) -> Vec<(Cell, Segment)> {
    let (steps, scale) = match grid.hex_style() {
        Some(_) => (Hex::NEIGHBORS.map(|step| [step.q, step.r]).to_vec(), 2),
        None => (vec![[1, 0], [0, 1], [-1, 0], [0, -1]], 3),
    };
    let step = |n: usize| steps[n % steps.len()];
    let corner = |n: usize| {
        [0, 1].map(|axis| centre(cell)[axis] + scale * i64::from(step(n)[axis] + step(n + 1)[axis]))
    };
    let beyond = |[x, z]: [i32; 2]| Cell::new(cell.x + x, cell.y, cell.z + z);
    (0..steps.len()).map(|n| (beyond(step(n + 1)), [corner(n), corner(n + 1)])).collect()
}

fn side([from, to]: Segment, point: Point) -> i64 {
    let cross = (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
    cross.signum()
}

/// Draws the walls and a star of spokes in each opaque cell. Sight is stopped by a stroke that
/// crosses the line, or by strokes that join up along the line and leave it on both sides.
fn sees(grid: &CellGrid, from: Cell, to: Cell) -> bool {
    let line = [centre(from), centre(to)];
    let mut strokes: Vec<Segment> = Vec::new();
    let near = |cell: &Cell| {
        let within = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
        within(cell.x, from.x, to.x) && within(cell.z, from.z, to.z)
    };
    for cell in cells(grid).into_iter().filter(near) {
        for (beyond, edge) in edges(grid, cell) {
            strokes.extend(grid.has_wall(cell, beyond).then_some(edge));
            if grid.is_opaque(cell) && cell != from && cell != to {
                strokes.push([centre(cell), edge[0]]);
                strokes
                    .extend((side(line, edge[0]) == 0 && side(line, edge[1]) == 0).then_some(edge));
            }
        }
    }
    let between = |point: Point| {
        let dot = |axis: usize| (point[axis] - line[0][axis]) * (point[axis] - line[1][axis]);
        side(line, point) == 0 && dot(0) + dot(1) < 0
    };
    let mut touched = [BTreeSet::new(), BTreeSet::new()];
    for &stroke in &strokes {
        let [a, b] = stroke.map(|end| side(line, end));
        if a * b < 0 && side(stroke, line[0]) * side(stroke, line[1]) < 0 {
            return false;
        }
        for (end, other) in [(stroke[0], b), (stroke[1], a)] {
            if between(end) && other != 0 {
                touched[usize::from(other > 0)].insert(end);
            }
        }
    }
    let [mut left, right] = touched;
    strokes.retain(|stroke| stroke.iter().all(|&end| between(end)));
    for _ in 0..strokes.len() {
        let joined = strokes.iter().filter(|stroke| stroke.iter().any(|end| left.contains(end)));
        let ends: Vec<Point> = joined.flatten().copied().collect();
        left.extend(ends);
    }
    left.is_disjoint(&right)
}

fn random_grid(rng: &mut Rng, largest: i32) -> CellGrid {
    let min = Cell::new(rng.i32(-80..80), 0, rng.i32(-9..9));
    let max = Cell::new(min.x + rng.i32(0..largest), 0, min.z + rng.i32(0..largest));
    let mut grid = match rng.bool() {
        true => CellGrid::hexes(min, max, HexStyle::Flat).unwrap(),
        false => CellGrid::between(min, max).unwrap(),
    };
    let [opaque, walls] = [(); 2].map(|()| [0.0, 0.01, 0.05, 0.2][rng.usize(..4)]);
    for cell in cells(&grid) {
        grid.set_blocked(cell, rng.bool()).unwrap();
        grid.set_opaque(cell, rng.f32() < opaque).unwrap();
        for (beyond, _) in edges(&grid, cell) {
            if grid.in_bounds(beyond) && rng.f32() < walls / 2.0 {
                grid.set_wall(cell, beyond, true).unwrap();
            }
        }
    }
    grid
}

#[test]
fn lines_agree_with_geometry_and_name_a_true_blocker() {
    for_seeds(150, 250, |_, rng| {
        let grid = random_grid(rng, 12);
        let all = cells(&grid);
        let mut pick = || all[rng.usize(..all.len())];
        let ends: Vec<_> = (0..300).map(|_| (pick(), pick())).collect();
        let mut batch = vec![true];
        grid.lines_of_sight(&ends, &mut batch).unwrap();
        for (&(from, to), &clear) in ends.iter().zip(&batch) {
            assert_eq!(clear, sees(&grid, from, to), "{from} to {to} on {grid:?}");
            assert_eq!(clear, grid.line_of_sight(to, from).unwrap(), "{to} to {from}");
            match grid.sight_blocker(from, to).unwrap() {
                Some(Blocker::Cell(cell)) => {
                    assert!(grid.is_opaque(cell) && ![from, to].contains(&cell))
                }
                Some(Blocker::Wall(near, far)) => assert!(grid.has_wall(near, far)),
                blocker => assert!(clear && blocker.is_none()),
            }
        }
        batch.len()
    });
}

#[test]
fn views_hold_exactly_the_cells_in_line_of_sight() {
    let mut view = FieldOfView::default();
    for_seeds(300, 300, |_, rng| {
        let (grid, mut seen) = (random_grid(rng, 70), 0);
        let all = cells(&grid);
        for _ in 0..8 {
            let viewer = all[rng.usize(..all.len())];
            let radius = [f32::INFINITY, rng.f32() * 30.0, rng.u8(..14).into()][rng.usize(..3)];
            let distance = |cell: Cell| match grid.hex_style() {
                Some(_) => f64::from(Hex::from(cell).distance(viewer.into())),
                None => f64::from((cell.x - viewer.x).pow(2) + (cell.z - viewer.z).pow(2)).sqrt(),
            };
            let shows = |&cell: &Cell| {
                distance(cell) <= radius.into() && grid.line_of_sight(viewer, cell).unwrap()
            };
            grid.field_of_view_into(viewer, radius, &mut view).unwrap();
            for cell in &all {
                assert_eq!(view.contains(*cell), shows(cell), "{viewer} to {cell} on {grid:?}");
            }
            assert!(view.cells().eq(all.iter().copied().filter(shows)));
            seen += view.len();
        }
        seen
    });
}

#[test]
fn sight_2a_one_pillar_hides_ten_cells() {
    let mut grid = CellGrid::new([9, 1, 9]).unwrap();
    grid.set_blocked([4, 0, 4], true).unwrap();
    let view = grid.field_of_view([2, 0, 4], f32::INFINITY).unwrap();
    let behind =
        |cell: &Cell| cell.x >= 6 && (3..=5).contains(&cell.z) || (cell.x, cell.z) == (5, 4);
    assert!(cells(&grid).iter().all(|cell| view.contains(*cell) != behind(cell)));
    assert_eq!(view.len(), 71);

    let open: Vec<Cell> = cells(&grid).into_iter().filter(|&cell| grid.is_walkable(cell)).collect();
    let views: Vec<_> = open.iter().map(|&cell| grid.field_of_view(cell, 20.0).unwrap()).collect();
    let pairs: Vec<_> = (0..open.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    assert_eq!(pairs.len(), 3160);
    assert!(pairs.iter().all(|&(a, b)| views[a].contains(open[b]) == views[b].contains(open[a])));
}

#[test]
fn sight_2b_hexes_see_along_an_edge_until_it_is_sealed() {
    let mut grid = CellGrid::hexagon(3, HexStyle::Pointy).unwrap();
    let sees = |grid: &CellGrid, far: Hex| {
        let ends = [(Hex::default(), far), (far, Hex::default())];
        ends.map(|(from, to)| grid.field_of_view(from, 5.0).unwrap().contains(to))
    };
    grid.set_blocked(Hex::new(1, 0), true).unwrap();
    assert_eq!((sees(&grid, Hex::new(2, 0)), sees(&grid, Hex::new(1, 1))), ([false; 2], [true; 2]));
    grid.set_blocked(Hex::new(0, 1), true).unwrap();
    assert_eq!(sees(&grid, Hex::new(1, 1)), [false; 2]);
}

#[test]
fn body_2_corners_that_touch_hide() {
    let mut grid = CellGrid::new([6, 1, 6]).unwrap();
    grid.fill_box([0, 0, 3], [2, 0, 5], true).unwrap();
    assert!(grid.line_of_sight([1, 0, 1], [4, 0, 4]).unwrap());
    grid.fill_box([3, 0, 0], [5, 0, 2], true).unwrap();
    assert!(!grid.line_of_sight([1, 0, 1], [4, 0, 4]).unwrap());
}

#[test]
fn views_add_up_and_subtract_like_sets() {
    let grid = CellGrid::between([-70, 0, -5], [70, 1, 20]).unwrap();
    let set = |view: &FieldOfView| view.cells().collect::<BTreeSet<_>>();
    let first = grid.field_of_view([-3, 0, 2], 9.0).unwrap();
    for viewer in [[4, 0, 5], [66, 0, 0], [-3, 1, 2], [-3, 0, 2]] {
        let second = grid.field_of_view(viewer, 12.5).unwrap();
        let [mut either, mut only, mut both] = [(); 3].map(|()| first.clone());
        either.union_with(&second);
        only.difference_with(&second);
        both.intersect_with(&second);
        let (a, b) = (set(&first), set(&second));
        assert_eq!((set(&either), set(&only), set(&both)), (&a | &b, &a - &b, &a & &b));
        assert!(a.union(&b).all(|&cell| either.contains(cell)));
        assert_eq!(only.is_empty(), a.is_subset(&b));
    }
}

#[test]
fn bad_viewers_and_radii_are_refused() {
    let grid = CellGrid::new([4, 1, 4]).unwrap();
    assert!(grid.line_of_sight([0, 0, 0], [4, 0, 0]).unwrap_err().to_string().contains("outside"));
    assert!(grid.field_of_view([i32::MIN, 0, 0], 3.0).is_err());
    assert!([f32::NAN, -1.0].iter().all(|&radius| grid.field_of_view([0; 3], radius).is_err()));
    let (mut visible, inside) = (vec![false], Cell::default());
    let error = grid.lines_of_sight(&[(inside, inside), (inside, [0, 1, 0].into())], &mut visible);
    assert!(error.unwrap_err().to_string().starts_with("pair 1") && visible == [false]);
}

#[test]
fn lines_between_layers_agree_with_the_same_voxels() {
    use underfoot::voxel::{BlockType, VoxelGrid};
    use underfoot::{Space, World};

    for_seeds(20, 300, |_, rng| {
        let mut grid = CellGrid::between([-3, -2, -3], [3, 2, 3]).unwrap();
        let mut voxels = VoxelGrid::unbounded(1.0).unwrap();
        let (stone, share) = (voxels.add_block(BlockType::new("stone")).unwrap(), rng.f32() / 2.0);
        let (solid, open): (Vec<_>, Vec<_>) = cells(&grid).iter().partition(|_| rng.f32() < share);
        for cell in solid {
            grid.set_blocked(cell, true).unwrap();
            voxels.set(cell, stone).unwrap();
        }
        let world = World::builder().voxels(voxels).build().unwrap();
        for _ in 0..400 {
            let [from, to]: [Cell; 2] = [(); 2].map(|()| open[rng.usize(..open.len())]);
            let exact = world.line_of_sight(grid.cell_center(from), grid.cell_center(to)).unwrap();
            assert_eq!(grid.line_of_sight(from, to).unwrap(), exact, "{from} to {to}");
        }
        400
    });
}
