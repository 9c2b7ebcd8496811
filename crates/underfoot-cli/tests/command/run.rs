//! `underfoot run`.
