//! Ending a path near a goal rather than on it: within a distance, or at the closest approach.

use super::funnel::Corner;
use super::nearby::Around;
use super::targets::Target;
use super::{Reach, Spot, Walker};
use crate::Vec3;
use crate::ground::Point;
use crate::ground::regions::NONE;

/// Everywhere within `radius` of `centre`.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

impl Ball {
    pub fn in_plan(&self, walker: &Walker) -> (Point, f32) {
        (
            Point::nearest(walker.lattice.units(self.centre)),
            walker.lattice.in_units(self.radius.into()) as f32,
        )
    }

    /// Adds the nearest place of each rectangle that reaches into the ball.
    pub fn add_targets(&self, walker: &mut Walker, targets: &mut Vec<Target>) {
        let (centre, radius) = self.in_plan(walker);
        let bound = f64::from(self.radius) + walker.lattice.unit();
        walker.scan(&Around::unlimited(self.centre), bound, |walker, place, distance, _| {
            let spot = walker.spot(place);
            let aside = spot.point.distance(centre);
            let distance = walker.lattice.in_units(distance);
            let level_radius =
                (f64::from(radius).powi(2) - distance * distance + aside * aside).max(0.0).sqrt();
            targets.push(Target {
                spot,
                goal: 0,
                discount: (level_radius - aside).max(0.0) as f32,
            });
        });
    }

    /// The first spot in the ball on the straight walk from a corner toward a point, at no more
    /// than `rate` per length.
    pub fn enter(
        &self,
        walker: &mut Walker,
        from: &Corner,
        toward: Point,
        rate: f32,
    ) -> Option<Spot> {
        let (centre, radius) = self.in_plan(walker);
        let (way, length) =
            ((toward - from.point).real().normalize_or_zero(), from.point.distance(toward));
        let offset = (centre - from.point).real();
        let half_chord = (f64::from(radius).powi(2) - way.perp_dot(offset).powi(2)).sqrt();
        let last = length.min(way.dot(offset) + half_chord);
        let mut along = (way.dot(offset) - half_chord).max(0.0);
        // The ball is at least as far as the ground here is from it, so advancing by that is safe.
        for _ in (0..64).take_while(|_| !half_chord.is_nan()) {
            if along > last + 1.0 {
                break;
            }
            let to = from.point + Point::nearest((way * along.min(length)).to_array());
            let (spot, _) =
                walker.walk_to(from.node, from.point, to).filter(|(_, rates)| rates[1] <= rate)?;
            let outside = spot.at.distance(self.centre) - self.radius;
            if outside <= 0.0 {
                return Some(spot);
            }
            along += walker.lattice.in_units(outside.into()).max(1.0);
        }
        None
    }

    /// Cuts a path short where it can first get into the ball, and returns its new end.
    pub fn trim(&self, walker: &mut Walker, corners: &mut Vec<Corner>) -> Option<Spot> {
        let centre = self.in_plan(walker).0;
        // A straight walk from before a link might cost more than the link.
        let landing = corners.iter().rposition(|corner| corner.leap != NONE).unwrap_or(0);
        for index in landing + 1..corners.len() {
            let (from, next) = (corners[index - 1], corners[index]);
            let direct = self.enter(walker, &from, centre, 1.0).map(|spot| (spot, 1.0));
            if let Some((spot, rate)) = direct
                .or_else(|| Some((self.enter(walker, &from, next.point, next.rate)?, next.rate)))
            {
                corners.truncate(index);
                corners.push(Corner::at(&spot, rate));
                return Some(spot);
            }
        }
        None
    }
}

/// Replaces `targets` with the reachable places closest to any of `goals`: more than one where
/// they tie. Returns false if `budget` ran out; a later call goes on from what `reach` has learnt.
pub(super) fn closest_targets(
    walker: &mut Walker,
    reach: &mut Reach,
    start: &Spot,
    goals: &[(usize, Vec3)],
    budget: &mut u64,
    targets: &mut Vec<Target>,
) -> bool {
    let tie = 4.0 * walker.lattice.unit();
    let from_start = |&(goal, centre): &(usize, Vec3)| (f64::from(start.at.distance(centre)), goal);
    let (mut closest, goal) =
        goals.iter().map(from_start).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0));
    let mut spent = false;
    targets.clear();
    // A target's discount holds its distance until the closest is known.
    targets.push(Target { spot: *start, goal, discount: closest as f32 });
    for &(goal, centre) in goals {
        walker.scan(&Around::unlimited(centre), closest + tie, |walker, place, distance, bound| {
            match reach.joins(walker, walker.node_of(place), Point::nearest(place.plan), budget) {
                Some(true) => {
                    closest = closest.min(distance);
                    *bound = closest + tie;
                    targets.push(Target {
                        spot: walker.spot(place),
                        goal,
                        discount: distance as f32,
                    });
                }
                Some(false) => {}
                None => (spent, *bound) = (true, 0.0),
            }
        });
        if spent {
            return false;
        }
    }
    targets.retain_mut(|target| std::mem::take(&mut target.discount) <= (closest + tie) as f32);
    targets.iter_mut().for_each(|target| target.spot = walker.on_own_side(target.spot));
    true
}
