use std::collections::BTreeSet;

use fastrand::Rng;
use underfoot::cell::CellGrid;
use underfoot::geodata::{Exits, GridCell, HeightGrid, Layer, LayeredGrid};
use underfoot::prop::Prop;
use underfoot::{Aabb, Body, Ray, Refusal, Space, Status, Vec3, Walk, World};

use crate::for_each_seed;
use crate::maze::{Maze, SIDE, check_paths};

pub const STEP: f32 = 0.6;

/// The layers of each cell, row by row, or `None` for a wall.
pub struct Stacks {
    pub side: u32,
    pub cells: Vec<Option<Vec<f32>>>,
}

impl Stacks {
    pub fn new(random: &mut Rng, side: u32) -> Self {
        let mut cell = || match random.u8(0..20) {
            0 | 1 => None,
            2 => Some(Vec::new()),
            kind => Some(
                [0.0, 4.0][..if kind < 12 { 1 } else { 2 }]
                    .iter()
                    .map(|base| base + 0.25 * f32::from(random.u8(0..4)))
                    .collect(),
            ),
        };
        Self { side, cells: (0..side * side).map(|_| cell()).collect() }
    }

    /// The cells from `min` on, as a grid of their own in the same place.
    pub fn part(&self, min: [u32; 2], size: [u32; 2]) -> LayeredGrid {
        let mut grid =
            LayeredGrid::builder([min[0] as f32, 0.0, min[1] as f32], 1.0, size[0], size[1])
                .unwrap();
        grid.set_max_step(STEP);
        for (x, z) in (0..size[0]).flat_map(|x| (0..size[1]).map(move |z| (x, z))) {
            match &self.cells[((z + min[1]) * self.side + x + min[0]) as usize] {
                Some(layers) => {
                    layers.iter().rev().for_each(|&y| _ = grid.add_layer(x, z, y).unwrap())
                }
                None => _ = grid.set_wall(x, z).unwrap(),
            }
        }
        grid.build().unwrap()
    }

    pub fn grid(&self) -> LayeredGrid {
        self.part([0; 2], [self.side; 2])
    }

    fn at(&self, x: i32, z: i32) -> Option<&[f32]> {
        let inside = (0..self.side as i32).contains(&x.min(z)) && x.max(z) < self.side as i32;
        if inside { self.cells[(z * self.side as i32 + x) as usize].as_deref() } else { Some(&[]) }
    }

    pub fn random_point(&self, random: &mut Rng) -> Vec3 {
        loop {
            let [x, z] =
                [(); 2].map(|()| random.u32(0..self.side) as f32 + 0.05 + 0.9 * random.f32());
            if let Some(&y) = self.at(x as i32, z as i32).and_then(|layers| random.choice(layers)) {
                return Vec3::new(x, y, z);
            }
        }
    }

    fn flood(&self, from: Vec3) -> BTreeSet<(i32, i32, u32)> {
        let mut pending = vec![(from.x as i32, from.z as i32, from.y.to_bits())];
        let mut reached = BTreeSet::from_iter(pending.clone());
        while let Some((x, z, y)) = pending.pop() {
            for (x, z) in [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)] {
                let near = self
                    .at(x, z)
                    .unwrap_or(&[])
                    .iter()
                    .filter(|&&next| (next - f32::from_bits(y)).abs() <= STEP);
                pending.extend(
                    near.map(|next| (x, z, next.to_bits())).filter(|&node| reached.insert(node)),
                );
            }
        }
        reached
    }

    /// How far along a segment, in tiny steps, it is first in a wall or through a floor, or with
    /// `ledges` under a cell's lowest floor after being over the last one's.
    fn march(&self, from: Vec3, to: Vec3, ledges: bool) -> Option<f32> {
        const STEPS: u16 = 20_000;
        let at = |step: u16| from + (to - from) * (f32::from(step) / f32::from(STEPS));
        let layers = |at: Vec3| self.at(at.x.floor() as i32, at.z.floor() as i32);
        let stop = (1..=STEPS).find(|&step| {
            let (last, now) = (at(step - 1), at(step));
            let lowest =
                |at: Vec3| layers(at).and_then(|layers| layers.first().map(|floor| at.y < *floor));
            layers(now).is_none_or(|layers| {
                layers.iter().any(|&floor| (last.y < floor) != (now.y < floor))
            }) || (ledges && (lowest(last), lowest(now)) == (Some(false), Some(true)))
        });
        stop.map(|step| at(step).distance(from))
    }
}

