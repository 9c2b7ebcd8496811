//! Whether an agent is getting anywhere.

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Seconds since it last gained ground.
    pub stalled: f32,
    /// The way that was left at the last look, unless the route is new since.
    left: Option<f32>,
    /// How much shorter the way has got in those seconds.
    gained: f32,
}

impl Progress {
    /// Another route has another length, and that is neither a gain nor a loss.
    pub fn change_route(&mut self) {
        self.left = None;
    }

    /// Notes the way left after a step that went so far forward, and says if it has gained `enough`.
    #[inline]
    pub fn note(&mut self, left: f32, forward: f32, enough: f32, seconds: f32) -> bool {
        self.gained += self.left.replace(left).map_or(forward, |before| before - left);
        self.stalled += seconds;
        let has_gained = self.gained > enough;
        if has_gained {
            (self.gained, self.stalled) = (0.0, 0.0);
        }
        has_gained
    }
}
