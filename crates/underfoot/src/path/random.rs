//! Random reachable points, the same for a seed on every machine.

use super::nearby::Around;
use super::{Place, Reach, Spot, Walker};
use crate::Vec3;
use crate::ground::{Point, UNIT_SHIFT, floor, scramble};

/// Draws over the whole disc before listing what is in it.
const DRAWS: usize = 24;

struct Draws(u64);

impl Draws {
    /// From 0 up to 1.
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (scramble(self.0) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Walker<'_> {
    /// A point reachable from `start` and at most `radius` from it, spread evenly in plan.
    pub fn random_point(
        &mut self,
        reach: &mut Reach,
        start: &Spot,
        centre: Vec3,
        radius: f32,
        seed: u64,
    ) -> Option<Vec3> {
        let mut draws = Draws(scramble(seed));
        let radius = radius.min(1e15);
        reach.begin(self, start);
        let mut accept = |walker: &mut Self, place: &Place| {
            let at = walker.position(place);
            let joined = at.distance(centre) <= radius
                && reach.joins(walker, walker.node_of(place), Point::nearest(place.plan), &mut {
                    u64::MAX
                }) == Some(true);
            joined.then_some(at)
        };
        for _ in 0..DRAWS {
            let [x, z] = [centre.x, centre.z]
                .map(|middle| middle + radius * (2.0 * draws.next() - 1.0) as f32);
            let [column, row] =
                self.lattice.units(Vec3::new(x, 0.0, z)).map(|units| floor(units) >> UNIT_SHIFT);
            let near = self
                .ground
                .column(column, row)
                .iter()
                .filter(|floor| (floor.mid - centre.y).abs() <= radius);
            let Some(floor) = near.clone().nth((draws.next() * near.count() as f64) as usize)
            else {
                continue;
            };
            let place = self.place_straight_under(
                Vec3::new(x, floor.top(), z),
                [floor.low() - self.lattice.slack(), f32::MAX],
            );
            if let Some(at) = place.and_then(|place| accept(self, &place)) {
                return Some(at);
            }
        }
        // Little of the disc will do: take one of its rectangles, each as likely as it is large.
        let (plan, units) = (self.lattice.units(centre), self.lattice.in_units(radius.into()));
        let (mut chosen, mut total) = (None, 0.0);
        self.scan(
            &Around::unlimited(centre),
            f64::from(radius) + self.lattice.unit(),
            |walker, nearest, _, _| {
                let slot = walker.slot(nearest.slot);
                let (rect, origin) =
                    (slot.regions.rects[nearest.rect as usize], slot.origin.real());
                let [x, z] = [(rect.x, plan[0] - origin.x), (rect.z, plan[1] - origin.y)].map(
                    |([low, high], middle)| {
                        [middle - units, middle + units]
                            .map(|end| end.clamp(low.into(), high.into()))
                    },
                );
                let drawn = walker.place_in(
                    nearest.slot,
                    nearest.rect,
                    [x, z].map(|[low, high]| low + (high - low) * draws.next()),
                );
                if let Some(at) = accept(walker, &drawn).or_else(|| accept(walker, nearest)) {
                    let weight = (x[1] - x[0] + 1.0) * (z[1] - z[0] + 1.0);
                    total += weight;
                    chosen = if draws.next() * total < weight { Some(at) } else { chosen };
                }
            },
        );
        chosen
    }
}
