//! Every reader and writer, against real files and against files made here.
#![cfg(feature = "default")]

mod common;
mod cut_short;
mod damage;
mod documents;
mod faults;
mod geo;
mod gltf;
mod golden;
mod heightmap;
mod images;
mod movingai;
mod obj;
mod open;
mod polyanya;
mod references;
mod schem;
mod sectors;
mod setnet;
mod stl;
mod surfaces;
mod tiled;
mod vox;
mod write;
