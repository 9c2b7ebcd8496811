//! How values and calls cross between Rust and Lua.
//!
//! A call is declared once, with [`calls!`]. Its checks, its errors and its entries in the type
//! definitions all follow from that declaration.

mod buffers;
mod call;
mod class;
mod numbers;
mod problem;
mod read;
mod records;
mod types;
mod write;

pub use buffers::{Element, Numbers, Packed, Reused};
pub(crate) use call::calls;
pub use call::{Call, Param, Returns, Wrapper};
pub(crate) use class::classes;
pub use class::{Class, Described, Handle, Shared, describe, held, share, track_handles};
pub use numbers::{Length, Limit, Steps};
pub use problem::{Blame, Problem, Result};
pub use read::{Arg, expected, field, numbered};
pub use records::{Camel, refuse_other_keys};
pub(crate) use records::{answers, options, words};
pub use types::{Field, Named, Type};
pub use write::{Answer, Keyed, listed};
