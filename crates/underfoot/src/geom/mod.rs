//! Points, cells, boxes, rays and transforms. Space is right-handed with Y up.

mod aabb;
mod cell;
mod ray;
mod transform;
mod vec3;

pub use aabb::Aabb;
pub use cell::Cell;
pub use ray::Ray;
pub use transform::Transform;
pub use vec3::Vec3;
