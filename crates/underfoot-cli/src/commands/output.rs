//! Which names a command may write to.

use std::path::Path;

use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::Format;

use crate::load::Inputs;

/// Extensions that promise a format that is not one of [`Format`]'s.
const OTHER_FORMATS: &str = "avif bmp dds exr gif heic ico jpeg jpg pdf psd svg tga tif tiff webp \
    3ds blend dae ply usd usda usdc usdz mtl tsj tsx csv htm html json jsonl lua luau md txt gz zip";

/// Refuses, before any long work, an output that could not be written, whose name promises another
/// format, or that would destroy an input.
pub fn check_output(path: &Path, allowed: &[Format], names: &str, inputs: &Inputs) -> Result<()> {
    let refuse = |kind, why: String| Err(Error::new(kind, why).at(path.display()));
    let extension = path.extension().unwrap_or_default();
    let is_other = OTHER_FORMATS.split(' ').any(|other| extension.eq_ignore_ascii_case(other));
    let format = match (Format::from_path(path), allowed) {
        (Some(format), _) if allowed.contains(&format) => format,
        // With one format to choose from, a name that stands for none will do.
        (None, &[only]) if !is_other => only,
        _ => return refuse(ErrorKind::Unsupported, format!("its name must end in {names}")),
    };
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse(ErrorKind::Io, format!("there is no folder {}", folder.display())),
        None if path.exists() && !path.is_file() => {
            refuse(ErrorKind::Io, "it is not a plain file".into())
        }
        None => inputs.check_spared(path, format),
    }
}
