//! Random links, against the cheapest composition of queries in the same world without them.

use fastrand::Rng;
use underfoot::{Body, Goal, Link, Path, SegmentKind, Space, Status, Vec3, Walk, World};

use crate::plan_distance;
use crate::seeds::{for_seeds, for_seeds_and};
use crate::worlds::{Level, WATER, between, stances};

/// A level with and without links between the first of some places.
struct Trial {
    bare: World,
    linked: World,
    body: Body,
    places: Vec<Vec3>,
    /// From one place to another at a cost.
    ways: Vec<(usize, usize, f32)>,
}

impl Trial {
    fn new(level: &Level, rng: &mut Rng, links: usize) -> Self {
        let (bare, body) = (level.build(), level.body(rng).flags(1));
        let places = stances(&bare, &body, rng, 14);
        let (mut linked, mut ways) = (bare.fork(), Vec::new());
        for _ in 0..if places.len() < 14 { 0 } else { links } {
            let (from, to) = (rng.usize(..11), rng.usize(..11));
            let (a, b) = (places[from], places[to]);
            let link = if rng.u8(..3) == 0 { Link::two_way(a, b) } else { Link::one_way(a, b) };
            let link = if rng.u8(..3) == 0 {
                link
            } else {
                link.with_cost(between(rng, 0.0, 3.5).powi(2))
            };
            let link = link.with_flags(rng.u32(..3)).with_enabled(rng.u8(..8) > 0);
            linked.edit(|edit| edit.add_link(link)).unwrap();
            if link.is_enabled() && link.flags() < 2 {
                let cost = link.cost().unwrap_or(a.distance(b));
                ways.push((from, to, cost));
                ways.extend(link.is_two_way().then_some((to, from, cost)));
            }
        }
        Self { bare, linked, body, places, ways }
    }

    /// The least cost between each pair of places, by Floyd and Warshall's method.
    fn cheapest(&self, walk: &Walk, measure: impl Fn(&Path) -> f32) -> Vec<Vec<f32>> {
        let on_foot = |from: Vec3, to: Vec3| {
            let path = self.bare.path(from, to, walk).unwrap();
            if path.is_complete() { measure(&path) } else { f32::INFINITY }
        };
        let row = |&from| self.places.iter().map(|&to| on_foot(from, to)).collect();
        let mut costs: Vec<Vec<f32>> = self.places.iter().map(row).collect();
        for &(from, to, cost) in &self.ways {
            costs[from][to] = costs[from][to].min(cost);
        }
        for via in 0..costs.len() {
            for (from, to) in self.pairs() {
                costs[from][to] = costs[from][to].min(costs[from][via] + costs[via][to]);
            }
        }
        costs
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let count = self.places.len();
        (0..count * count).map(move |pair| (pair / count, pair % count))
    }

    /// What the search minimises: walks in plan, and links at their cost.
    fn plan_cost(&self, path: &Path) -> f32 {
        let costs = path.segments().map(|segment| match segment.kind() {
            SegmentKind::Link { id, .. } => {
                let span = segment.from().distance(segment.to());
                self.linked.link(id).unwrap().cost().unwrap_or(span)
            }
            _ => plan_distance(segment.from(), segment.to()),
        });
        costs.sum()
    }
}

