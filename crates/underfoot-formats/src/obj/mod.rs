//! Wavefront OBJ.

mod polygon;
mod read;
mod shells;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