#[test]
fn layers_join_within_a_step() {
    let mut joined = 0;
    for_each_seed(20, |seed, random| {
        let stacks = Stacks::new(random, 70);
        let (grid, from) = (stacks.grid(), stacks.random_point(random));
        let (body, reached) = (grid.default_body(), stacks.flood(from));
        for to in (0..40).map(|_| stacks.random_point(random)) {
            let expected = reached.contains(&(to.x as i32, to.z as i32, to.y.to_bits()));
            assert_eq!(
                grid.path(from, to, &body).unwrap().is_complete(),
                expected,
                "seed {seed}: {from} to {to}"
            );
            assert_eq!(
                grid.walkable(Vec3 { y: to.y + 1.5, ..to }, &body),
                Ok(true),
                "seed {seed}: {to}"
            );
            joined += usize::from(expected);
        }
    });
    assert!(joined > 200);
}

#[test]
fn sight_and_rays_agree_with_a_march() {
    let (mut lines, mut disputed) = (0, 0);
    for_each_seed(10, |seed, random| {
        let stacks = Stacks::new(random, 8);
        let grid = stacks.grid();
        for _ in 0..150 {
            let [from, to] = [(); 2]
                .map(|()| stacks.random_point(random) + Vec3::new(0.0, 0.01 + random.f32(), 0.0));
            let (visible, hit) = (
                grid.line_of_sight(from, to).unwrap(),
                grid.raycast(Ray::between(from, to)).unwrap(),
            );
            assert_eq!(grid.line_of_sight(to, from), Ok(visible));
            assert!(
                hit.is_none_or(|hit| !visible || hit.normal().y == 0.0),
                "seed {seed}: {from} to {to}"
            );
            let distances = [hit.map(|hit| hit.distance()), stacks.march(from, to, true)]
                .map(|it| it.unwrap_or(99.0));
            // A march misses the odd clipped corner, and takes the side of an upper floor for its face.
            disputed += usize::from(
                visible != stacks.march(from, to, false).is_none()
                    || (distances[0] - distances[1]).abs() > 2e-3,
            );
            lines += 1;
        }
    });
    assert!(200 * disputed <= lines, "{disputed} of {lines}");
}

#[test]
fn exact_paths_are_the_shortest_on_each_kind() {
    for_each_seed(30, |seed, random| {
        let (maze, side) = (Maze::new(random, 0.0), SIDE as u32);
        let mut plain = HeightGrid::builder([0.0; 3], 2.0, side, side).unwrap();
        let mut layered = LayeredGrid::builder([0.0; 3], 2.0, side, side).unwrap();
        let mut cells = CellGrid::new([side as i32, 1, side as i32])
            .unwrap()
            .placed([0.0; 3], [2.0; 3])
            .unwrap();
        for (x, z) in (0..side).flat_map(|x| (0..side).map(move |z| (x, z))) {
            layered.add_layer(x, z, 5.0).unwrap();
            if maze.open[z as usize][x as usize] {
                plain.set(x, z, GridCell::walkable(0.0)).unwrap();
                layered.add_layer(x, z, 0.0).unwrap();
            } else {
                cells.set_blocked([x as i32, 0, z as i32], true).unwrap();
            }
        }
        // A point keeps 1/512 of a cell from each corner.
        let (within, case) = (0.06, format!("seed {seed}"));
        check_paths(&maze, &plain.build().unwrap(), random, within, &case);
        check_paths(&maze, &layered.build().unwrap(), random, within, &case);
        check_paths(
            &maze,
            &World::builder().cells(cells).cell(0.25).build().unwrap(),
            random,
            within / 8.0,
            &case,
        );
    });
}

