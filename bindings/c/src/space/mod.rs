//! The queries of worlds, snapshots and geodata.

mod filter;
mod flow;
mod follower;
mod path;
mod rays;
mod standing;
mod walk;
mod walking;

pub use filter::UfFilter;
pub use flow::UfFlowField;
pub use path::{UfGoal, UfPath, UfSegment};
pub use walk::UfWalk;
