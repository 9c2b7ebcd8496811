//! Checks a path that was found earlier against the ground as it is now.

use super::{Path, Walker};
use crate::ground::scramble;

impl Walker<'_> {
    /// If the body can walk the path from end to end, a digest of the costs that it meets.
    pub fn rates_along(&mut self, path: &Path) -> Option<u64> {
        let (first, last) = (path.corners.first()?, path.corners.last()?);
        let start = self.settle_by(first.at, self.walk.standing())?;
        let end = self.settle_by(last.at, self.walk.standing())?;
        // Rounding to `f32` may have moved the start a little from where the search had it.
        let mut stride = self.stride(start.node, start.point, first.point);
        let mut digest = 0;
        for pair in path.corners.windows(2) {
            if stride.wall.is_some() {
                return None;
            }
            stride = self.stride(stride.node, pair[0].point, pair[1].point);
            digest = scramble(
                digest
                    ^ (u64::from(stride.rates[0].to_bits()) << 32
                        | u64::from(stride.rates[1].to_bits())),
            );
        }
        let arrives = stride.wall.is_none()
            && (self.spot_in(stride.node, last.point).at.y - end.at.y).abs() <= self.fit.step;
        arrives.then_some(digest)
    }
}
