//! glTF 2.0, as JSON or GLB.

mod accessor;
mod buffer;
#[cfg(feature = "draco")]
mod draco;
#[cfg(feature = "meshopt")]
mod meshopt;
mod read;
mod schema;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
