//! `underfoot-glue MODULE FOLDER`: `wasm-bindgen`, at the version that the lock file gives the module.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: underfoot-glue MODULE FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("underfoot")
        // The names of functions help to read a stack trace, but take much room.
        .remove_name_section(Path::new(module).iter().any(|part| part == "release"))
        .typescript(true)
        .omit_default_module_path(true)
        .web(true)?
        .generate(folder)?;
    Ok(())
}
