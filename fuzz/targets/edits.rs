//! Edits and queries in any order. Each byte of an input makes one choice.
#![no_main]

#[path = "../../crates/underfoot/tests/common/yard.rs"]
mod yard;

use std::cell::Cell;

use underfoot::World;
use underfoot_fuzz::sow;
use yard::{Questions, Yard};

fn play(input: &[u8]) {
    let (input, taken) = (&input[..input.len().min(600)], Cell::new(0));
    let choose = &mut |count: usize| {
        input.get(taken.replace(taken.get() + 1)).map_or(0, |&byte| usize::from(byte) % count)
    };
    let (mut yard, mut asked) = (Yard::new(choose(2) == 1), Vec::new());
    while taken.get() < input.len() {
        if choose(6) > 0 {
            yard.change(choose);
            continue;
        }
        let (questions, then) = (Questions::new(choose), yard.world.snapshot());
        asked.push((questions, questions.answers(&then), then));
    }
    let (anew, loaded) = (yard.built_anew(), World::from_bytes(&yard.world.to_bytes()).unwrap());
    for (questions, answers, then) in asked {
        let expected = questions.answers(&anew);
        assert_eq!(questions.answers(&yard.world), expected, "edited, {questions:?}");
        assert_eq!(questions.answers(&loaded), expected, "loaded, {questions:?}");
        assert_eq!(questions.answers(&then), answers, "an old snapshot, {questions:?}");
    }
}

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let byte = |seed: u8, at: u16| crc32fast::hash(format!("{seed} {at}").as_bytes()) as u8;
    (0..16).map(move |seed| (0..400).map(|at| byte(seed, at)).collect())
}

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| play(input));
