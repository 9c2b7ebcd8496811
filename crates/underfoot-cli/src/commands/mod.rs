//! Each command but `query`.

mod bake;
mod check;
mod demo;
mod export;
mod info;
mod map;
mod mesh;
mod output;
mod path;
mod render;
mod run;
mod sectors;
mod view;

use std::path::Path;

pub use bake::bake;
pub use check::check;
pub use demo::demo;
pub use info::info;
pub use map::{MapArgs, map};
pub use mesh::{convert, mesh};
pub use output::check_output;
pub use path::path;
pub use render::render;
pub use run::{RunArgs, run};
pub use sectors::bake_sectors;
pub use view::{ViewArgs, view};

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