fn field(cell: impl FnMut(u32, u32) -> GridCell) -> HeightGrid {
    let mut grid = HeightGrid::builder([0.0; 3], 1.0, 10, 10).unwrap();
    grid.fill(cell).unwrap();
    grid.build().unwrap()
}

#[test]
fn a_plain_grid_ignores_y_and_hills_hide_on_request() {
    let grid = field(|x, _| GridCell::walkable(if x == 5 { 3.0 } else { 0.0 }));
    let (body, from, to) = (grid.default_body(), Vec3::new(1.5, 1., 1.5), Vec3::new(8.5, 1., 1.5));
    assert_eq!(grid.walkable([1.5, 1e6, 1.5], &body), Ok(true));
    assert_eq!(grid.path([1.5, -99., 1.5], [3.5, 99., 1.5], &body).unwrap().length(), 2.0);
    assert_eq!(grid.reachable(from, to, &body), Ok(Status::Unreachable));
    assert_eq!(grid.reachable(from, to, &body.step(3.0)), Ok(Status::Complete));
    assert_eq!(grid.line_of_sight(from, to), Ok(true));
    let hit = grid.raycast(Ray::new(from, to - from)).unwrap().unwrap();
    assert_eq!(
        (hit.distance(), hit.normal(), hit.cell()),
        (3.5, Vec3::new(-1., 0., 0.), Some([5, 0, 1].into()))
    );
    assert_eq!(grid.raycast(Ray::new([50., 1., 1.], [0., -1., 0.])), Ok(None));
    let hilly = grid.with_terrain_hiding(true);
    assert_eq!(
        [1., 3.].map(|y| hilly.line_of_sight(Vec3 { y, ..from }, Vec3 { y, ..to }).unwrap()),
        [false, true]
    );
}

#[test]
fn walls_that_touch_seal_and_grazing_is_clear() {
    let grid = field(|x, z| if x + z == 9 { GridCell::BLOCKED } else { GridCell::walkable(0.0) });
    let sees = |from: [f32; 2], to: [f32; 2]| {
        grid.line_of_sight([from[0], 1., from[1]], [to[0], 1., to[1]]).unwrap()
    };
    assert_eq!(
        grid.reachable([4.5, 0., 4.5], [5.5, 0., 5.5], &grid.default_body()),
        Ok(Status::Unreachable)
    );
    assert!(
        !sees([4.5, 4.5], [5.5, 5.5]) && !sees([5., 2.], [5., 8.]) && !sees([2., 5.], [8., 5.])
    );
    assert!(sees([0., 9.], [9., 0.]) && sees([5., 2.], [5., 5.]) && sees([1., 1.], [5., 4.5]));
    assert_eq!(grid.why_not([4.5, 0., 5.5], &grid.default_body()), Ok(Some(Refusal::InsideSolid)));
}

#[test]
fn closed_exits_are_walls_of_no_thickness() {
    let mut grid = LayeredGrid::builder([0.0; 3], 1.0, 8, 8).unwrap();
    for (x, z) in (0..8).flat_map(|x| (0..8).map(move |z| (x, z))) {
        let closed =
            [(3, Exits::POS_X), (4, Exits::NEG_X)].into_iter().find(|&(at, _)| at == x && z < 6);
        grid.add_layer(
            x,
            z,
            Layer::new(0.0).with_exits(Exits::ALL.without(closed.map_or(Exits::NONE, |it| it.1))),
        )
        .unwrap();
        grid.add_layer(x, z, 4.0).unwrap();
    }
    let grid = grid.build().unwrap();
    let length = |y: f32, body: &Body| {
        grid.path([1., y, 2.], [7., y, 2.], &Walk::new(body).exact()).unwrap().length()
    };
    assert!((length(0.0, &grid.default_body()) - 10.0).abs() < 0.01);
    assert!(length(0.0, &Body::default()) > 10.5 && length(4.0, &Body::default()) == 6.0);
    assert_eq!(grid.walkable([3.9, 0., 2.], &Body::default()), Ok(false));
}

