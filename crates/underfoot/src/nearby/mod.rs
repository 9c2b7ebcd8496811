//! Moving boxes: who is near, who overlaps and who sees whom.
//!
//! A [`Nearby`] index needs no world and has no bounds. Its answers are exact, and come in an order
//! that never depends on how the boxes moved.
//!
//! ```
//! use underfoot::nearby::Nearby;
//! use underfoot::{Aabb, Layers};
//!
//! let mut index = Nearby::new();
//! let wolf = index.insert(Aabb::new([3., 0., 0.], [4., 1., 1.]), Layers::DEFAULT)?;
//! let mut found = Vec::new();
//! index.within([0., 0., 0.], 5.0, Layers::ALL, &mut found)?;
//! assert_eq!(found, [wolf]);
//!
//! index.update(wolf, Aabb::new([30., 0., 0.], [31., 1., 1.]))?;
//! index.within([0., 0., 0.], 5.0, Layers::ALL, &mut found)?;
//! assert!(found.is_empty());
//! # Ok::<(), underfoot::Error>(())
//! ```

mod cone;
mod grids;
mod index;
mod interest;
mod kernel;
mod nearest;
mod perception;
mod queries;
mod ray;
mod store;

pub use cone::Cone;
pub use index::Nearby;
pub use interest::Interest;
pub use nearest::Neighbor;
pub use perception::Watcher;
pub use store::BoxId;
