//! A game's knowledge of space.

mod error;
pub mod geom;
mod traits;

pub mod voxel;

pub mod prop;

mod ground;
mod path;
mod query;
mod world;

pub use error::{Error, ErrorKind, Result};
pub use geom::{Aabb, Cell, Ray, Transform, Vec3};
pub use ground::{Body, Effort, Progress};
pub use path::{AsWalk, Goal, Path, Refusal, Settle, Status, Walk};
pub use query::{
    Gap, Island, Movement, Patch, PathSearch, Scratch, Space, Storey, Survey, WithScratch,
};
pub use traits::{Area, Layers, Traits};
pub use world::{Changes, Edit, Reader, Snapshot, World, WorldBuilder};
