//! View cones, and whether a box has a point in one.

use glam::{DVec3, Vec3A};

use super::queries::check_distance;
use super::ray::crossing;
use crate::Vec3;
use crate::error::{Result, ensure};

/// What an eye takes in: the points within a range of it and within an angle of where it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    eye: Vec3,
    facing: Vec3,
    half_angle: f32,
    range: f32,
}

impl Cone {
    /// `facing` may have any length but zero. `half_angle` is in degrees from it to the cone's
    /// side, from 0 to 180. `range` is in world units, and may be infinite.
    pub fn new(eye: impl Into<Vec3>, facing: impl Into<Vec3>, half_angle: f32, range: f32) -> Self {
        Self { eye: eye.into(), facing: facing.into(), half_angle, range }
    }

    /// The cone that looks every way, which is a ball. `range` is in world units.
    pub fn all_round(eye: impl Into<Vec3>, range: f32) -> Self {
        Self::new(eye, [1.0, 0.0, 0.0], 180.0, range)
    }

    /// Its tip.
    pub fn eye(self) -> Vec3 {
        self.eye
    }

    pub(super) fn check(self) -> Result<()> {
        let Self { eye, facing, half_angle, range } = self;
        eye.finite("the cone's eye")?;
        facing.finite("the way that the cone faces")?;
        ensure!(facing != Vec3::ZERO, InvalidInput, "the way that the cone faces is zero");
        ensure!(
            (0.0..=180.0).contains(&half_angle),
            InvalidInput,
            "the cone's half angle is {half_angle}, but must be from 0 to 180 degrees"
        );
        check_distance(range, "the cone's range")
    }

    pub(super) fn checked(self) -> Result<Sector> {
        self.check()?;
        let Self { eye, facing, half_angle, range } = self;
        let (sin, cos) = libm::sincos(f64::from(half_angle).to_radians());
        Ok(Sector { eye: eye.wide(), axis: facing.wide().normalize(), sin, cos, range })
    }
}

/// A cone that is ready to be tested. Its private methods measure from the eye.
pub(super) struct Sector {
    eye: DVec3,
    axis: DVec3,
    sin: f64,
    cos: f64,
    range: f32,
}

impl Sector {
    /// The centre and radius of a ball that holds it.
    pub fn ball(&self) -> (Vec3A, f32) {
        if self.cos > 0.5 {
            let radius = f64::from(self.range) / (2.0 * self.cos);
            let centre = (self.eye + self.axis * radius).as_vec3a();
            if centre.is_finite() {
                let rounding = centre.abs().max_element() * 1e-6;
                return (centre, (radius * 1.0001) as f32 + rounding);
            }
        }
        (self.eye.as_vec3a(), self.range)
    }

    /// How far a point is outside the cone's side, at least. Negative inside.
    fn beyond_side(&self, point: DVec3) -> f64 {
        point.cross(self.axis).length() * self.cos - point.dot(self.axis) * self.sin
    }

    /// Forgives rounding, so that a point exactly on the side is inside.
    fn faces(&self, point: DVec3) -> bool {
        // At no angle, the line behind the eye is on the side too.
        self.beyond_side(point) <= 1e-12 * point.abs().max_element()
            && (self.cos <= 0.0 || point.dot(self.axis) >= -1e-12 * point.abs().max_element())
    }

    pub fn touches(&self, [min, max]: [DVec3; 2]) -> bool {
        let (min, max, range) = (min - self.eye, max - self.eye, f64::from(self.range));
        let nearest = DVec3::ZERO.clamp(min, max);
        if nearest.length_squared() > range * range {
            return false;
        }
        if self.faces(nearest) {
            return true;
        }
        if self.beyond_side((min + max) * 0.5) > (max - min).length() * 0.5001 {
            return false;
        }
        // The nearest point that they share, if any, is now on the cone's side: either on an edge
        // of the box, or on a face, where a line of the side leans most toward that face.
        (0..3).any(|axis| self.meets_face(axis, min, max) || self.meets_edge(axis, min, max))
    }

    fn meets_face(&self, axis: usize, min: DVec3, max: DVec3) -> bool {
        let lean = self.axis.cross(DVec3::AXES[axis]).cross(self.axis).try_normalize();
        let lean = lean.unwrap_or(DVec3::AXES[(axis + 1) % 3]) * self.sin;
        [lean, -lean].into_iter().any(|lean| {
            crossing(DVec3::ZERO, self.axis * self.cos + lean, [min, max])
                .is_some_and(|[distance, _]| distance <= self.range.into())
        })
    }

    fn meets_edge(&self, axis: usize, min: DVec3, max: DVec3) -> bool {
        let (u, v, along) = ((axis + 1) % 3, (axis + 2) % 3, self.axis[axis]);
        [(min, min), (min, max), (max, min), (max, max)].into_iter().any(|(first, second)| {
            let mut foot = DVec3::ZERO;
            (foot[u], foot[v]) = (first[u], second[v]);
            // The edge's line meets the side where (ahead + along t)^2 = cos^2 (apart^2 + t^2).
            let (ahead, apart, cos) = (foot.dot(self.axis), foot.length_squared(), self.cos);
            let (a, b, c) = (along * along - cos * cos, ahead * along, ahead * ahead);
            let root = cos.abs() * (c + a * apart).max(0.0).sqrt();
            let sum = -(b + root.copysign(b));
            [sum / a, (c - cos * cos * apart) / sum].into_iter().any(|place| {
                let mut point = foot;
                point[axis] = place.max(min[axis]).min(max[axis]);
                point.length() <= self.range.into() && self.faces(point)
            })
        })
    }
}
