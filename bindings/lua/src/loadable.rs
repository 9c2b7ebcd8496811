//! What `require` looks for in the shared library. One file serves all three modules.

use mlua::{Lua, Result, Table};

use crate::modules::Module;

#[mlua::lua_module]
fn underfoot(lua: &Lua) -> Result<Table> {
    Module::underfoot().open(lua)
}

#[mlua::lua_module]
fn underfoot_grid(lua: &Lua) -> Result<Table> {
    Module::grid().open(lua)
}

#[mlua::lua_module]
fn underfoot_mesh3d(lua: &Lua) -> Result<Table> {
    Module::mesh3d().open(lua)
}
