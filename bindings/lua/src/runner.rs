//! Running a Luau script.

use std::path::Path;

use mlua::chunk::ChunkMode;
use mlua::{Lua, Variadic};
use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::io::decode_text;

use crate::modules::Module;

/// Runs a Luau script that can `require` the library, and other scripts by relative paths. It gets
/// its arguments as `...` and in `arg`.
///
/// # Errors
/// The script cannot be read or does not compile, or it raises an error that it does not catch.
pub fn run(script: &Path, arguments: &[String]) -> Result<()> {
    let unread = |cause| Error::new(ErrorKind::Io, format!("{}: {cause}", script.display()));
    let bytes = std::fs::read(script).map_err(unread)?;
    let text = decode_text(&bytes);
    // The end of a `#!` line stays, so that lines keep their numbers.
    let source =
        if text.starts_with("#!") { text.trim_start_matches(|it| it != '\n') } else { &text };
    execute(script, source, arguments).map_err(|error| {
        let message = match error {
            mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
                message
            }
            other => other.to_string(),
        };
        Error::new(ErrorKind::InvalidInput, message.trim_end())
    })
}

fn execute(script: &Path, source: &str, arguments: &[String]) -> mlua::Result<()> {
    let lua = Lua::new();
    lua.register_module("@underfoot", Module::underfoot().open(&lua)?)?;
    lua.register_module("@underfoot/grid", Module::grid().open(&lua)?)?;
    lua.register_module("@underfoot/mesh3d", Module::mesh3d().open(&lua)?)?;
    let arg = lua.create_sequence_from(arguments.iter().map(String::as_str))?;
    arg.raw_set(0, script.to_string_lossy())?;
    lua.globals().raw_set("arg", arg)?;
    let name = format!("@{}", script.display());
    let chunk = lua.load(source).set_name(name).set_mode(ChunkMode::Text);
    chunk.call(arguments.iter().map(String::as_str).collect::<Variadic<_>>())
}
