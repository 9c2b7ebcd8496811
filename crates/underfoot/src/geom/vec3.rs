use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use crate::error::{Result, ensure};

/// A point or a direction, in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec3 {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
    /// Toward the viewer.
    pub z: f32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The coordinates in the order x, y, z.
    #[inline]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        self.wide().length() as f32
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        self.wide().distance(other.wide()) as f32
    }

    #[inline]
    pub(crate) fn wide(self) -> glam::DVec3 {
        glam::DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    #[inline]
    pub(crate) fn narrow(point: glam::DVec3) -> Self {
        Self::new(point.x as f32, point.y as f32, point.z as f32)
    }

    /// The point itself, or an error that calls it `name` if a coordinate is NaN or infinite.
    #[inline]
    pub(crate) fn finite(self, name: &str) -> Result<Self> {
        ensure!(
            self.x.is_finite() && self.y.is_finite() && self.z.is_finite(),
            InvalidInput,
            "{name} is {self}, but every coordinate must be finite"
        );
        Ok(self)
    }
}

impl fmt::Display for Vec3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(digits) => {
                write!(f, "({:.digits$}, {:.digits$}, {:.digits$})", self.x, self.y, self.z)
            }
            None => write!(f, "({:?}, {:?}, {:?})", self.x, self.y, self.z),
        }
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(point: Vec3) -> Self {
        point.to_array()
    }
}

macro_rules! mint_conversions {
    ($($name:ident),+) => {$(
        impl From<mint::$name<f32>> for Vec3 {
            fn from(point: mint::$name<f32>) -> Self {
                Self::new(point.x, point.y, point.z)
            }
        }

        impl From<Vec3> for mint::$name<f32> {
            fn from(point: Vec3) -> Self {
                point.to_array().into()
            }
        }
    )+};
}
mint_conversions!(Point3, Vector3);
