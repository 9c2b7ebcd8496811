//! Crowds 30 km from the origin, where a position rounds by millimetres.

use underfoot::{Body, World};

use crate::Run;
use crate::seeds::for_seeds;
use crate::worlds::{between, block, one_of};

/// Each step of the run checks that everyone can stand where they are said to be.
#[test]
fn on_stairs_that_climb_both_ways_everyone_stands_where_they_are() {
    for_seeds(24, 8, |_, rng| {
        let [left, near] = [0; 2].map(|_| one_of(rng, &[30_000.0, -30_000.0]));
        let (tread, rises) =
            (one_of(rng, &[0.3125, 0.4375, 0.5, 0.8125]), [0.25, one_of(rng, &[0.0, 0.25])]);
        let rises = if rng.bool() { rises } else { [rises[1], rises[0]] };
        let rises = rises.map(|rise| rise * tread * one_of(rng, &[1.0, 2.0, -2.0]));
        let treads = (0..256).map(|number| {
            let [across, along] = [number % 16, number / 16].map(|index| index as f32);
            let (x, z) = (left + across * tread, near + along * tread);
            block([x, -20.0, z], [x + tread, across * rises[0] + along * rises[1], z + tread])
        });
        let mut run = Run::new(World::builder().cell(0.25).props(treads).build().unwrap());
        let body = Body::new(one_of(rng, &[0.0, 0.0, 0.2]), 1.8);
        for row in 0..8 {
            let [from, to] = [row, (row + 3) % 8].map(|row| {
                let [across, along] = [between(rng, 1.0, 15.0), 1.0 + 2.0 * row as f32];
                let y = across.floor() * rises[0] + along * rises[1];
                [left + across * tread, y, near + along * tread]
            });
            let id = run.add(from, &body, 0.2, 0.2 * tread);
            run.crowd.set_goal(id, to).unwrap();
        }
        run.wait(30.0);
        run.agents.len()
    });
}
