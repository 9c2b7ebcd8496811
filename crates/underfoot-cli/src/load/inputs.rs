//! The files that a command reads, which it must not write over.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use underfoot::geodata::Sector;
use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::Format;
use underfoot_formats::geo::Manifest;

use crate::args::Reading;

#[derive(Default)]
pub struct Inputs {
    levels: BTreeSet<PathBuf>,
    /// The level, if it is the only one.
    sole: Option<PathBuf>,
    /// Those that the options name.
    others: Vec<PathBuf>,
}

impl Inputs {
    pub fn new<P: AsRef<Path>>(levels: impl IntoIterator<Item = P>, reading: &Reading) -> Self {
        let levels: BTreeSet<PathBuf> = levels.into_iter().map(|it| it.as_ref().into()).collect();
        let sole = levels.first().filter(|_| levels.len() == 1).cloned();
        let others = reading.surface.iter().chain(&reading.geometry).cloned().collect();
        Self { levels, sole, others }
    }

    pub fn add_level(&mut self, path: &Path) {
        self.levels.insert(path.into());
    }

    /// Refuses to write a file of this format over an input, its sectors or its buffers. Only a saved
    /// world may replace the one level that it came from, as it holds all that that did.
    pub fn check_spared(&self, output: &Path, format: Format) -> Result<()> {
        self.check_spared_but(output, self.sole.as_ref().filter(|_| format == Format::World))
    }

    /// Refuses to write a manifest whose sectors' files, or those that it has now, are inputs.
    pub fn check_spared_by_sectors(
        &self,
        manifest: &Path,
        sectors: impl Iterator<Item = Sector>,
    ) -> Result<()> {
        let stem = manifest.file_stem().unwrap_or_default().to_string_lossy();
        let parts = sectors.enumerate().flat_map(|(index, sector)| {
            let is_baked = sector.ground().is_none_or(|ground| ground.as_world().is_some());
            let extension = if is_baked { "ufw" } else { "geo" };
            [sector.name(), &format!("#{index}")].map(|part| format!("{stem}_{part}.{extension}"))
        });
        let mut files =
            parts.map(|name| manifest.with_file_name(name)).chain(sector_files(manifest));
        files.try_for_each(|file| self.check_spared_but(&file, None))
    }

    fn check_spared_but(&self, output: &Path, replaceable: Option<&PathBuf>) -> Result<()> {
        let Ok(written) = output.canonicalize() else { return Ok(()) };
        let is_written = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == written);
        let is_lost = |level: &PathBuf| match signed_format(level) {
            Some(Format::World) if Some(level) == replaceable => false,
            Some(Format::GeoMap) => is_written(level) || sector_files(level).iter().any(is_written),
            _ => is_written(level) || is_buffer_of(level, &written),
        };
        if self.levels.iter().any(is_lost) || self.others.iter().any(is_written) {
            let why = "it is an input; choose another name";
            return Err(Error::new(ErrorKind::InvalidInput, why).at(output.display()));
        }
        Ok(())
    }
}

/// The format that a file's first bytes show.
fn signed_format(path: &Path) -> Option<Format> {
    let mut start = Vec::new();
    // Peeking at a pipe would take bytes from the reader, which also reports any failure here.
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    file.take(16).read_to_end(&mut start).ok().and_then(|_| Format::from_content(&start))
}

fn sector_files(path: &Path) -> Vec<PathBuf> {
    let (manifest, folder) = (Manifest::read(path), path.parent().unwrap_or(Path::new("")));
    let entries = manifest.iter().flat_map(Manifest::entries);
    entries.map(|entry| folder.join(entry.file().replace('\\', "/"))).collect()
}

/// Whether a `.gltf` names a file that lies beside or under it.
fn is_buffer_of(level: &Path, file: &Path) -> bool {
    let is_gltf = level.extension().is_some_and(|it| it.eq_ignore_ascii_case("gltf"));
    let names_it = || {
        let inside = file.strip_prefix(level.canonicalize().ok()?.parent()?).ok()?;
        let (name, text) = (inside.file_name()?.to_str()?, std::fs::read_to_string(level).ok()?);
        let spellings = [name.to_owned(), name.replace(' ', "%20")];
        Some(spellings.iter().any(|name| text.contains(&format!("{name}\""))))
    };
    is_gltf && level.is_file() && names_it() == Some(true)
}
