//! The velocity nearest to a wish that keeps within half-planes and a top speed.

use glam::Vec2;

/// Allows the velocities whose part along `normal`, which has length 1, is at most `most`.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub normal: Vec2,
    pub most: f32,
}

/// Limits added one at a time, with the best velocity so far.
#[derive(Default)]
pub(super) struct Choice {
    kept: Vec<Limit>,
    wish: Vec2,
    speed: f32,
    pub velocity: Vec2,
}

impl Choice {
    /// `wish` must not be faster than `speed`.
    pub fn begin(&mut self, wish: Vec2, speed: f32) {
        self.kept.clear();
        (self.wish, self.speed, self.velocity) = (wish, speed, wish);
    }

    /// Adds a limit, unless no velocity would be left. Returns whether it did.
    #[inline]
    pub fn add(&mut self, limit: Limit) -> bool {
        if self.velocity.dot(limit.normal) > limit.most {
            let Some(velocity) = self.best_on(limit) else { return false };
            self.velocity = velocity;
        }
        self.kept.push(limit);
        true
    }

    fn best_on(&self, Limit { normal, most }: Limit) -> Option<Vec2> {
        let (base, along, slack) = (normal * most, normal.perp(), 1e-5 * self.speed);
        let squared = self.speed * self.speed - most * most;
        let mut high = (squared >= 0.0).then(|| squared.sqrt())?;
        let mut low = -high;
        for other in &self.kept {
            let (rate, room) =
                (along.dot(other.normal), other.most - base.dot(other.normal) + slack);
            if rate * high > room {
                high = (rate > 0.0).then(|| room / rate)?;
            }
            if rate * low > room {
                low = (rate < 0.0).then(|| room / rate)?;
            }
        }
        (low <= high).then(|| base + along * self.wish.dot(along).clamp(low, high))
    }
}
