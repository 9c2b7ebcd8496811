//! Points, cells, boxes, rays and transforms. Space is right-handed with Y up.

mod aabb;
mod box_tree;
mod cell;
mod ray;
mod transform;
mod vec3;

pub use aabb::Aabb;
pub(crate) use box_tree::BoxTree;
pub use cell::Cell;
pub use ray::Ray;
pub use transform::Transform;
pub use vec3::Vec3;
