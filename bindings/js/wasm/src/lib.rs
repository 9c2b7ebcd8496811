//! The WebAssembly module inside the npm package. The classes in `../src` are its public face.
//!
//! Arguments arrive as JavaScript values and are checked here, since the generated glue would
//! quietly turn `"3"`, `2.9` and `undefined` into numbers.

mod arg;
mod failure;
mod held;
mod level;
mod options;
mod reply;

mod bins;
mod cell_grid;
mod cell_results;
mod crowd;
mod drawing;
mod edit;
mod hex;
mod map;
mod nearby;
mod path;
mod queries;
mod voxels;
mod world;
