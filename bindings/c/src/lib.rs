//! Underfoot's C interface. `include/underfoot.h` and the .NET package's declarations are generated
//! from these items, so their comments are written for those languages.
//!
//! # Safety
//!
//! Every function has the same contract, which the header states: a pointer is null or points to
//! what its type and count say, and a handle has not been freed. A function passes its pointers
//! only to the macros of `bridge`, which check all that can be checked.

#![allow(unsafe_code, reason = "it is called from C")]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "one contract covers all")]

#[macro_use]
mod bridge;

mod cells;
mod crowd;
mod effort;
mod geodata;
mod map;
mod nearby;
mod space;
mod values;
mod voxels;
mod world;
