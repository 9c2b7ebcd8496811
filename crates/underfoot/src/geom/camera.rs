//! Rays for picking.

use glam::{DMat4, DVec2, DVec3};

use super::{Ray, Vec3};
use crate::error::{Result, ensure};

/// Turns a pixel into the ray through it, for finding what was clicked.
///
/// Pixels count from the top left corner of the picture, so the centre of the first is (0.5, 0.5).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    lens: Lens,
    up: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lens {
    Perspective { eye: Vec3, target: Vec3, degrees: f32 },
    Orthographic { eye: Vec3, target: Vec3, height: f32 },
    Matrix { columns: [[f32; 4]; 4], near: f32, far: f32 },
}

impl Camera {
    fn new(lens: Lens) -> Self {
        Self { lens, up: Vec3::new(0.0, 1.0, 0.0) }
    }

    /// A camera at `eye` that looks at `target` and sees `degrees` from top to bottom.
    pub fn perspective(eye: impl Into<Vec3>, target: impl Into<Vec3>, degrees: f32) -> Self {
        Self::new(Lens::Perspective { eye: eye.into(), target: target.into(), degrees })
    }

    /// A camera with parallel rays that sees `height` world units from top to bottom.
    pub fn orthographic(eye: impl Into<Vec3>, target: impl Into<Vec3>, height: f32) -> Self {
        Self::new(Lens::Orthographic { eye: eye.into(), target: target.into(), height })
    }

    /// The camera of a renderer's view-projection matrix, given as columns, whose clip space has Y
    /// up. `near` and `far` are the depths of its two planes there: -1 and 1 for OpenGL, 0 and 1
    /// for Direct3D, 1 and 0 if reversed. Rays start on the near plane and do not end.
    pub fn from_matrix(columns: [[f32; 4]; 4], near: f32, far: f32) -> Self {
        Self::new(Lens::Matrix { columns, near, far })
    }

    /// The same camera with this direction toward the top of the picture, instead of +Y. A camera
    /// from a matrix takes no notice.
    #[must_use]
    pub fn with_up(self, up: impl Into<Vec3>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// The ray through `pixel` of a picture `size` pixels wide and high. Its direction has length 1.
    ///
    /// # Errors
    /// A number that is not finite, an empty picture, an angle outside 0 to 180 degrees, a camera
    /// that looks at itself or along its up direction, or a matrix with no inverse.
    pub fn ray(&self, pixel: [f32; 2], size: [u32; 2]) -> Result<Ray> {
        let [width, height] = size;
        ensure!(width > 0 && height > 0, InvalidInput, "the picture is {width} x {height} pixels");
        let (at, size) = (DVec2::from(pixel.map(f64::from)), DVec2::from(size.map(f64::from)));
        ensure!(at.is_finite(), InvalidInput, "the pixel is {pixel:?}, but must be finite");
        // From the middle, with Y up, in heights of the picture.
        let spot = (at - size / 2.0) / DVec2::new(size.y, -size.y);
        let (origin, direction) = match self.lens {
            Lens::Perspective { eye, target, degrees } => {
                ensure!(
                    degrees > 0.0 && degrees < 180.0,
                    InvalidInput,
                    "the field of view is {degrees} degrees, but must be between 0 and 180"
                );
                let (ahead, aside) = self.axes(eye, target, spot)?;
                let height = 2.0 * libm::tan(f64::from(degrees).to_radians() / 2.0);
                (eye.wide(), ahead + aside * height)
            }
            Lens::Orthographic { eye, target, height } => {
                ensure!(
                    height > 0.0 && height.is_finite(),
                    InvalidInput,
                    "the camera's height of view is {height}, but must be finite and above 0"
                );
                let (ahead, aside) = self.axes(eye, target, spot)?;
                (eye.wide() + aside * f64::from(height), ahead)
            }
            Lens::Matrix { columns, near, far } => {
                let spot = spot * DVec2::new(2.0 * size.y / size.x, 2.0);
                unproject(columns, spot, near.into(), far.into())?
            }
        };
        Ray::new(Vec3::narrow(origin), Vec3::narrow(direction / direction.length())).checked()
    }

    /// The unit direction of view, and the offset of `spot` across it.
    fn axes(&self, eye: Vec3, target: Vec3, spot: DVec2) -> Result<(DVec3, DVec3)> {
        let ahead =
            target.finite("the camera's target")?.wide() - eye.finite("the camera's eye")?.wide();
        ensure!(eye != target, InvalidInput, "the camera's eye and target are both {eye}");
        let right = ahead.cross(self.up.finite("the camera's up direction")?.wide());
        ensure!(
            right != DVec3::ZERO,
            InvalidInput,
            "the camera looks along its up direction {}; give it another",
            self.up
        );
        let (ahead, right) = (ahead.normalize(), right.normalize());
        Ok((ahead, right * spot.x + right.cross(ahead) * spot.y))
    }
}

fn unproject(columns: [[f32; 4]; 4], spot: DVec2, near: f64, far: f64) -> Result<(DVec3, DVec3)> {
    let matrix = DMat4::from_cols_array_2d(&columns.map(|column| column.map(f64::from)));
    ensure!(
        matrix.determinant().is_normal(),
        InvalidInput,
        "the camera's matrix is not finite or has no inverse"
    );
    ensure!(
        (far - near).is_normal(),
        InvalidInput,
        "the camera's depths are {near} and {far}, but must be finite and differ"
    );
    // Halfway, because the far plane may be infinitely far.
    let [start, ahead] = [near, (near + far) / 2.0].map(|depth| {
        let point = matrix.inverse() * spot.extend(depth).extend(1.0);
        point.truncate() / point.w
    });
    Ok((start, ahead - start))
}
