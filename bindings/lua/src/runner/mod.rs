//! Running a Luau script.

mod scripts;

use std::io;
use std::path::Path;

use mlua::{Function, Lua, Value, Variadic};
use underfoot::{Error, ErrorKind, Result};

use self::scripts::{Scripts, compile};
use crate::modules::Module;

/// Runs a Luau script that can `require` the library, and other scripts by relative paths. It gets
/// its arguments as `...` and in `arg`. `print` is given what each call of Lua's prints, with its
/// line end.
///
/// # Errors
/// The script cannot be read or does not compile, or it raises an error that it does not catch.
/// A failure of `print` is raised in the script.
pub fn run(
    script: &Path,
    arguments: &[String],
    print: impl FnMut(&[u8]) -> io::Result<()>,
) -> Result<()> {
    let unread = |cause| Error::new(ErrorKind::Io, format!("{}: {cause}", script.display()));
    let bytes = std::fs::read(script).map_err(unread)?;
    execute(script, &bytes, arguments, print)
        .map_err(|error| Error::new(ErrorKind::InvalidInput, message(&error).trim_end()))
}

fn message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
            text.clone()
        }
        mlua::Error::CallbackError { cause, traceback } => {
            format!("{}\n{traceback}", message(cause))
        }
        other => other.to_string(),
    }
}

fn execute(
    script: &Path,
    bytes: &[u8],
    arguments: &[String],
    mut print: impl FnMut(&[u8]) -> io::Result<()>,
) -> mlua::Result<()> {
    let lua = Lua::new();
    let globals = lua.globals();
    globals.raw_set("require", lua.create_require_function(Scripts::beside(script))?)?;
    lua.register_module("@underfoot", Module::underfoot().open(&lua)?)?;
    lua.register_module("@underfoot/grid", Module::grid().open(&lua)?)?;
    lua.register_module("@underfoot/mesh3d", Module::mesh3d().open(&lua)?)?;
    let arg = lua.create_sequence_from(arguments.iter().map(String::as_str))?;
    arg.raw_set(0, script.to_string_lossy())?;
    globals.raw_set("arg", arg)?;
    lua.scope(|scope| {
        // Luau's own `print` holds its text back, and takes no notice of a failed write.
        let write = scope.create_function_mut(|_, line: Value| {
            let line = line.as_string().map(|line| line.as_bytes());
            Ok(line.and_then(|line| print(&line).err()).map(|cause| cause.to_string()))
        })?;
        let printing = lua.load(include_str!("print.luau")).set_name("=underfoot");
        globals.raw_set("print", printing.call::<Function>(write)?)?;
        let arguments: Variadic<_> = arguments.iter().map(String::as_str).collect();
        compile(&lua, script, bytes)?.call(arguments)
    })
}
