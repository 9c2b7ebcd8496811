//! Short: paths are as near the shortest as was asked for.

use underfoot::prop::Prop;
use underfoot::{Aabb, Body, Effort, Goal, Space, Status, Vec3, Walk, World, WorldBuilder};

use crate::oracle::patches::Patches;
use crate::seeds::for_seeds_and;
use crate::worlds::{Level, PERSON, stances};
use crate::{for_seeds, plan_length};

fn assert_mean_excess(excesses: &[f64], most: f64) {
    let mean = excesses.iter().sum::<f64>() / excesses.len().max(1) as f64;
    println!("{} paths are {:.2}% over on average", excesses.len(), 100.0 * mean);
    assert!(mean <= most);
}

#[test]
fn lengths_keep_their_bounds_against_a_visibility_graph() {
    let mut excesses = Vec::new();
    for_seeds(40, 3, |seed, rng| {
        let mut level = Level::any(seed, rng);
        level.cell = level.cell.max(0.25);
        let (world, body) = (level.build(), level.body(rng));
        let patches = Patches::of(&world.survey(&body, Effort::new()).unwrap());
        let mut points = stances(&world, &body, rng, 40);
        points.retain(|&point| patches.site(point).is_some());
        let (walk, before) = (Walk::new(&body), excesses.len());
        for &[from, to] in points.as_chunks().0.iter().take(10) {
            let paths = [walk.clone().exact(), walk.clone().near_exact(), walk.clone()]
                .map(|walk| world.path(from, to, &walk).unwrap());
            let case = format!("{body:?} from {from} to {to}");
            assert!(paths.iter().all(|path| path.status() == paths[0].status()), "{case}");
            let [start, end] = [from, to].map(|point| patches.site(point).unwrap());
            if !paths[0].is_complete() {
                assert_eq!(patches.cheapest(start, end, 1e9), None, "{case}");
                continue;
            }
            let [exact, near, fast] = paths.each_ref().map(|path| plan_length(path.points()));
            let shortest = patches.shortest(start, end, exact + 0.01).expect(&case);
            let rounding = f64::from(world.cell()) / 128.0;
            assert!((exact - shortest).abs() <= rounding, "{case}: {exact}, not {shortest}");
            assert!(near <= 1.05 * shortest + rounding, "{case}: {near}, not {shortest}");
            assert!(near.min(fast) >= shortest - rounding, "{case}: {near} and {fast}");
            if world.straight_walk(from, to, &body).unwrap() == Status::Complete {
                assert!(paths.iter().all(|path| path.points().len() == 2), "{case}");
            } else {
                assert!(paths[0].points().len() > 2, "{case} is a straight walk");
            }
            excesses.push((fast + 1e-9) / (shortest + 1e-9) - 1.0);
        }
        excesses.len() - before
    });
    assert_mean_excess(&excesses, 0.01);
}

/// Corners of tiles are corners of regions too, but no reason to turn.
#[test]
fn a_path_turns_sharply_only_beside_a_wall() {
    for_seeds(12, 20, |seed, rng| {
        let mut walls = vec![Aabb::new([0., 0., 0.], [0.5, 3., 7.])];
        for _ in 0..seed % 6 {
            let [x, z] = [rng.i32(-18..18), rng.i32(0..18)].map(|at| at as f32);
            let [wide, deep] = [(); 2].map(|()| rng.i32(1..12) as f32 / 2.0);
            walls.push(Aabb::new([x, 0., z], [x + wide, 3., z + deep]));
        }
        let floor = Aabb::new([-20., -1., 0.], [20., 0., 20.]);
        let boxes = walls.iter().chain([&floor]).map(|&bounds| Prop::cuboid(bounds));
        let world = boxes.fold(World::builder(), WorldBuilder::prop).build().unwrap();
        let body = Body::new(0.4, 1.8);
        let mut points = vec![Vec3::new(-5., 0., 2.), Vec3::new(5., 0., 2.)];
        points.extend(stances(&world, &body, rng, 400).into_iter().filter(|at| at.y == 0.0));
        let mut corners = 0;
        for &[from, to] in points.as_chunks().0 {
            let path = world.path(from, to, &body).unwrap();
            for turn in path.points().windows(3) {
                let toward = |at: Vec3| (at - turn[1]) * (1.0 / at.distance(turn[1]));
                let inward = toward(turn[0]) + toward(turn[2]);
                if inward.length() < 2.0 * 9.5_f32.to_radians().sin() {
                    continue;
                }
                let is_inside_the_turn = |wall: &Aabb| {
                    let x = turn[1].x.clamp(wall.min.x, wall.max.x) - turn[1].x;
                    let z = turn[1].z.clamp(wall.min.z, wall.max.z) - turn[1].z;
                    x.hypot(z) < 0.55 && x * inward.x + z * inward.z > 0.0
                };
                assert!(
                    walls.iter().any(is_inside_the_turn),
                    "{from} to {to} turns at {}",
                    turn[1]
                );
                corners += 1;
            }
        }
        corners
    });
}

