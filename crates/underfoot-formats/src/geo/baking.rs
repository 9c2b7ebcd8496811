//! Bakes a cut level into a folder of sectors and their manifest.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use underfoot::geodata::Cut;
use underfoot::{Effort, Result};

use super::{Entry, Manifest};
use crate::error::{ensure, error};
use crate::io::write_atomically;

/// Ends the name of a sector's file until every other one is ready too.
const WAITING: &str = ".new";

/// What [`bake_sectors`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Baked {
    /// The names of the sectors that were baked.
    pub baked: Vec<String>,
    /// The names of those whose files were whole and up to date.
    pub skipped: Vec<String>,
    /// The files of sectors that the earlier manifest had and this one has not, which were removed.
    pub removed: Vec<PathBuf>,
    /// Files that are named like this level's sectors but were in neither manifest, and were left.
    pub stale: Vec<PathBuf>,
}

/// Writes a `.geomap` at `path` and a `.ufw` beside it for each sector, as `NAME_x0_z0.ufw`. A sector
/// whose file is whole and was baked from the same input is skipped.
///
/// No earlier file is replaced until all the new ones are ready, so a bake that is stopped leaves the
/// earlier world usable, and the next goes on from there. `progress` is called before each sector with
/// the number done, and cancels if it breaks. Each bake is [parallel](Effort::parallel).
///
/// # Errors
/// The level is empty, a sector is too large to bake, a file cannot be written, or it was cancelled.
pub fn bake_sectors(
    path: impl AsRef<Path>,
    cut: &Cut,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<Baked> {
    let path = path.as_ref();
    let (manifest, stem) = manifest_of(cut, path).map_err(|error| error.at(path.display()))?;
    let (mut report, mut waiting) = (Baked::default(), Vec::new());
    for (done, entry) in manifest.entries().iter().enumerate() {
        let total = manifest.entries().len();
        ensure!(progress(done).is_continue(), Cancelled, "cancelled after {done} of {total}");
        let [file, draft] =
            ["", WAITING].map(|end| path.with_file_name([entry.file(), end].concat()));
        let input = cut.input(entry.id())?;
        let holds = |path: &Path| {
            path.is_file() && std::fs::read(path).is_ok_and(|it| input.is_baked_in(&it))
        };
        let is_current = holds(&file);
        if is_current || holds(&draft) {
            report.skipped.push(entry.id().into());
        } else {
            let bytes = input.bake(Effort::new().parallel());
            let bytes = bytes.map_err(|error| error.at(format_args!("sector {:?}", entry.id())))?;
            write_atomically(&draft, |out| out.write_all(&bytes))?;
            report.baked.push(entry.id().into());
        }
        waiting.extend((!is_current).then_some((draft, file)));
    }
    let earlier = path.is_file().then(|| Manifest::read(path).ok()).flatten();
    for (draft, file) in waiting {
        std::fs::rename(draft, &file)
            .map_err(|cause| error!(Io, "{}: cannot write it: {cause}", file.display()))?;
    }
    if earlier.as_ref() != Some(&manifest) {
        manifest.write(path)?;
    }
    tidy(path, stem, &manifest, earlier.as_ref(), &mut report);
    Ok(report)
}

/// The start of the names of a manifest's files.
pub(super) fn stem_of(path: &Path) -> Result<&str> {
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let stem = stem.filter(|stem| !stem.contains(['\\', ':']));
    stem.ok_or_else(|| error!(InvalidInput, "its name must be UTF-8, without \\ or :"))
}

fn manifest_of<'p>(cut: &Cut, path: &'p Path) -> Result<(Manifest, &'p str)> {
    let stem = stem_of(path)?;
    ensure!(cut.sectors().len() > 0, InvalidInput, "the level is empty, so it has no sectors");
    let entries = cut.sectors().map(|sector| {
        Entry::new(sector.name(), &format!("{stem}_{}.ufw", sector.name()), sector.bounds())
    });
    let mut manifest = Manifest::new(entries.collect::<Result<_>>()?)?;
    manifest.frame = Some(cut.frame()?.to_bytes());
    Ok((manifest, stem))
}

/// Removes only what an earlier bake of this manifest must have written.
fn tidy(path: &Path, stem: &str, now: &Manifest, earlier: Option<&Manifest>, report: &mut Baked) {
    let files = |manifest: &Manifest| -> BTreeSet<String> {
        manifest.entries().iter().map(|entry| entry.file().into()).collect()
    };
    let (current, earlier) = (files(now), earlier.map(files).unwrap_or_default());
    let is_sector = |name: &str| {
        let place = name.strip_prefix(stem)?.strip_prefix("_x")?.strip_suffix(".ufw")?;
        let (x, z) = place.split_once("_z")?;
        x.parse::<i32>().and(z.parse::<i32>()).ok()
    };
    let listing = std::fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    let names: BTreeSet<_> = listing.filter_map(|it| it.file_name().into_string().ok()).collect();
    for name in names.difference(&current) {
        let (file, draft) = (path.with_file_name(name), name.strip_suffix(WAITING));
        if is_sector(draft.unwrap_or(name)).is_some() {
            let is_ours = draft.is_some() || earlier.contains(name);
            match is_ours && std::fs::remove_file(&file).is_ok() {
                true if draft.is_some() => {}
                true => report.removed.push(file),
                false => report.stale.push(file),
            }
        }
    }
}
