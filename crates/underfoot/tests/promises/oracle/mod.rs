//! Slow, plain answers that share no code or method with the library.

pub mod faces;
pub mod margin;
pub mod patches;
pub mod sweep;
