//! Underfoot for Luau, Lua 5.4 and LuaJIT. `docs/lua.md` is the manual.
//!
//! With the default feature, Luau is built in and `run` runs a script. With `lua54` or `luajit`
//! instead, the crate is a module for that interpreter to load.

mod bridge;
mod cells;
mod crowd;
pub mod definitions;
mod files;
mod grid;
mod maps;
mod mesh3d;
mod modules;
mod nearby;
mod packing;
mod props;
mod world;

#[cfg(not(feature = "luau"))]
mod loadable;
#[cfg(feature = "luau")]
mod runner;

#[cfg(feature = "luau")]
pub use runner::run;