#[test]
fn weighted_paths_average_within_three_percent_of_a_dense_search() {
    let mut excesses = Vec::new();
    for_seeds(30, 4, |_, rng| {
        let world = Level::yard(rng).painted(rng).build();
        let patches = Patches::of(&world.survey(&PERSON, Effort::new()).unwrap());
        let before = excesses.len();
        for &[from, to] in stances(&world, &PERSON, rng, 20).as_chunks().0 {
            let path = world.path(from, to, &PERSON).unwrap();
            let Some((start, end)) = patches.site(from).zip(patches.site(to)) else { continue };
            let dense = patches.cheapest(start, end, 0.15);
            assert_eq!(dense.is_some(), path.is_complete(), "{from} to {to}");
            if let Some(dense) = dense.filter(|&dense| dense > 1.0) {
                let over = |dense: f64| f64::from(path.cost()) / dense - 1.0;
                // Beside the border of very dear ground, half the spacing costs more than 5%.
                let denser = || patches.cheapest(start, end, 0.02).unwrap();
                let excess = if over(dense) > -0.05 { over(dense) } else { over(denser()) };
                assert!(excess > -0.05, "{from} to {to} claims {} for {dense}", path.cost());
                excesses.push(excess);
            }
        }
        excesses.len() - before
    });
    assert_mean_excess(&excesses, 0.03);
}

#[test]
fn the_nearest_of_several_goals_agrees_with_single_paths() {
    for_seeds_and(40, &[86], 2, |seed, rng| {
        let level = Level::any(seed, rng);
        let (world, body) = (level.build(), level.body(rng));
        let (points, walk) = (stances(&world, &body, rng, 30), Walk::new(&body).exact());
        let length = |from: Vec3, goal: Goal| {
            let path = world.path(from, goal, &walk).unwrap();
            path.goal_index().map(|index| (index, plan_length(path.points())))
        };
        let (starts, goals) = points.split_at(points.len() / 7);
        for &from in starts {
            let goals = &goals[..rng.usize(1..=goals.len())];
            let singles: Vec<_> =
                goals.iter().map(|&to| length(from, to.into()).map(|found| found.1)).collect();
            let least = singles.iter().flatten().copied().reduce(f64::min);
            let found = length(from, Goal::nearest_of(goals));
            let fast = world.path(from, Goal::nearest_of(goals), &body).unwrap();
            assert_eq!([found.is_some(), fast.is_complete()], [least.is_some(); 2]);
            if let Some(((index, length), least)) = found.zip(least) {
                let errors = [length, singles[index].unwrap()].map(|it| (it - least).abs());
                assert!(errors[0].max(errors[1]) < 0.01, "from {from}: {length}, not {least}");
                let last = fast.points()[fast.points().len() - 1];
                assert!(last.distance(goals[fast.goal_index().unwrap()]) < 0.01);
            }
        }
        starts.len()
    });
}
