//! Reading text as people save it, and writing files whole or not at all.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use underfoot::{Error, Result};

use crate::error::{ensure, error};

const MAX_FILE_BYTES: u64 = 1 << 32;
/// The most bytes that one byte of deflated data unpacks to.
pub(crate) const DEFLATE_RATIO: u64 = 1032;
/// A name is copied to each prop that has it.
const MAX_NAME_BYTES: usize = 4096;

/// The text in `bytes`, without its byte order mark. UTF-8 and UTF-16 are recognised, and anything
/// else is read as Latin-1.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        [1..=127, 0, 1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), Cow::Borrowed),
    }
}

/// The lines of `text` with their numbers, from 1. A line ends at LF, CRLF or a lone CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Replaces the file at `path` with what `contents` writes. If anything fails, the file is left
/// as it was.
///
/// # Errors
/// `contents` fails, or the file cannot be written.
pub fn write_atomically(
    path: impl AsRef<Path>,
    contents: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<()> {
    Draft::write(path.as_ref(), contents)?.publish()
}

/// A file that is whole on the disk, but not yet under its name. Dropping it removes it. Files that
/// belong together are all drafted before any is published, so that a full disk changes none.
pub(crate) struct Draft {
    file: tempfile::TempPath,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn write(
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<Self> {
        let write = || {
            // Through a link, replace the file that it names and not the link.
            let target = path.canonicalize().unwrap_or_else(|_| path.into());
            let existing = target.metadata().ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Err(std::io::Error::other("it is not a regular file"));
            }
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            // Opened by hand, since the temporary file's usual mode would hide the result from others.
            let create = |path: &Path| File::create_new(path);
            let file = (tempfile::Builder::new().prefix(".underfoot"))
                .make_in(folder.unwrap_or(Path::new(".")), create)?;
            if let Some(existing) = existing {
                file.as_file().set_permissions(existing.permissions())?;
            }
            let mut out = BufWriter::new(file.as_file());
            contents(&mut out)?;
            out.into_inner()?.sync_all()?;
            Ok(Self { file: file.into_temp_path(), target })
        };
        write().map_err(|cause| unwritten(path, &cause))
    }

    pub(crate) fn publish(self) -> Result<()> {
        self.file.persist(&self.target).map_err(|failure| unwritten(&self.target, &failure.error))
    }
}

pub(crate) fn unwritten(path: &Path, cause: &std::io::Error) -> Error {
    error!(Io, "{}: cannot write it: {cause}", path.display())
}

/// Reads a whole file, under the limit of size that every reader here keeps.
///
/// # Errors
/// It cannot be read, or is over 4 GiB long. The message names it.
pub fn read_limited(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    read_file(path.as_ref()).map_err(|error| error.at(path.as_ref().display()))
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_file_within(path, MAX_FILE_BYTES)
}

/// Reads a whole file of at most `limit` bytes.
///
/// # Errors
/// It cannot be read, or is longer. The message does not name it.
pub fn read_file_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(unread)?;
    read_within(&file, file.metadata().map_err(unread)?.len(), limit)
}

/// Reads all of `source`, which states that it is `length` bytes long. A pipe states 0.
///
/// # Errors
/// As for [`read_file_within`].
pub fn read_within(source: impl Read, length: u64, limit: u64) -> Result<Vec<u8>> {
    let check = |length: u64| {
        ensure!(length <= limit, TooLarge, "it is over {limit} bytes long");
        Ok(length)
    };
    let mut bytes = room_for(check(length)?)?;
    check(source.take(limit + 1).read_to_end(&mut bytes).map_err(unread)? as u64)?;
    Ok(bytes)
}

fn unread(cause: std::io::Error) -> Error {
    error!(Io, "cannot read it: {cause}")
}

/// An empty list with room for as many items as a file declares, if there is the memory.
pub(crate) fn room_for<T>(count: u64) -> Result<Vec<T>> {
    let mut list = Vec::new();
    let has_room = usize::try_from(count).is_ok_and(|count| list.try_reserve_exact(count).is_ok());
    let megabytes = count.saturating_mul(size_of::<T>() as u64) / 1_000_000;
    ensure!(has_room, TooLarge, "it needs {megabytes} MB of memory, which is not to be had");
    Ok(list)
}

pub(crate) fn checked_name(name: &str) -> Result<&str> {
    let is_short = name.len() <= MAX_NAME_BYTES;
    ensure!(is_short, TooLarge, "the name {} is over {MAX_NAME_BYTES} bytes long", quoted(name));
    Ok(name)
}

/// `error` with `path` before it. A line and column at its start join the path as editors expect.
pub(crate) fn in_file(error: Error, path: &Path) -> Error {
    let message = error.to_string();
    let place = message.split_once(": ").and_then(|(place, _)| place.split_once(':'));
    match place
        .is_some_and(|(line, column)| [line, column].iter().all(|it| it.parse::<u32>().is_ok()))
    {
        true => Error::new(error.kind(), format!("{}:{message}", path.display())),
        false => error.at(path.display()),
    }
}

/// `word` in quotes, cut to a length that suits a message.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &word[..end]),
        None => format!("{word:?}"),
    }
}

/// The point that the next three words give.
pub(crate) fn parse_point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<underfoot::Vec3> {
    let mut next = || {
        let word = words.next().ok_or_else(|| error!(Corrupt, "a vertex needs three numbers"))?;
        // Exporters in some locales write a decimal comma, and none writes thousands separators.
        let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f32>());
        let number = number.ok().filter(|number| number.is_finite() && !word.ends_with(','));
        number.ok_or_else(|| error!(Corrupt, "{} is not a finite number", quoted(word)))
    };
    Ok(underfoot::Vec3::new(next()?, next()?, next()?))
}
