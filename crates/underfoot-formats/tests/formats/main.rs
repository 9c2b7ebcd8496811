//! Every reader and writer, against real files and against files made here.
#![cfg(feature = "default")]

mod common;
mod damage;
mod gltf;
mod heightmap;
mod images;
mod movingai;
mod obj;
mod open;
mod references;
mod schem;
mod stl;
mod vox;
mod write;
