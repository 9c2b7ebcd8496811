//! Options objects, as the library's builders.

mod blocks;
mod files;
mod moves;
mod props;
mod walks;

pub use blocks::{block, block_type, grid_options, mesh_options};
pub use files::{Opening, Setting, bake_setting};
pub use moves::{cell_walk, moves};
pub use props::{Mesh, TraitFields, filter, link, prop, transform};
pub use walks::{OwnedGoal, agent, ray, walk};

type Step<T> = fn(T) -> T;

/// Applies a builder's step if a flag asks for it.
pub fn when<T>(wanted: bool, value: T, step: impl FnOnce(T) -> T) -> T {
    if wanted { step(value) } else { value }
}

/// Applies a builder's step if its setting was given.
pub fn with<T, S>(setting: Option<S>, value: T, step: impl Fn(T, S) -> T) -> T {
    setting.into_iter().fold(value, step)
}
