//! Bakes a cut level into a folder of sectors and their manifest.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use underfoot::geodata::{Cut, SectorInput};
use underfoot::{Effort, Result};

use super::{Entry, Manifest};
use crate::Format;
use crate::error::{ensure, error};
use crate::io::{Draft, unwritten, write_atomically};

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
/// earlier world usable, and the next goes on from there. Progress counts sectors.
///
/// # Errors
/// The level is empty, a sector is too large to bake, a file cannot be written, or it was cancelled.
pub fn bake_sectors(path: impl AsRef<Path>, cut: &Cut, mut effort: Effort) -> Result<Baked> {
    let (mut bake, total) = (SectorBake::begin(path, cut)?, cut.sectors().len());
    for (done, sector) in cut.sectors().enumerate() {
        effort.report(done, total)?;
        let threads = if effort.is_parallel() { Effort::new().parallel() } else { Effort::new() };
        bake.bake_here(sector.name(), threads)?;
    }
    effort.report(total, total)?;
    bake.finish()
}

enum Stage {
    Unseen,
    Wanted(SectorInput),
    /// Its file was up to date.
    Current,
    /// An earlier bake left its new file waiting.
    Found,
    Stored,
}

impl Stage {
    fn store(&mut self, draft: PathBuf, file: &[u8]) -> Result<()> {
        write_atomically(draft, |out| out.write_all(file))?;
        *self = Self::Stored;
        Ok(())
    }
}

/// The steps of [`bake_sectors`], for sectors that are baked elsewhere and in any order. It takes
/// the cut by reference or by value.
///
/// Dropping it stops the bake: the earlier world is whole, and the next bake goes on from there.
pub struct SectorBake<C> {
    path: PathBuf,
    cut: C,
    manifest: Manifest,
    /// Each sector's place in the manifest, and so in `stages`.
    places: FxHashMap<String, usize>,
    stages: Vec<Stage>,
}

impl<C: Borrow<Cut>> SectorBake<C> {
    /// Starts a bake whose manifest will be at `path`. Nothing is written yet.
    ///
    /// # Errors
    /// The level is empty, or the path's name or folder will not do.
    pub fn begin(path: impl AsRef<Path>, cut: C) -> Result<Self> {
        let path = path.as_ref();
        let is_manifest = Format::from_path(path) == Some(Format::GeoMap);
        ensure!(is_manifest, InvalidInput, "{}: its name must end in .geomap", path.display());
        let manifest = manifest_of(cut.borrow(), path).map_err(|error| error.at(path.display()))?;
        let has_folder = path.with_file_name(".").is_dir();
        ensure!(has_folder, Io, "{}: cannot write it: there is no such folder", path.display());
        let places = manifest.entries().iter().map(|entry| entry.id().into()).zip(0..).collect();
        let stages = manifest.entries().iter().map(|_| Stage::Unseen).collect();
        Ok(Self { path: path.into(), cut, manifest, places, stages })
    }

    /// A sector's file, and the one that waits to replace it.
    fn files(&self, entry: &Entry) -> [PathBuf; 2] {
        ["", WAITING].map(|end| self.path.with_file_name([entry.file(), end].concat()))
    }

    fn find(&mut self, name: &str) -> Result<([PathBuf; 2], &mut Stage)> {
        let missing = || error!(NotFound, "the cut has no sector {name:?}");
        let place = *self.places.get(name).ok_or_else(missing)?;
        Ok((self.files(&self.manifest.entries()[place]), &mut self.stages[place]))
    }

    /// The input of a sector that must be baked, or `None` if it has a file that is whole and was
    /// baked from the same input. The input is kept until its file is [stored](Self::store).
    ///
    /// # Errors
    /// The cut has no sector of this name.
    pub fn wanted(&mut self, name: &str) -> Result<Option<SectorInput>> {
        let input = self.cut.borrow().input(name)?;
        let ([file, draft], stage) = self.find(name)?;
        let holds = |path: &Path| {
            path.is_file() && std::fs::read(path).is_ok_and(|it| input.is_baked_in(&it))
        };
        *stage = match stage {
            Stage::Unseen if holds(&file) => Stage::Current,
            Stage::Unseen if holds(&draft) => Stage::Found,
            Stage::Unseen | Stage::Wanted(_) => Stage::Wanted(input.clone()),
            _ => return Ok(None),
        };
        Ok(matches!(stage, Stage::Wanted(_)).then_some(input))
    }

