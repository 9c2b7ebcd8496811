//! Routes long enough to go by way of blocks, against the exact search, which never does.

use fastrand::Rng;
use underfoot::cell::CellGrid;
use underfoot::{Area, Body, Link, Path, Space, Status, Vec3, Walk, World};

use crate::for_each_seed;

const SIDE: i32 = 400;

fn builder(cells: CellGrid) -> underfoot::WorldBuilder {
    World::builder().cells(cells).tile_cells(8)
}

/// Short walls all over, and a few long ones.
fn town(random: &mut Rng) -> CellGrid {
    let mut cells = CellGrid::new([SIDE, 1, SIDE]).unwrap();
    for wall in 0..3000 {
        let ([x, z], length) =
            ([(); 2].map(|()| random.i32(0..SIDE)), random.i32(1..if wall < 30 { 150 } else { 9 }));
        cells
            .fill_box(
                [x, 0, z],
                if random.bool() { [x + length, 0, z] } else { [x, 0, z + length] },
                true,
            )
            .unwrap();
    }
    cells
}

fn far_ends(random: &mut Rng) -> [Vec3; 2] {
    let mut ends =
        [0.0, 340.0].map(|x| Vec3::new(x + 60.0 * random.f32(), 0.0, 400.0 * random.f32()));
    random.shuffle(&mut ends);
    ends
}

fn outcome(path: &Path) -> (Status, &[Vec3], u64) {
    (path.status(), path.points(), if path.is_complete() { path.steps() } else { 0 })
}

#[test]
fn they_are_short_and_take_few_steps() {
    let (mut lengths, mut steps) = ([0.0; 2], [0; 2]);
    for_each_seed(3, |seed, random| {
        let mut world = builder(town(random)).build().unwrap();
        let body = if seed == 1 { Body::default() } else { world.default_body() };
        if seed == 2 {
            // A wall that only links cross.
            let ladder = |z: f32| Link::two_way([199.5, 0., z], [201.5, 0., z]);
            world
                .edit(|edit| {
                    edit.cells()?.fill_box([195, 0, 0], [205, 0, SIDE], false)?;
                    edit.cells()?.fill_box([200, 0, 0], [200, 0, SIDE], true)?;
                    [50.5, 200.5, 350.5]
                        .into_iter()
                        .try_for_each(|z| edit.add_link(ladder(z)).map(drop))
                })
                .unwrap();
        }
        for [from, to] in (0..25).map(|_| far_ends(random)) {
            let paths = [Walk::new(&body), Walk::new(&body).exact()]
                .map(|walk| world.path(from, to, &walk).unwrap());
            assert_eq!(paths[0].status(), paths[1].status(), "seed {seed}: {from} to {to}");
            assert!(
                !paths[0].is_complete() || world.is_valid(&paths[0]),
                "seed {seed}: {from} to {to}"
            );
            assert!(paths[0].cost() <= 1.08 * paths[1].cost(), "seed {seed}: {from} to {to}");
            lengths = [0, 1].map(|kind| lengths[kind] + paths[kind].cost());
            steps = [0, 1].map(|kind| steps[kind] + paths[kind].steps());
        }
    });
    assert!(lengths[0] <= 1.01 * lengths[1] && 2 * steps[0] < steps[1], "{lengths:?} {steps:?}");
}

#[test]
fn they_stay_true_under_edits_whatever_is_cached() {
    const MUD: Area = Area::new(1);
    for_each_seed(1, |seed, random| {
        let mut world = builder(town(random)).build().unwrap();
        let body = world.default_body();
        world.edit(|edit| edit.paint_column_area([150., 100.], [250., 300.], MUD)).unwrap();
        world.prepare(&body).unwrap();
        let walks =
            [Walk::new(&body), Walk::new(&body).cost(MUD, 3.0), Walk::new(&body).forbid(MUD)];
        for (round, walk) in walks.iter().cycle().take(9).enumerate() {
            let [from, to] = far_ends(random);
            let before = world.path(from, to, walk).unwrap();
            // A wall across the way that it took.
            if let Some(middle) = before.points().get(before.points().len() / 2) {
                let [x, z] = [middle.x as i32, middle.z as i32];
                world
                    .edit(|edit| edit.cells()?.fill_box([x, 0, z - 40], [x, 0, z + 40], true))
                    .unwrap();
            }
            let fresh = World::from_bytes(&world.to_bytes()).unwrap();
            let mut search = fresh.begin_path(from, to, walk).unwrap();
            while search.resume(77) == Status::BudgetSpent {}
            assert_eq!(
                outcome(&world.path(from, to, walk).unwrap()),
                outcome(search.path()),
                "seed {seed}, round {round}"
            );
        }
    });
}
