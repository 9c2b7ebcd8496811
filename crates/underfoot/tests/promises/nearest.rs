//! Nearest places, closest approaches and gaps, against a dense sample of standable points.

use underfoot::{Effort, Goal, Space, Status, Vec3, Walk};

use crate::for_seeds;
use crate::worlds::{HALF, Level, between, stances};

fn least(points: &[Vec3], to: Vec3) -> f32 {
    points.iter().map(|point| point.distance(to)).fold(f32::INFINITY, f32::min)
}

#[test]
fn nothing_standable_is_nearer_than_the_answer() {
    for_seeds(30, 4, |seed, rng| {
        let level = Level::any(seed, rng);
        let (world, body) = (level.build(), level.body(rng));
        let survey = world.survey(&body, Effort::new()).unwrap();
        let mut islands = vec![Vec::new(); survey.islands().len()];
        for _ in 0..6000 {
            let [x, z] = [(); 2].map(|()| between(rng, -HALF - 2.0, HALF + 2.0));
            for storey in survey.storeys(x, z) {
                let Some(island) = storey.island else { continue };
                islands[island].extend(world.settle([x, storey.height, z], &body).unwrap());
            }
        }
        let everywhere = islands.concat();
        islands.retain(|points| !points.is_empty());
        // On a slope the place is chosen in plan, a column at a time.
        let leeway = if level.fills.is_empty() { world.cell() } else { world.cell() / 64.0 };
        let starts = stances(&world, &body, rng, 6);
        for &from in &starts {
            let at = Vec3::new(
                between(rng, -12.0, 12.0),
                between(rng, -3.0, 8.0),
                between(rng, -12.0, 12.0),
            );
            let (within, sampled) = (between(rng, 0.0, 8.0), least(&everywhere, at));
            let found = world.nearest_standable(at, within, &body).unwrap();
            let distance = found.map_or(within, |found| found.distance(at));
            assert!(distance <= sampled.min(within) + leeway, "{at}: {found:?}, not {sampled}");

            let joined = |points: &&Vec<Vec3>| {
                world.reachable(from, points[0], &body).unwrap().is_complete()
            };
            let own: Vec<_> = islands.iter().filter(joined).collect();
            assert!(own.len() <= 1, "{from} reaches {} islands", own.len());
            let Some(own) = own.first() else { continue };
            let other = &islands[rng.usize(..islands.len())];
            let to = other[rng.usize(..other.len())];
            let path = world.path(from, to, &Walk::new(&body).partial()).unwrap();
            let gap = world.closest_gap(from, to, &body).unwrap();
            assert_eq!([path.status() == Status::Partial, gap.is_some()], [*own != other; 2]);
            let short_by = path.points()[path.points().len() - 1].distance(to);
            assert!(short_by <= least(own, to) + leeway, "{from} to {to} ends {short_by} away");

            let near = world.path(from, Goal::within(at, within), &body).unwrap();
            let end = near.points().last().map(|end| end.distance(at));
            assert!(
                end.map_or(least(own, at) + leeway > within, |end| end
                    <= within + world.cell() / 64.0),
                "{from} to within {within} of {at}: {end:?}"
            );

            if let Some(gap) = gap {
                let few = other.iter().step_by(other.len() / 200 + 1);
                let sampled = few.map(|&point| least(own, point)).fold(short_by, f32::min);
                assert!(
                    gap.distance() <= sampled + leeway,
                    "{from} to {to}: {gap:?}, not {sampled}"
                );
                for (end, side) in [(from, gap.near()), (to, gap.far())] {
                    assert!(world.reachable(end, side, &body).unwrap().is_complete(), "{gap:?}");
                }
            }
        }
        starts.len()
    });
}