    /// Writes what a [wanted](Self::wanted) input was [baked](SectorInput::bake) to, beside any
    /// earlier file.
    ///
    /// # Errors
    /// The sector is not wanted, `file` is not its input baked by this release, or the write failed.
    pub fn store(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let ([_, draft], stage) = self.find(name)?;
        let Stage::Wanted(input) = stage else {
            return Err(error!(InvalidInput, "sector {name:?} is not waiting for a file"));
        };
        ensure!(
            input.is_baked_in(file),
            Corrupt,
            "sector {name:?}: its file is damaged, or was baked from another input or by another release"
        );
        stage.store(draft, file)
    }

    /// Bakes and stores a sector in this process, if it is [wanted](Self::wanted).
    ///
    /// # Errors
    /// As for those steps and [`SectorInput::bake`].
    pub fn bake_here(&mut self, name: &str, effort: Effort) -> Result<()> {
        let Some(input) = self.wanted(name)? else { return Ok(()) };
        let file = input.bake(effort).map_err(|error| error.at(format_args!("sector {name:?}")))?;
        let ([_, draft], stage) = self.find(name)?;
        stage.store(draft, &file)
    }

    /// Puts the new files in place, writes the manifest, and removes the files of sectors that have
    /// become empty.
    ///
    /// # Errors
    /// A sector has no file yet, in which case nothing is replaced; or a write failed.
    pub fn finish(self) -> Result<Baked> {
        let (path, mut report, mut waiting) = (&self.path, Baked::default(), Vec::new());
        for (entry, stage) in self.manifest.entries().iter().zip(&self.stages) {
            let name = entry.id();
            match stage {
                Stage::Current | Stage::Found => report.skipped.push(name.into()),
                Stage::Stored => report.baked.push(name.into()),
                _ => return Err(error!(InvalidInput, "sector {name:?} has not been baked")),
            }
            waiting.extend((!matches!(stage, Stage::Current)).then(|| self.files(entry)));
        }
        let earlier = path.is_file().then(|| Manifest::read(path).ok()).flatten();
        let listing = (earlier.as_ref() != Some(&self.manifest))
            .then(|| Draft::write(path, |out| out.write_all(&self.manifest.to_bytes())))
            .transpose()?;
        for [file, draft] in waiting {
            std::fs::rename(draft, &file).map_err(|cause| unwritten(&file, &cause))?;
        }
        listing.map(Draft::publish).transpose()?;
        tidy(path, stem_of(path)?, &self.manifest, earlier.as_ref(), &mut report);
        Ok(report)
    }
}

impl<C> std::fmt::Debug for SectorBake<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SectorBake").field("path", &self.path).finish_non_exhaustive()
    }
}

/// The start of the names of a manifest's files.
pub(super) fn stem_of(path: &Path) -> Result<&str> {
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let stem = stem.filter(|stem| !stem.contains(['\\', ':']));
    stem.ok_or_else(|| error!(InvalidInput, "its name must be UTF-8, without \\ or :"))
}

fn manifest_of(cut: &Cut, path: &Path) -> Result<Manifest> {
    let stem = stem_of(path)?;
    ensure!(cut.sectors().len() > 0, InvalidInput, "the level is empty, so it has no sectors");
    let entries = cut.sectors().map(|sector| {
        Entry::new(sector.name(), &format!("{stem}_{}.ufw", sector.name()), sector.bounds())
    });
    let mut manifest = Manifest::new(entries.collect::<Result<_>>()?)?;
    manifest.frame = Some(cut.frame()?.to_bytes());
    Ok(manifest)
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
