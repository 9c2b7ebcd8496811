//! Placed triangle meshes, boxes and voxel grids, and the rays and sight lines that they stop.
//!
//! A [`Prop`] is a shape with a place, traits and a name: a level, a door, a cart. Put it in a
//! [`World`](crate::World), cast rays at it alone, or cut it into an [`Occupancy`] or an [`Octree`].

mod blocks;
mod bvh;
mod cells;
mod facets;
mod filter;
mod hit;
mod line;
mod mesh;
mod placed;
mod ray;
mod set;
mod shells;
mod sight;
mod solids;
mod surfaces;
mod swept;

pub use cells::{Fill, Occupancy, Octree, OctreeLeaf};
pub use filter::Filter;
pub(crate) use filter::{Sieve, Stopping};
pub use hit::Hit;
pub use mesh::Mesh;
pub use placed::{Prop, Shape};
pub use set::PropId;
pub(crate) use set::Props;
pub(crate) use sight::{Sight, Together};
pub(crate) use solids::Solids;
pub(crate) use swept::Swept;

#[cfg(test)]
mod tests;
