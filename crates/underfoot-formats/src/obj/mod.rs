//! Wavefront OBJ.

mod polygon;
mod read;
mod shells;

pub(crate) use read::read;
