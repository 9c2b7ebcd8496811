//! A game's knowledge of space: where a body can stand, how it gets there and what it can see.
//!
//! Build a [`World`] from [`voxel`]s and [`prop`]s, ask it through [`Space`], and change it with
//! [`World::edit`], which keeps every answer true. Nothing is baked per size of [`Body`].
//!
//! ```
//! use underfoot::prop::Prop;
//! use underfoot::{Aabb, Body, Space, World};
//!
//! let floor = Prop::cuboid(Aabb::new([0., -1., 0.], [20., 0., 10.]));
//! let mut world = World::builder().prop(floor).build()?;
//! let ogre = Body::new(0.9, 3.0).step(0.6);
//! let path = world.path([2., 0., 2.], [18., 0., 2.], &ogre)?;
//!
//! let changes = world.edit(|edit| edit.add(Prop::cuboid(Aabb::new([9., 0., 0.], [10., 3., 7.]))))?;
//! assert!(changes.affects(&path));
//! assert!(!world.line_of_sight([2., 2.8, 2.], [18., 1.6, 2.])?);
//! assert!(world.path([2., 0., 2.], [18., 0., 2.], &ogre)?.length() > path.length());
//! # Ok::<(), underfoot::Error>(())
//! ```
//!
//! The modules [`voxel`], [`cell`], [`geodata`], [`nearby`] and [`map`] also work with no world.
//! The crate `underfoot-formats` reads levels from files.
//!
//! # Units
//!
//! Space is right-handed with Y up, and *in plan* means as seen from above, by X and Z alone. Points
//! and lengths are in *world units*, for which the defaults assume metres. A [`Cell`] counts cells,
//! and a box of cells includes both corners. Angles are in degrees and times in seconds. The cost of
//! ground multiplies the length that is walked on it.
//!
//! # Errors
//!
//! A refused call returns an [`Error`] that names the cause. A search that finds no way is not an
//! error, and says why in its [`Status`]. An id is *stale* once its owner has been removed, or if it
//! was never given out.

#![warn(clippy::missing_errors_doc)]

mod bytes;
mod effort;
mod error;
mod geom;
mod lists;
mod status;
mod traits;

pub mod voxel;

pub mod prop;

pub mod cell;

mod ground;
mod path;
mod query;
mod world;

pub mod geodata;

pub mod nearby;

pub mod crowd;

pub mod map;

pub use effort::{Effort, Progress};
pub use error::{Error, ErrorKind, Result};
pub use geom::{Aabb, Camera, Cell, Ray, Transform, Vec3};
pub use ground::{AreaInfo, Body, Link, LinkId, LinkTag, SegmentKind};
pub use path::{AsCellWalk, CellWalk};
pub use path::{AsWalk, Follower, Goal, Path, Refusal, Segment, Settle, Walk};
pub use query::{FlowField, Heading};
pub use query::{
    Gap, Island, Movement, Patch, PathSearch, Scratch, Space, Storey, Survey, WithScratch,
};
pub use status::Status;
pub use traits::{Area, Layers, Traits};
pub use world::{Changes, Edit, Reader, Snapshot, World, WorldBuilder};
