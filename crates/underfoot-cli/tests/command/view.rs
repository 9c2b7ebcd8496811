//! `underfoot view`.
