//! Running a Luau script.

mod scripts;

use std::io;
use std::path::Path;

use mlua::{Function, Lua, Value, Variadic};
use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::io::read_limited;

use self::scripts::{Scripts, compile};
use crate::modules::Module;

/// The most memory for a script's own values.
const MAX_MEMORY: usize = 1 << 31;

/// Runs a Luau script that can `require` the library, and other scripts by relative paths. It gets
/// its arguments as `...` and in `arg`. `print` is given what each call of Lua's prints, with its
/// line end.
///
/// # Errors
/// The script cannot be read or does not compile, or it raises an error that it does not catch.
/// A failure of `print` is raised in the script, and so is a lack of memory: its values may take
/// 2 GiB, or up to a third of what the process can have.
pub fn run(
    script: &Path,
    arguments: &[String],
    print: impl FnMut(&[u8]) -> io::Result<()>,
) -> Result<()> {
    let bytes = read_limited(script)?;
    let limit = memory_limit();
    execute(script, &bytes, arguments, limit, print).map_err(|error| match error {
        mlua::Error::MemoryError(_) => {
            let message = format!("its values take over {} MiB of memory", limit >> 20);
            Error::new(ErrorKind::TooLarge, message).at(script.display())
        }
        _ => Error::new(ErrorKind::InvalidInput, message(&error).trim_end()),
    })
}

/// Luau raises an error at its limit, but a refusal from the system ends the process. So under a
/// cap on memory the limit is lower, with room for the allocator's waste and for the library.
fn memory_limit() -> usize {
    let is_there = |bytes: usize| {
        let mut untouched = Vec::<u8>::new();
        let is_there = untouched.try_reserve_exact(bytes.saturating_mul(3)).is_ok();
        std::hint::black_box(untouched);
        is_there
    };
    let mut halves = (0..8).map(|halvings| MAX_MEMORY >> halvings);
    halves.find(|&bytes| is_there(bytes)).unwrap_or(MAX_MEMORY >> 8)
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
    memory_limit: usize,
    mut print: impl FnMut(&[u8]) -> io::Result<()>,
) -> mlua::Result<()> {
    let lua = Lua::new();
    lua.set_memory_limit(memory_limit)?;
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
