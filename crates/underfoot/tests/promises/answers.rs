//! A fixed round of questions, for comparing two worlds that should be the same.

use fastrand::Rng;
use underfoot::{Body, Goal, Path, Ray, Snapshot, Space, Vec3, Walk};

use crate::oracle::faces::Faces;
use crate::worlds::{WATER, points_on, stances};

pub struct Questions {
    pub body: Body,
    pub ends: Vec<(Vec3, Vec3)>,
}

pub fn describe(path: &Path) -> String {
    let figures = (path.length(), path.cost(), path.goal_index(), path.refusal());
    format!("{} {:?} {figures:?}", path.status(), path.points())
}

impl Questions {
    /// Mostly between standable points, and sometimes not.
    pub fn about(world: &Snapshot, body: Body, rng: &mut Rng) -> Self {
        let mut points = stances(world, &body, rng, 10);
        points.extend(points_on(&Faces::of(world), rng, 4));
        rng.shuffle(&mut points);
        Self { body, ends: points.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect() }
    }

    pub fn answers(&self, space: &impl Space) -> Vec<String> {
        let (body, walk, up) = (&self.body, Walk::new(&self.body), Vec3::new(0.0, 1.0, 0.0));
        let mut answers = Vec::new();
        for &(from, to) in &self.ends {
            let several = [to, self.ends[0].1, to + up];
            let paths = [
                space.path(from, to, &walk.clone().partial()),
                space.path(from, to, &walk.clone().exact().forbid(WATER)),
                space.path(from, Goal::within(to, 1.5), body),
                space.path(from, Goal::nearest_of(&several), body),
            ];
            let paths = paths.map(Result::unwrap);
            answers.extend(paths.iter().map(describe));
            answers.extend([
                describe(&space.follow_ground(&paths[0])),
                format!("reachable: {:?}", space.reachable(from, to, body)),
                format!("straight: {:?}", space.straight_walk(from, to, body)),
                format!("slide: {:?}", space.move_along_ground(from, to, body)),
                format!("nearest: {:?}", space.nearest_standable(to + up, 3.0, body)),
                format!("random: {:?}", space.random_point(from, 3.0, 7, body)),
                format!("why not: {:?}", space.why_not(to, body)),
                format!("sight: {:?}", space.line_of_sight(from + up, to + up)),
                format!(
                    "ray: {:?}",
                    space
                        .raycast(Ray::new(from + up, to - from - up))
                        .map(|hit| hit.map(|hit| hit.point()))
                ),
            ]);
        }
        answers
    }

    #[track_caller]
    pub fn assert_answers(&self, space: &impl Space, expected: &[String], what: &str) {
        for (found, expected) in self.answers(space).iter().zip(expected) {
            assert_eq!(found, expected, "{what}, {:?}", self.body);
        }
    }
}
