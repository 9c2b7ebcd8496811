//! The `.geomap`: a list of sectors, and the files that hold them.

use std::path::{Path, PathBuf};

use underfoot::{Aabb, Error, Result};

use super::bytes::{Fields, VERSION, put_count, put_floats, put_text};
use crate::error::{ensure, error};
use crate::io::{quoted, read_file, write_atomically};

const SIGNATURE: &[u8; 4] = b"SNGM";
/// Begins our own addition after the entries, which other readers ignore.
const FRAME: &[u8; 4] = b"UFRM";
/// The bytes of an entry whose strings are empty.
const LEAST_ENTRY: u64 = 26;

/// One sector of a [`Manifest`].
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    id: String,
    file: String,
    bounds: Aabb,
}

impl Entry {
    /// A sector whose ground is in a `.geo` or a `.ufw`, named from the manifest's folder.
    ///
    /// # Errors
    /// A file outside that folder, or a box that is not finite or is inside out.
    pub fn new(id: &str, file: &str, bounds: Aabb) -> Result<Self> {
        let check = || {
            let is_inside = !file.starts_with(['/', '\\'])
                && !file.contains([':', '\0'])
                && !file
                    .split(['/', '\\'])
                    .any(|part| part.starts_with("..") && part.trim_matches(['.', ' ']).is_empty());
            ensure!(!file.is_empty(), InvalidInput, "it names no file");
            ensure!(is_inside, InvalidInput, "{} is outside the manifest's folder", quoted(file));
            let Aabb { min, max } = bounds;
            let is_finite = [min, max].iter().flat_map(|at| at.to_array()).all(f32::is_finite);
            ensure!(
                is_finite && bounds.touches(bounds),
                InvalidInput,
                "its box is {min} to {max}, but must be finite and not inside out"
            );
            Ok(Self { id: id.into(), file: file.into(), bounds })
        };
        check().map_err(|error| error.at(format_args!("sector {}", quoted(id))))
    }

    /// The sector's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its file, as the manifest spells it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The box that it owns, in the file's units.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Where its file really is, if that is inside `folder` once links are followed.
    pub(super) fn path_in(&self, folder: &Path) -> Result<PathBuf> {
        let named = folder.join(self.file.replace('\\', "/"));
        let unreadable = |cause: std::io::Error| match cause.kind() {
            std::io::ErrorKind::NotFound => error!(Io, "there is no file {}", named.display()),
            _ => error!(Io, "cannot read {}: {cause}", named.display()),
        };
        let (path, folder) = (named.canonicalize(), folder.join(".").canonicalize());
        let (path, folder) = (path.map_err(unreadable)?, folder.map_err(unreadable)?);
        let named = named.display();
        ensure!(path.starts_with(folder), Corrupt, "{named} links outside the manifest's folder");
        ensure!(path.is_file(), Io, "{named} is not a plain file");
        Ok(path)
    }
}

/// The contents of a `.geomap`. To open its world, see [`Sectors`](super::Sectors).
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    entries: Vec<Entry>,
    /// The saved [frame](underfoot::geodata::Cut::frame) of a level that we cut.
    pub(super) frame: Option<Vec<u8>>,
}

impl Manifest {
    /// A manifest of these sectors. Where boxes overlap, the earlier one owns the place.
    ///
    /// # Errors
    /// There are none.
    pub fn new(entries: Vec<Entry>) -> Result<Self> {
        ensure!(!entries.is_empty(), InvalidInput, "a manifest needs at least one sector");
        Ok(Self { entries, frame: None })
    }

    /// Its sectors, in order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Reads a `.geomap`, and none of the files that it names.
    ///
    /// # Errors
    /// It cannot be read, is cut short or has no sectors, or an entry is one that [`Entry::new`] refuses.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_file(path).and_then(|it| Self::from_bytes(&it)).map_err(|it| it.at(path.display()))
    }

    /// [`read`](Self::read) from memory.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut fields = Fields::after(SIGNATURE, ".geomap", bytes)?;
        let count = fields.count("the entry count")?;
        fields.expect(count.into(), LEAST_ENTRY, "entries")?;
        let entries = (0..count).map(|index| {
            let mut read = || {
                let (id, file) = (fields.text("an id")?, fields.text("a path")?);
                Ok((id, file, Aabb::new(fields.point("a box")?, fields.point("a box")?)))
            };
            let (id, file, bounds) =
                read().map_err(|it: Error| it.at(format_args!("entry {index}")))?;
            Entry::new(id, file, bounds)
        });
        let mut manifest =
            entries.collect::<Result<_>>().and_then(Self::new).map_err(super::as_damage)?;
        if fields.may_follow(FRAME) {
            fields.take(FRAME.len(), "the frame")?;
            let length = fields.count("the frame's length")?;
            manifest.frame = Some(fields.take(length as usize, "the frame")?.into());
        }
        Ok(manifest)
    }

    /// Writes it, whole or not at all. One that was read is written as it was.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, |out| out.write_all(&self.to_bytes()))
    }

    /// The contents of the file that [`write`](Self::write) would make.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [SIGNATURE, &[VERSION][..]].concat();
        put_count(&mut out, self.entries.len());
        for Entry { id, file, bounds } in &self.entries {
            put_text(&mut out, id);
            put_text(&mut out, file);
            put_floats(&mut out, [bounds.min, bounds.max].into_iter().flat_map(|at| at.to_array()));
        }
        if let Some(frame) = &self.frame {
            out.extend(FRAME);
            put_count(&mut out, frame.len());
            out.extend(frame);
        }
        out
    }
}