#[test]
fn props_block_a_grid_and_bridge_its_gaps() {
    let grid = field(|x, _| if x == 5 { GridCell::EMPTY } else { GridCell::walkable(0.0) });
    let mut world = World::builder().geodata(grid).build().unwrap();
    let (body, from, to) = (world.default_body(), Vec3::new(1., 0., 2.5), Vec3::new(9., 0., 2.5));
    assert_eq!(world.reachable(from, to, &body), Ok(Status::Unreachable));
    world.edit(|edit| edit.add(Prop::cuboid(Aabb::new([4., 0., 2.], [7., 0.25, 3.])))).unwrap();
    let path = world.path(from, to, &body).unwrap();
    assert!(path.length() == 8.0 && world.walkable([5.5, 0.25, 2.5], &body).unwrap());
    let changes = world
        .edit(|edit| edit.add(Prop::cuboid(Aabb::new([5.4, 0., 0.], [5.6, 3., 10.]))))
        .unwrap();
    assert!(changes.affects(&path) && !world.line_of_sight([1., 1., 2.5], [9., 1., 2.5]).unwrap());
    assert_eq!(world.reachable(from, to, &body), Ok(Status::Unreachable));
}

#[test]
fn an_edited_cell_grid_answers_as_a_fresh_one() {
    for_each_seed(12, |seed, random| {
        let mut world = World::builder()
            .cells(CellGrid::between([-20, 0, -20], [20, 0, 20]).unwrap())
            .tile_cells(8)
            .build()
            .unwrap();
        let body = if seed % 3 == 0 { Body::default() } else { world.default_body() };
        if seed % 2 == 0 {
            world.prepare(&body).unwrap();
        }
        for round in 0..40 {
            let [x, z] = [(); 2].map(|()| random.i32(-20..20));
            let (far, kind) = ([x + random.i32(0..9), z + random.i32(0..9)], random.u8(0..6));
            let change = |cells: &mut CellGrid| match kind {
                0 => cells.fill_cost([x, z], far, 3.0),
                1 | 2 => (z..far[1].min(20))
                    .try_for_each(|z| cells.set_wall([x, 0, z], [x + 1, 0, z], true)),
                _ => cells.fill_box([x, 0, z], [far[0], 0, far[1]], kind < 5),
            };
            world.edit(|edit| change(edit.cells()?)).unwrap();
            let fresh = World::builder()
                .cells(world.cells().unwrap().clone())
                .tile_cells(8)
                .build()
                .unwrap();
            let ends = [(); 2]
                .map(|()| Vec3::new(random.f32() * 41.0 - 20.0, 0.0, random.f32() * 41.0 - 20.0));
            let [kept, new] =
                [&world, &fresh].map(|world| world.path(ends[0], ends[1], &body).unwrap());
            assert_eq!(
                (kept.status(), kept.points(), kept.cost()),
                (new.status(), new.points(), new.cost()),
                "seed {seed}, round {round}"
            );
            let cells = ends.map(|end| world.cells().unwrap().cell_at(end).unwrap());
            let by_cells = world
                .cells()
                .unwrap()
                .path(cells[0], cells[1], &underfoot::cell::Moves::four())
                .unwrap();
            if body.radius() == 0.0
                && cells.iter().all(|&cell| world.cells().unwrap().is_walkable(cell))
            {
                assert_eq!(kept.status(), by_cells.status(), "seed {seed}, round {round}");
            }
        }
    });
}
