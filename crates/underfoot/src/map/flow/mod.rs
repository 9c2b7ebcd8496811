//! Flow: stamps that lay one another out, and the styles that they paint with.

mod align;
mod brush;
mod compose;
mod figures;
mod layout;
mod line;
mod placing;
mod random;
mod scatter;
mod seeded;
mod sheet;
mod stamp;
mod style;
mod table;
mod tracks;

pub use align::{Align, Insets, Side};
pub use brush::Brush;
pub use line::Line;
pub(super) use sheet::{Painted, Shared, Spot};
pub use stamp::{MAX_DEPTH, Stamp};
pub use style::Style;
pub use tracks::{Track, Tracks};
