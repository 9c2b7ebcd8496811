//! Writes sectors that are already made as a manifest and its files.

use std::path::Path;

use rustc_hash::FxHashSet;
use underfoot::Result;
use underfoot::geodata::Sector;

use super::baking::stem_of;
use super::{Entry, Manifest, write_bytes};
use crate::error::error;
use crate::io::Draft;

/// Writes a `.geomap` at `path`, and beside it each sector as `NAME_ID.geo`, or as `NAME_ID.ufw` if it
/// is a baked world. An id that would not do in a file's name gives way to the sector's number.
///
/// # Errors
/// No sectors, one that is not loaded or that [`write`](super::write()) refuses, or a failed write.
/// No file is replaced until all are written.
pub fn write_sectors(path: impl AsRef<Path>, sectors: &[Sector]) -> Result<()> {
    let (path, mut files, mut taken) = (path.as_ref(), Vec::new(), FxHashSet::default());
    let entry = |(index, sector): (usize, &Sector)| {
        let id = sector.name();
        let ground = sector.ground().ok_or_else(|| error!(NotLoaded, "it is not loaded"));
        let file = ground.and_then(|ground| match ground.as_world() {
            Some(world) => Ok((world.to_bytes(), "ufw")),
            None => Ok((write_bytes(ground)?, "geo")),
        });
        let (bytes, extension) = file.map_err(|error| error.at(format_args!("sector {id:?}")))?;
        let is_plain = (1..=64).contains(&id.len())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
            && taken.insert(id.to_ascii_lowercase());
        let part = if is_plain { id.into() } else { format!("#{index}") };
        files.push(bytes);
        Entry::new(id, &format!("{}_{part}.{extension}", stem_of(path)?), sector.bounds())
    };
    let entries = sectors.iter().enumerate().map(entry).collect::<Result<_>>();
    let manifest = entries.and_then(Manifest::new).map_err(|error| error.at(path.display()))?;
    let paths = manifest.entries().iter().map(|entry| path.with_file_name(entry.file()));
    let all = paths.zip(files).chain([(path.into(), manifest.to_bytes())]);
    let drafts = all.map(|(path, bytes)| Draft::write(&path, |out| out.write_all(&bytes)));
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::publish)
}
