//! Deterministic: threads, caches, pauses, batches and saving change no byte and no answer.

use underfoot::{Effort, Scratch, Space, Status, Walk, World};

use crate::answers::{Questions, describe};
use crate::for_seeds;
use crate::worlds::Level;

#[test]
fn answers_do_not_depend_on_how_the_work_was_done() {
    let pools =
        [2, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    // Kept between worlds, so that leftovers from an earlier query show up.
    let mut scratch = Scratch::new();
    for_seeds(16, 2, |seed, rng| {
        let level = Level::any(seed, rng).painted(rng);
        let (world, body) = (level.build(), level.body(rng));
        let questions = Questions::about(&world, body, rng);
        let (bytes, expected) = (world.to_bytes(), questions.answers(&world));
        questions.assert_answers(&scratch.on(&world), &expected, "cached");

        let loaded =
            World::builder().cache_budget(0).build_from_bytes(&bytes, Effort::new()).unwrap();
        assert!(loaded.to_bytes() == bytes);
        questions.assert_answers(&Scratch::new().on(&loaded), &expected, "loaded, with no cache");

        let walk = Walk::new(&body).partial();
        let (threaded, batch) = pools[rng.usize(..2)].install(|| {
            let parallel = || Effort::new().parallel();
            let mut world = level.paint(level.builder().build_with(parallel()).unwrap());
            world.prepare_with(&body, parallel()).unwrap();
            let mut batch = Vec::new();
            world.paths(&questions.ends, &walk, &mut batch, parallel()).unwrap();
            (world, batch)
        });
        assert!(threaded.to_bytes() == bytes);
        questions.assert_answers(&threaded, &expected, "in parallel and prepared");

        for (&(from, to), batched) in questions.ends.iter().zip(&batch) {
            assert_eq!(describe(batched), describe(&world.path(from, to, &walk).unwrap()));
            for walk in [walk.clone(), walk.clone().exact()] {
                let mut search = world.begin_path(from, to, &walk).unwrap();
                let (most, mut calls) = (1 << rng.u32(..8), 0);
                while search.resume(rng.u64(1..=most)) == Status::BudgetSpent {
                    calls += 1;
                    assert!(calls < 1_000_000, "the search from {from} to {to} never ends");
                }
                assert_eq!(
                    describe(search.path()),
                    describe(&world.path(from, to, &walk).unwrap())
                );
            }
        }
        batch.len()
    });
}
