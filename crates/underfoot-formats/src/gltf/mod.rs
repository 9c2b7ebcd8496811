//! glTF 2.0, as JSON or GLB.

mod accessor;
mod buffer;
#[cfg(feature = "draco")]
mod draco;
#[cfg(feature = "meshopt")]
mod meshopt;
mod read;
mod schema;

pub(crate) use read::read;