#[test]
fn exact_paths_are_the_cheapest_and_default_ones_nearly() {
    let (mut found, mut best) = (0.0, 0.0);
    for_seeds_and(40, &[384], 100, |seed, rng| {
        let links = [3, 8, 20, 150][seed as usize / 2 % 4];
        let trial = Trial::new(&Level::any(seed, rng), rng, links);
        let (world, places, walk) = (&trial.linked, &trial.places, Walk::new(&trial.body));
        let exact = walk.clone().exact();
        let costs = trial.cheapest(&exact, |path| trial.plan_cost(path));
        for (from, to) in trial.pairs() {
            let least = costs[from][to];
            let status = if least.is_finite() { Status::Complete } else { Status::Unreachable };
            assert_eq!(world.reachable(places[from], places[to], &walk).unwrap(), status);
            let paths =
                [&exact, &walk].map(|walk| world.path(places[from], places[to], walk).unwrap());
            for path in &paths {
                assert_eq!(
                    (path.status(), world.is_valid(path)),
                    (status, least.is_finite()),
                    "{path:?}"
                );
            }
            if least.is_finite() {
                let [exact, default] = paths.each_ref().map(|path| trial.plan_cost(path));
                assert!((exact - least).abs() < 0.02, "{exact} for {least}: {:?}", paths[0]);
                assert!(default > least - 0.02);
                (found, best) = (found + f64::from(default), best + f64::from(least));
            }
        }
        for (from, row) in costs.iter().enumerate().filter(|_| places.len() == 14) {
            let path = world.path(places[from], Goal::nearest_of(&places[9..]), &exact).unwrap();
            let least = row[9..].iter().copied().fold(f32::INFINITY, f32::min);
            assert_eq!(path.is_complete(), least.is_finite());
            assert!(!path.is_complete() || (trial.plan_cost(&path) - least).abs() < 0.02);
        }
        trial.pairs().count()
    });
    assert!(found <= 1.01 * best, "default paths cost {found} for {best}");
}

#[test]
fn paths_over_dear_ground_are_nearly_the_cheapest() {
    let (mut found, mut best) = (0.0, 0.0);
    for_seeds(12, 100, |_, rng| {
        let trial = Trial::new(&Level::yard(rng).painted(rng), rng, 10);
        let walk = Walk::new(&trial.body);
        let costs = trial.cheapest(&walk, Path::cost);
        for (from, to) in trial.pairs() {
            let path = trial.linked.path(trial.places[from], trial.places[to], &walk).unwrap();
            assert_eq!(path.is_complete(), costs[from][to].is_finite());
            if path.is_complete() {
                assert!(trial.linked.is_valid(&path));
                (found, best) = (found + path.cost(), best + costs[from][to]);
            }
        }
        trial.pairs().count()
    });
    assert!((0.98..=1.02).contains(&(found / best)), "paths cost {found} for {best}");
}

#[test]
fn every_kind_of_search_resumes_to_the_same_path_prepared_or_not() {
    for_seeds_and(24, &[36], 50, |seed, rng| {
        let trial = Trial::new(&Level::any(seed, rng).painted(rng), rng, 8);
        let body = if seed % 4 < 2 { trial.body } else { trial.body.drop(2.5).jump(1.0) };
        let (world, mut prepared) = (&trial.linked, trial.linked.fork());
        prepared.prepare(&body).unwrap();
        let (plain, mut checked) = (Walk::new(&body), 0);
        for pair in trial.places.windows(2) {
            for walk in
                [plain.clone().partial(), plain.clone().exact(), plain.clone().forbid(WATER)]
            {
                for goal in [
                    pair[1].into(),
                    Goal::within(pair[1], 1.5),
                    Goal::nearest_of(&trial.places[..2]),
                ] {
                    let path = world.path(pair[0], goal, &walk).unwrap();
                    let mut search = world.begin_path(pair[0], goal, &walk).unwrap();
                    while search.resume(rng.u64(1..9)) == Status::BudgetSpent {}
                    assert_eq!(search.path(), &path);
                    let known = prepared.path(pair[0], goal, &walk).unwrap();
                    assert_eq!((known.status(), known.points()), (path.status(), path.points()));
                    assert_eq!(world.is_valid(&path), !path.points().is_empty(), "{path:?}");
                    checked += 1;
                }
            }
            let drawn = world.random_point(pair[0], 9.0, seed, &body).unwrap();
            assert_eq!(prepared.random_point(pair[0], 9.0, seed, &body).unwrap(), drawn);
        }
        checked
    });
}
