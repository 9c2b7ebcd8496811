use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::Vec3;

/// Moves, turns, scales or mirrors. It works in `f64`, so that chains of transforms and places
/// far from the origin lose nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform(pub(crate) DAffine3);

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self(DAffine3::IDENTITY);

    /// Moves by `offset`, in world units.
    pub fn translation(offset: impl Into<Vec3>) -> Self {
        Self(DAffine3::from_translation(offset.into().wide()))
    }

    /// Scales each axis about the origin. A negative factor mirrors.
    pub fn scale(factors: impl Into<Vec3>) -> Self {
        Self(DAffine3::from_scale(factors.into().wide()))
    }

    /// Turns about the Y axis, counter-clockwise as seen from above. Quarter turns are exact.
    pub fn turn(degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
        let (sin, cos) =
            if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        let (x, z) = (DVec3::new(cos, 0.0, -sin), DVec3::new(sin, 0.0, cos));
        Self(DAffine3::from_cols(x, DVec3::Y, z, DVec3::ZERO))
    }

    /// Turns by the quaternion `[x, y, z, w]`, which need not have length 1.
    pub fn rotation(quaternion: [f32; 4]) -> Self {
        Self(DAffine3::from_quat(DQuat::from_array(quaternion.map(f64::from)).normalize()))
    }

    /// From the columns of a 4 x 4 matrix, as glTF stores it. The bottom row is not read.
    pub fn from_columns(columns: [[f64; 4]; 4]) -> Self {
        Self(DAffine3::from_mat4(DMat4::from_cols_array_2d(&columns)))
    }

    /// The columns of its 4 x 4 matrix.
    pub fn to_columns(&self) -> [[f64; 4]; 4] {
        DMat4::from(self.0).to_cols_array_2d()
    }

    /// This transform followed by `next`.
    #[must_use]
    pub fn then(&self, next: Self) -> Self {
        Self(next.0 * self.0)
    }

    /// Where `point` ends up.
    pub fn apply(&self, point: impl Into<Vec3>) -> Vec3 {
        Vec3::narrow(self.0.transform_point3(point.into().wide()))
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
