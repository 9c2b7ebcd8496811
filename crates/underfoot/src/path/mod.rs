//! Moving a body over its regions: settling points, straight walks, reachability and paths.

mod approach;
mod corridor;
mod exact;
mod follow;
mod follower;
mod frontier;
mod funnel;
mod gap;
mod goal;
mod held;
mod imported;
mod links;
mod locate;
mod nearby;
mod options;
mod outcome;
mod pinch;
mod random;
mod reach;
mod refusal;
mod search;
mod segment;
mod sheet;
mod slide;
mod storeys;
mod straight;
mod targets;
mod unloaded;
mod view;

pub(crate) use follow::{Profile, follow_ground};
pub use follower::Follower;
pub use goal::Goal;
pub(crate) use locate::{Place, Spot};
pub(crate) use options::checked_cost;
pub use options::{AsWalk, Settle, Walk};
pub use outcome::Path;
pub(crate) use reach::Reach;
pub use refusal::Refusal;
pub(crate) use search::Search;
pub use segment::Segment;
pub(crate) use slide::Slide;
pub use storeys::{AsCellWalk, CellWalk};
pub(crate) use storeys::{CellMaps, Frame, Gait, Storeys, grid_of};
pub(crate) use view::{Node, Views, Walker};

pub use crate::status::Status;
