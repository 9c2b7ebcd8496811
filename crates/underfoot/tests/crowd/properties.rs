//! Crowds on generated ground.

use fastrand::Rng;
use underfoot::crowd::{AgentId, State};
use underfoot::{Effort, Space, Status, Vec3};

use crate::grounds::Ground;
use crate::seeds::{for_seeds, for_seeds_and};
use crate::worlds::{between, block};
use crate::{Run, TICK, plan_distance, room};

/// Up to `count` agents of each body, apart from each other, with goals that are apart too.
fn populate(seed: u64, count: usize) -> (Run, Vec<(AgentId, Vec3)>) {
    let rng = &mut Rng::with_seed(seed);
    let ground = Ground::any(seed, rng);
    let (mut run, mut goals) = (Run::new(ground.world.fork()), Vec::<(AgentId, Vec3)>::new());
    for (body, radius) in &ground.bodies {
        let places = ground.stances(body, rng, 2 * count);
        for &[from, to] in places.as_chunks().0 {
            let clear = run.agents.iter().zip(&goals).all(|(&(id, _, theirs), &(_, goal))| {
                plan_distance(from, run.at(id)).min(plan_distance(to, goal))
                    > radius + theirs + 0.02
            });
            if clear {
                let id = run.add(from, body, *radius, between(rng, 1.0, 3.0));
                run.crowd.set_goal(id, to).unwrap();
                goals.push((id, to));
            }
        }
    }
    (run, goals)
}

#[test]
fn everyone_stands_apart_at_every_step_and_nearly_all_arrive() {
    let (mut able, mut arrived) = (0, 0);
    for_seeds_and(48, &[92, 104], 8, |seed, _| {
        let (mut run, goals) = populate(seed, 12);
        let reaches = |(&(id, body, _), &(_, goal)): (&(AgentId, _, f32), &(AgentId, Vec3))| {
            let body: underfoot::Body = body;
            run.world.reachable(run.at(id), goal, &body).unwrap()
        };
        let verdicts: Vec<_> = run.agents.iter().zip(&goals).map(reaches).collect();
        run.wait(40.0);
        for (&(id, _), verdict) in goals.iter().zip(verdicts) {
            let news = run.news_of(id);
            if verdict == Status::Complete {
                let held = |&(_, status): &(State, Status)| status == Status::Blocked;
                assert!(news.iter().all(|it| it.0 == State::Arrived || held(it)), "{news:?}");
                able += 1;
                arrived += usize::from(news.iter().any(|it| it.0 == State::Arrived));
            } else {
                assert_eq!(news, [(State::Blocked, verdict)]);
            }
        }
        goals.len()
    });
    println!("{arrived} of {able} arrived");
    // The rest are kept out of nooks by others, who have nowhere to step aside to.
    assert!(100 * arrived >= 98 * able, "{arrived} of {able} arrived");
}

#[test]
fn an_agent_alone_arrives_as_soon_as_its_path_allows() {
    for_seeds_and(48, &[132, 146], 3, |seed, rng| {
        let ground = Ground::any(seed, rng);
        let mut checked = 0;
        for (body, radius) in &ground.bodies {
            for &[from, to] in ground.stances(body, rng, 12).as_chunks().0 {
                let path = ground.world.path(from, to, body).unwrap();
                if path.is_complete() {
                    let mut run = Run::new(ground.world.fork());
                    let id = run.add(from, body, *radius, 2.0);
                    run.crowd.set_goal(id, to).unwrap();
                    run.finish(path.length() / 2.0 + TICK * (3 + path.points().len()) as f32);
                    assert!(plan_distance(run.at(id), to) < 0.02 + 0.1 * radius);
                    checked += 1;
                }
            }
        }
        checked
    });
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let pools = [2, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let pools = pools.map(Result::unwrap);
    for_seeds(8, 20, |seed, rng| {
        let mut runs = [0; 3].map(|_| populate(seed, 400).0);
        for step in 0..120 {
            let [x, z] = [0; 2].map(|_| between(rng, -6.0, 12.0));
            for (run, pool) in runs.iter_mut().zip([None, Some(&pools[0]), Some(&pools[1])]) {
                if step % 25 == 24 {
                    let post = block([x, 0.0, z], [x + 1.0, 3.0, z + 1.0]);
                    run.world.edit(|edit| edit.add(post)).unwrap();
                }
                let Run { crowd, world, .. } = run;
                match pool {
                    None => crowd.step(world, TICK),
                    Some(pool) => {
                        pool.install(|| crowd.step_with(world, TICK, Effort::new().parallel()))
                    }
                }
                .unwrap();
            }
            for run in &runs[1..] {
                assert_eq!(run.crowd.positions(), runs[0].crowd.positions(), "step {step}");
                assert_eq!(run.crowd.events(), runs[0].crowd.events());
            }
        }
        runs[0].crowd.len()
    });
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut run =
        Run::new(room(30.0, 30.0, &[[[14.0, 0.0, 6.0], [16.0, 3.0, 24.0]]]).build().unwrap());
    let ends = |place: usize| [2.0, 28.0].map(|x| [x, 0.0, 1.0 + 0.7 * place as f32]);
    let ids: Vec<_> = (0..40).map(|it| run.send(ends(it)[it % 2], ends(it)[1 - it % 2])).collect();
    let mut lap = |turn: usize| {
        for (place, &id) in ids.iter().enumerate() {
            run.crowd.set_goal(id, ends(place)[(place + turn) % 2]).unwrap();
        }
        (0..700).for_each(|_| run.crowd.step(&run.world, TICK).unwrap());
    };
    (1..7).for_each(&mut lap);
    assert_eq!(allocation_counter::measure(|| lap(7)).count_total, 0);
}

#[test]
fn moves_in_one_call_equal_those_made_one_by_one() {
    for_seeds(16, 300, |seed, rng| {
        let (ground, mut moves) = (Ground::any(seed, rng), Vec::new());
        let (world, body) = (&ground.world, ground.bodies[0].0);
        let mut places = ground.stances(&body, rng, 600);
        places.push(Vec3::new(1e9, 0.0, -3.0));
        let ends: Vec<_> = places.iter().copied().zip(places.iter().rev().copied()).collect();
        let effort = if rng.bool() { Effort::new().parallel() } else { Effort::new() };
        world.moves_along_ground(&ends, &body, &mut moves, effort).unwrap();
        let single =
            ends.iter().map(|&(from, to)| world.move_along_ground(from, to, &body).unwrap());
        assert_eq!(moves, single.collect::<Vec<_>>());
        let bad = [(places[0], Vec3::new(f32::NAN, 0.0, 0.0))];
        assert!(world.moves_along_ground(&bad, &body, &mut moves, Effort::new()).is_err());
        moves.len()
    });
}
