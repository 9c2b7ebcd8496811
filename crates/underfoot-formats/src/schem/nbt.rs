//! Minecraft's binary tree format, as far as schematics need it.
//!
//! It is read as it unpacks, and little is kept, so a small file cannot fill the memory.

use std::io::{BufRead, BufReader, Read};

use underfoot::Result;

use crate::error::{ensure, error};
use crate::io::DEFLATE_RATIO;

/// The limit that Minecraft itself sets.
const MAX_DEPTH: usize = 512;
const MAX_TAGS: u64 = 1 << 25;
const MAX_BYTES: u64 = 1 << 30;
/// For the names of the tags that are kept, nearly all of which are the palette's.
const MAX_KEPT_BYTES: usize = 1 << 24;
/// Some writers pad their files.
const MAX_PADDING: u64 = 1 << 16;
const COMPOUND: u8 = 10;

/// The tags that are kept, with all that is in a palette. Entities and the like are stepped over.
#[rustfmt::skip]
const KEPT: [&str; 11] = [
    "Schematic", "Materials", "Version", "Width", "Height", "Length", "Blocks", "Palette", "Data",
    "BlockData", "Entities",
];

pub(super) enum Tag {
    /// A short, read as unsigned as schematics mean it, or an int.
    Integer(i64),
    /// Where its bytes are in the unpacked data.
    Bytes {
        start: u64,
        length: u64,
    },
    /// Only its length.
    List(u64),
    Compound(Vec<(Vec<u8>, Tag)>),
    Other,
}

impl Tag {
    /// The outermost compound of a file. Everything in the file is checked to be whole.
    pub fn root(file: &[u8]) -> Result<Self> {
        let mut stream = Stream::new(file);
        if stream.number(1)? != u64::from(COMPOUND) {
            return Err(match is_gzipped(file) {
                true => {
                    error!(Unsupported, "it is gzipped, but is not a schematic; unpack it first")
                }
                false => error!(Corrupt, "it does not hold NBT data"),
            });
        }
        stream.number(2).and_then(|name| stream.skip(name))?;
        let root = stream.value(COMPOUND, 0, Keep::Known)?;
        // Only at its end is gzip's checksum read.
        let padding = std::io::copy(&mut stream.reader.take(MAX_PADDING), &mut std::io::sink());
        ensure!(padding.map_err(damaged)? < MAX_PADDING, Corrupt, "more follows its NBT data");
        Ok(root)
    }

    /// A compound's names and values. Any other tag has none.
    pub fn entries(&self) -> &[(Vec<u8>, Self)] {
        if let Self::Compound(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.entries().iter().find(|(known, _)| known == name.as_bytes()).map(|(_, tag)| tag)
    }

    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(integer) = *self { Some(integer) } else { None }
    }
}

fn is_gzipped(file: &[u8]) -> bool {
    file.starts_with(b"\x1f\x8b")
}

fn damaged(cause: std::io::Error) -> underfoot::Error {
    error!(Corrupt, "its gzip data is damaged or cut short: {cause}")
}

/// Which of a compound's tags to keep.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    None,
    Known,
    All,
}

/// The unpacked bytes of a file.
pub(super) struct Stream<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    at: u64,
    /// The most that the file could unpack to.
    most: u64,
    tags: u64,
    kept_bytes: usize,
}

impl<'a> Stream<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        let (reader, ratio): (Box<dyn Read>, _) = match is_gzipped(file) {
            true => (Box::new(flate2::bufread::GzDecoder::new(file)), DEFLATE_RATIO),
            false => (Box::new(file), 1),
        };
        let (reader, most) = (BufReader::with_capacity(1 << 16, reader), ratio * file.len() as u64);
        Self { reader, at: 0, most, tags: 0, kept_bytes: 0 }
    }

    /// Hands the next `count` bytes to `take`, in pieces.
    pub fn read(&mut self, count: u64, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let end = self.at + count;
        ensure!(end <= self.most, Corrupt, "its NBT data is cut short");
        ensure!(end <= MAX_BYTES, TooLarge, "it unpacks to over {MAX_BYTES} bytes");
        while self.at < end {
            let ready = self.reader.fill_buf().map_err(damaged)?;
            let length = ready.len().min((end - self.at) as usize);
            ensure!(length > 0, Corrupt, "its NBT data is cut short");
            take(&ready[..length])?;
            self.reader.consume(length);
            self.at += length as u64;
        }
        Ok(())
    }

    pub fn skip(&mut self, count: u64) -> Result<()> {
        self.read(count, |_| Ok(()))
    }

    fn number(&mut self, width: u64) -> Result<u64> {
        let mut number = 0;
        self.read(width, |bytes| {
            number = bytes.iter().fold(number, |number, &byte| number << 8 | u64::from(byte));
            Ok(())
        })?;
        Ok(number)
    }

    fn value(&mut self, kind: u8, depth: usize, keep: Keep) -> Result<Tag> {
        self.tags += 1;
        ensure!(depth <= MAX_DEPTH, TooLarge, "its NBT data nests over {MAX_DEPTH} deep");
        ensure!(self.tags <= MAX_TAGS, TooLarge, "its NBT data has over {MAX_TAGS} tags");
        let size = match kind {
            2 => return Ok(Tag::Integer(self.number(2)? as i64)),
            3 => return Ok(Tag::Integer((self.number(4)? as i32).into())),
            7 => {
                let (length, start) = (self.number(4)?, self.at);
                return self.skip(length).map(|()| Tag::Bytes { start, length });
            }
            9 => {
                let (kind, count) = (self.number(1)? as u8, self.number(4)?);
                (0..count).try_for_each(|_| self.value(kind, depth + 1, Keep::None).map(drop))?;
                return Ok(Tag::List(count));
            }
            COMPOUND => return self.compound(depth, keep),
            1 => 1,
            5 => 4,
            4 | 6 => 8,
            8 => self.number(2)?,
            11 => self.number(4)? * 4,
            12 => self.number(4)? * 8,
            _ => return Err(error!(Corrupt, "{kind} is not a type of NBT tag")),
        };
        self.skip(size).map(|()| Tag::Other)
    }

    fn compound(&mut self, depth: usize, keep: Keep) -> Result<Tag> {
        let (mut entries, mut name) = (Vec::new(), Vec::new());
        while let kind @ 1.. = self.number(1)? as u8 {
            let length = self.number(2)?;
            name.clear();
            self.read(length, |bytes| {
                name.extend_from_slice(if keep == Keep::None { &[] } else { bytes });
                Ok(())
            })?;
            let is_known = || KEPT.iter().any(|known| known.as_bytes() == name);
            if keep == Keep::None || keep == Keep::Known && !is_known() {
                self.value(kind, depth + 1, Keep::None)?;
                continue;
            }
            self.kept_bytes += name.len() + size_of::<(Vec<u8>, Tag)>();
            let has_room = self.kept_bytes <= MAX_KEPT_BYTES;
            ensure!(has_room, TooLarge, "its palette takes over {MAX_KEPT_BYTES} bytes");
            let within = if name == b"Palette" { Keep::All } else { Keep::Known };
            entries.push((name.clone(), self.value(kind, depth + 1, within)?));
        }
        Ok(Tag::Compound(entries))
    }
}
