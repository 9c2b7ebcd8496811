//! Many bodies that walk to their goals and keep out of each other's way.
//!
//! ```
//! use underfoot::crowd::{Agent, Crowd, State};
//! use underfoot::{Aabb, Body, World, prop::Prop};
//!
//! let world = World::builder().prop(Prop::cuboid(Aabb::new([0., -1., 0.], [12., 0., 4.]))).build()?;
//! let (mut crowd, person) = (Crowd::new(), Agent::new(&Body::default(), 1.5));
//! let ends = [[1., 0., 2.], [11., 0., 2.]];
//! let pair = [crowd.add(&world, ends[0], &person)?, crowd.add(&world, ends[1], &person)?];
//! crowd.set_goal(pair[0], ends[1])?;
//! crowd.set_goal(pair[1], ends[0])?;
//! for _ in 0..200 {
//!     crowd.step(&world, 0.05)?;
//! }
//! assert_eq!([crowd.state(pair[0])?, crowd.state(pair[1])?], [State::Arrived; 2]);
//! # Ok::<(), underfoot::Error>(())
//! ```

mod agent;
mod avoid;
mod crossing;
mod edits;
mod limits;
mod member;
mod motion;
mod planner;
mod progress;
mod roster;
mod route;
mod stairs;
mod step;
mod travel;

pub use agent::{Agent, AgentId, Event, State};
pub use roster::Crowd;
