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
        let replaceable = self.sole.as_ref().filter(|_| format == Format::World);
        self.check_spared_but([output.into()], replaceable)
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
        let files = parts.map(|name| manifest.with_file_name(name));
        self.check_spared_but(files.chain(sector_files(manifest)), None)
    }

    /// Reads each input once, since a manifest has thousands of files on both sides.
    fn check_spared_but(
        &self,
        outputs: impl IntoIterator<Item = PathBuf>,
        replaceable: Option<&PathBuf>,
    ) -> Result<()> {
        let existing = outputs.into_iter().filter_map(|it| Some((it.canonicalize().ok()?, it)));
        let mut existing = existing.peekable();
        if existing.peek().is_none() {
            return Ok(());
        }
        let (mut files, mut models) = (self.others.clone(), Vec::new());
        for level in &self.levels {
            match signed_format(level) {
                Some(Format::World) if Some(level) == replaceable => continue,
                Some(Format::GeoMap) => files.extend(sector_files(level)),
                _ => models.extend(Gltf::read(level)),
            }
            files.push(level.clone());
        }
        let files: BTreeSet<_> = files.iter().filter_map(|it| it.canonicalize().ok()).collect();
        let is_input = |file: &Path| files.contains(file) || models.iter().any(|it| it.names(file));
        existing.find(|(file, _)| is_input(file)).map_or(Ok(()), |(_, output)| {
            let why = "it is an input; choose another name";
            Err(Error::new(ErrorKind::InvalidInput, why).at(output.display()))
        })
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

/// A `.gltf`, whose buffers are files of their own.
struct Gltf {
    folder: PathBuf,
    text: String,
}

impl Gltf {
    fn read(level: &Path) -> Option<Self> {
        level.extension().filter(|it| it.eq_ignore_ascii_case("gltf") && level.is_file())?;
        let folder = level.canonicalize().ok()?.parent()?.into();
        Some(Self { folder, text: std::fs::read_to_string(level).ok()? })
    }

    /// Whether it names a file that lies beside or under it.
    fn names(&self, file: &Path) -> bool {
        let name = file.strip_prefix(&self.folder).ok().and_then(|it| it.file_name()?.to_str());
        let spellings = name.map(|name| [name.to_owned(), name.replace(' ', "%20")]);
        spellings.iter().flatten().any(|name| self.text.contains(&format!("{name}\"")))
    }
}
