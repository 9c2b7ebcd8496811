//! Each command but `query`.

mod bake;
mod check;
mod demo;
mod export;
mod info;
mod map;
mod mesh;
mod path;
mod render;
mod run;
mod sectors;
mod view;

use std::path::Path;

use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::Format;

pub use bake::bake;
pub use check::check;
pub use demo::demo;
pub use info::info;
pub use map::{MapArgs, map};
pub use mesh::{convert, mesh};
pub use path::path;
pub use render::render;
pub use run::{RunArgs, run};
pub use sectors::bake_sectors;
pub use view::{ViewArgs, view};

/// Refuses, before any long work, an output that could not be written or whose name promises
/// another format.
pub fn check_output(path: &Path, allowed: &[Format], names: &str) -> Result<()> {
    let refuse = |kind, why: String| Err(Error::new(kind, why).at(path.display()));
    // With one format to choose from, a name that stands for none will do.
    if !Format::from_path(path).map_or(allowed.len() == 1, |format| allowed.contains(&format)) {
        return refuse(ErrorKind::Unsupported, format!("its name must end in {names}"));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse(ErrorKind::Io, format!("there is no folder {}", folder.display())),
        None if path.exists() && !path.is_file() => {
            refuse(ErrorKind::Io, "it is not a plain file".into())
        }
        None => Ok(()),
    }
}

/// Refuses to write over the input, whose textures, materials or heights would be lost.
fn check_distinct(input: &Path, output: &Path) -> Result<()> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written => {
            Err(Error::new(ErrorKind::InvalidInput, "it is the input; choose another name")
                .at(output.display()))
        }
        _ => Ok(()),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
