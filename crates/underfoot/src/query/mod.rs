//! The query trait, and what its calls return.

mod answers;
mod cells;
mod flow;
mod moves;
mod resumable;
mod scratch;
mod space;
mod survey;

pub use answers::Gap;
pub use flow::{FlowField, Heading};
pub use moves::Movement;
pub use resumable::PathSearch;
pub(crate) use scratch::{Asker, Sealed};
pub use scratch::{Scratch, WithScratch};
pub use space::Space;
pub use survey::{Island, Patch, Storey, Survey};
