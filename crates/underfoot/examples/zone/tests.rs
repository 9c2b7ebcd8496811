//! What must hold while the zone plays.

use underfoot::Space;

use super::*;
use crate::land::LEDGE;
use crate::people::{FIGHTERS, RAID, body};

#[test]
fn everyone_keeps_to_the_ground_and_the_fighters_wait_out_a_foe_on_a_ledge() {
    let mut rng = Rng::with_seed(1);
    let land = Land::generate(&mut rng).unwrap();
    let (mut unreachable, mut distances, mut patrols) = (Vec::new(), Vec::new(), 0);
    play(land, rng, |tick, world, people, fight, roam| {
        for (who, &at) in people.at.iter().enumerate() {
            // A door may shut on somebody, who is then at most its depth from the floor.
            let floor = world.nearest_standable(at, 1.5, body(who)).unwrap();
            assert!(floor.is_some(), "{who} is at {at} in tick {tick}");
        }
        let leader = people.at[RAID.start];
        assert_eq!(leader.y == LEDGE.y, (ON_LEDGE.start - 1..ON_LEDGE.end).contains(&tick));
        unreachable.push(fight.unreachable);
        distances.push(FIGHTERS.map(|who| people.at[who].distance(leader)).sum::<f32>());
        patrols = roam.patrols_found;
    })
    .unwrap();

    // All ask in the tick that the leader gets away, and all are told no.
    assert_eq!(unreachable[ON_LEDGE.start] - unreachable[ON_LEDGE.start - 1], FIGHTERS.len());
    let gained = |span: Range<usize>| distances[span.start] - distances[span.end - 1];
    assert!(gained(ON_LEDGE) > 3.0 * FIGHTERS.len() as f32, "they close in on the ledge");
    assert!(gained(CHASE) > 0.0, "they follow the field");
    assert!(patrols > TICKS, "only {patrols} patrols found a route");
}
