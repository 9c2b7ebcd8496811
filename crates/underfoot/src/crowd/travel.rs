//! Turning an agent's wish into a move over the ground.

use glam::Vec2;

use super::avoid::{Pace, Surroundings};
use super::limits::Limit;
use super::member::Member;
use super::motion::Scene;
use super::route::Stance;
use crate::ground::Point;
use crate::path::{Spot, Walker};

impl Member {
    /// Moves as near to its wish as neighbours and walls allow, and returns the velocity. A
    /// move in the open leaves its end in `unplaced`, to be put on the ground along with others.
    #[inline]
    pub fn travel(
        &mut self,
        scene: &Scene,
        walker: &mut Walker,
        around: &mut Surroundings,
        pace: Pace,
        unplaced: &mut Option<Spot>,
    ) -> Vec2 {
        let Some(Stance { node, point, .. }) = self.stance(walker) else { return Vec2::ZERO };
        let mut bias = std::mem::take(&mut self.carry);
        let mut nudges = [1.0, -1.0].into_iter();
        let mut velocity = around.choose(scene.seen, &self.seen, self.speed, pace);
        // Each wall that it meets is one more limit.
        for _ in 0..6 {
            let exact = velocity * (pace.seconds / pace.unit) + bias;
            let shift = Point::nearest(exact.as_dvec2().into());
            if let Some(toward) = around.grazed_by(shift.real().as_vec2() * pace.unit, pace.unit) {
                bias = -0.75 * toward;
                continue;
            }
            let stride =
                (shift != Point::default()).then(|| walker.stride(node, point, point + shift));
            let Some([a, b]) = stride.and_then(|stride| stride.wall) else {
                match stride.map(|stride| (stride.node, point + shift)) {
                    Some((node, point)) if around.walls.is_empty() => {
                        *unplaced = Some(Spot { node, point, at: self.at });
                    }
                    Some((node, point)) => {
                        let spot = walker.spot_in(node, point);
                        let spot = walker.on_own_side(spot);
                        self.move_to(walker, &spot);
                    }
                    None => {}
                }
                self.carry = exact - shift.real().as_vec2();
                return velocity;
            };
            // Routes graze corners and run along walls, where rounding alone may be what stops it.
            let on_route = velocity == self.seen.wish && !self.seen.rank.is_borrowed();
            if let Some(side) = nudges.next().filter(|_| on_route) {
                bias = velocity.normalize_or_zero().perp() * side;
                continue;
            }
            let outward = -(b - a).real().normalize().perp();
            // A wall that ends underfoot says nothing of the way on round its corner.
            let aside = self.seen.wish.normalize_or_zero().perp();
            let turned = aside.dot(velocity.normalize_or_zero());
            if (point == a || point == b)
                && outward.as_vec2().dot(self.seen.wish) > 0.0
                && turned.abs() > 1e-3
            {
                around.walls.push(Limit { normal: aside * turned.signum(), most: 0.0 });
                (bias, self.route.strayed) = (Vec2::ZERO, true);
                velocity = around.choose(scene.seen, &self.seen, self.speed, pace);
                continue;
            }
            let most = (a - point).real().dot(outward) as f32 * pace.unit;
            around.walls.push(Limit { normal: outward.as_vec2(), most });
            // On a slanting wall, rounding could put the end of a slide behind it.
            bias = if a.x == b.x || a.z == b.z { Vec2::ZERO } else { -0.75 * outward.as_vec2() };
            self.route.strayed = true;
            velocity = around.choose(scene.seen, &self.seen, self.speed, pace);
        }
        Vec2::ZERO
    }
}
