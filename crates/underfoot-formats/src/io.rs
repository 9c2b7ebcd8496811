//! Reading text as people save it, and writing files whole or not at all.

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::path::Path;

use underfoot::{Error, Result};

use crate::error::error;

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
    let path = path.as_ref();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let write = || {
        // Opened by hand, since the temporary file's usual mode would hide the result from others.
        let create = |path: &Path| std::fs::File::create_new(path);
        let file = tempfile::Builder::new().make_in(folder, create)?;
        let mut out = BufWriter::new(file.as_file());
        contents(&mut out)?;
        out.into_inner()?.sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| error!(Io, "{}: cannot write it: {cause}", path.display()))
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| error!(Io, "cannot read it: {cause}"))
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
