//! Points, cells, boxes, rays and transforms. Space is right-handed with Y up.

mod aabb;
mod box_tree;
mod camera;
mod cell;
mod prefetch;
mod ray;
mod transform;
mod triangle;
mod vec3;

pub use aabb::Aabb;
pub(crate) use box_tree::BoxTree;
pub use camera::Camera;
pub use cell::Cell;
pub(crate) use prefetch::{prefetch, prefetch_whole};
pub use ray::Ray;
pub use transform::Transform;
pub(crate) use triangle::triangle_touches_box;
pub use vec3::Vec3;
