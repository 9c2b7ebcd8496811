//! The saved form, `.ufw`. `docs/ufw.md` has the layout.

mod container;
mod floors;
mod links;
mod sectors;
pub(crate) mod signed;
mod sources;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::{Snapshot, World, WorldBuilder};
use crate::Effort;
use crate::error::Result;
use crate::ground::Change;
use crate::{Error, ErrorKind};

fn io_error(path: &Path, doing: &str, error: &std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("{}: cannot {doing}: {error}", path.display()))
}

impl Snapshot {
    /// The world in its saved form. The same world always gives the same bytes. Prepared bodies and
    /// limits of memory are not part of it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = container::Writer::new();
        sources::write(&self.0, &mut file);
        sectors::write(&self.0.ground, &mut file);
        links::write(&self.0.ground, &mut file);
        floors::write(&self.0.ground, &mut file);
        file.finish()
    }

    /// Saves the world to a `.ufw` file. Whatever happens, the file is the old one or the new one.
    ///
    /// # Errors
    /// The file cannot be written, or something other than a file has its name.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let write = || {
            // Through a link, replace the file that it names and not the link.
            let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let existing = std::fs::metadata(&target).ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Err(std::io::Error::other("it is not a regular file"));
            }
            let folder =
                target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            let create = |path: &Path| std::fs::File::create_new(path);
            let mut draft =
                tempfile::Builder::new().prefix(".underfoot").make_in(folder, create)?;
            if let Some(existing) = existing {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            draft.write_all(&self.to_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(target).map(drop).map_err(|failed| failed.error)
        };
        write().map_err(|error| io_error(path, "write", &error))
    }
}

impl World {
    /// A world from [`Snapshot::to_bytes`], of this release or any earlier one.
    ///
    /// # Errors
    /// The bytes are damaged or from a later release, or the world is past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::builder().build_from_bytes(bytes, Effort::new())
    }

    /// Loads a `.ufw` file.
    ///
    /// # Errors
    /// As for [`Self::from_bytes`], or the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| io_error(path, "read", &error))?;
        Self::from_bytes(&bytes).map_err(|error| error.at(path.display()))
    }
}

impl WorldBuilder {
    /// [`World::from_bytes`] under this builder's memory limit and cache budget. All else comes from
    /// the bytes. `effort` serves when their floors are of another release and must be baked again.
    ///
    /// # Errors
    /// As for [`World::from_bytes`], or it was cancelled.
    pub fn build_from_bytes(self, bytes: &[u8], mut effort: Effort) -> Result<World> {
        let sections = container::read(bytes)?;
        let mut state = sectors::read(&sections, sources::read(&sections, &self)?, &self)?;
        links::read(&sections, &mut state)?;
        let everything = Change::everything_in(&state.ground);
        match floors::read(&sections, &state.ground)? {
            Some(saved) => state.ground.restore(&everything, saved)?,
            None => state.ground.bake(&everything, &mut effort)?,
        }
        Ok(Snapshot(Arc::new(state)).into())
    }
}
