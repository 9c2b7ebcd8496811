//! Imported ground in a scene.

mod convert;
mod props;

pub(crate) use props::Unbaker;
