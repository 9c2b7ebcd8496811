//! Turns C's arguments into Rust's. Each macro names its argument in the error that it returns.

mod failure;
mod handle;
mod memory;
mod options;
mod spare;

pub use failure::{Failure, Result, UfError, call, invalid};
pub use handle::{Frozen, downcast, frozen, made, mismatch, shared, unique};
pub use memory::{Buffer, Out, list, text};
pub use options::{Choice, choice, given, init, options, when};
pub use spare::Spare;

/// A handle that never changes.
macro_rules! frozen {
    ($handle:ident) => {
        $crate::bridge::frozen($handle, stringify!($handle))?
    };
}

/// A handle to read.
macro_rules! shared {
    ($handle:ident) => {
        $crate::bridge::shared($handle, stringify!($handle))?
    };
}

/// A handle to change.
macro_rules! unique {
    ($handle:ident) => {
        $crate::bridge::unique($handle, stringify!($handle))?
    };
}

/// The place for a new handle.
macro_rules! made {
    ($place:ident) => {
        $crate::bridge::made($place, stringify!($place))?
    };
}

/// The place for one answer. Take it before changing anything.
macro_rules! out {
    ($place:ident) => {
        $crate::bridge::Out::new($place, stringify!($place))?
    };
}

/// The places for a list and its length, or for a list whose length is known.
macro_rules! buffer {
    ($items:ident, $capacity:ident, $count:ident) => {
        $crate::bridge::Buffer::new($items, $capacity, Some(out!($count)), stringify!($items))?
    };
    ($items:ident, $count:ident) => {
        $crate::bridge::Buffer::new($items, $count, None, stringify!($items))?
    };
}

/// A list. `as` reads it as the library's type of the same layout.
macro_rules! list {
    ($items:ident as $twin:ty, $count:expr) => {
        $crate::values::twins::<_, $twin>(list!($items, $count))
    };
    ($items:ident, $count:expr) => {
        $crate::bridge::list($items, $count, stringify!($items))?
    };
}

macro_rules! text {
    ($text:ident) => {
        $crate::bridge::text($text, stringify!($text))?
    };
}

macro_rules! options {
    ($options:ident) => {
        $crate::bridge::options($options, stringify!($options))?
    };
}

/// The values of an enum that C may pass. They count from 0.
macro_rules! choices {
    ($enum:ident to $last:ident) => {
        // SAFETY: each such enum is `repr(u32)` and numbers no variant itself.
        unsafe impl $crate::bridge::Choice for $enum {
            const LAST: u32 = Self::$last as u32;
        }
    };
}

/// A list that this thread lends to one call at a time.
macro_rules! spare {
    ($item:ty) => {{
        thread_local!(static SPARE: std::cell::Cell<Vec<$item>> = const { std::cell::Cell::new(Vec::new()) });
        $crate::bridge::Spare::take(&SPARE)
    }};
}
