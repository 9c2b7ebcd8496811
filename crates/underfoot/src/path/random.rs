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
            let place = self.draw_storey(Vec3 { x, z, ..centre }, radius, &mut draws);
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
                let (drawn, weight) =
                    walker.draw_beside(nearest, plan, units, [draws.next(), draws.next()]);
                if let Some(at) = accept(walker, &drawn).or_else(|| accept(walker, nearest)) {
                    total += weight;
                    chosen = if draws.next() * total < weight { Some(at) } else { chosen };
                }
            },
        );
        chosen
    }

    /// The place on one of the floors that are within `radius` over or under a point.
    fn draw_storey(&mut self, at: Vec3, radius: f32, draws: &mut Draws) -> Option<Place> {
        let draw = draws.next();
        if self.ground.sheet_key(self.fit).is_some() {
            let y = at.y + radius * (2.0 * draw - 1.0) as f32;
            return self.place_straight_under(Vec3 { y, ..at }, [at.y - radius, at.y + radius]);
        }
        let [column, row] = self.lattice.units(at).map(|units| floor(units) >> UNIT_SHIFT);
        let near = self
            .ground
            .column(column, row)
            .iter()
            .filter(|floor| (floor.mid - at.y).abs() <= radius);
        let floor = near.clone().nth((draw * near.count() as f64) as usize)?;
        self.place_straight_under(
            Vec3 { y: floor.top(), ..at },
            [floor.low() - self.lattice.slack(), f32::MAX],
        )
    }

    /// A place in the same rectangle as another and within `reach` of a centre along each axis, and
    /// the area that it was drawn from.
    fn draw_beside(
        &self,
        nearest: &Place,
        centre: [f64; 2],
        reach: f64,
        draws: [f64; 2],
    ) -> (Place, f64) {
        self.draw_on_sheet(nearest, centre, reach, draws).unwrap_or_else(|| {
            let slot = self.slot(nearest.slot);
            let (rect, origin) = (slot.regions.rects[nearest.rect as usize], slot.origin.real());
            let ranges = [(rect.x, centre[0] - origin.x), (rect.z, centre[1] - origin.y)].map(
                |([low, high], middle)| {
                    [middle - reach, middle + reach].map(|end| end.clamp(low.into(), high.into()))
                },
            );
            let [x, z] = ranges.map(|[low, high]| high - low);
            let local = [ranges[0][0] + x * draws[0], ranges[1][0] + z * draws[1]];
            (self.place_in(nearest.slot, nearest.rect, local), (x + 1.0) * (z + 1.0))
        })
    }
}
