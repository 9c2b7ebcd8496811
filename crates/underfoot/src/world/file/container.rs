//! The file's frame: a header, then tagged sections that are compressed and checksummed.

use crate::bytes::{Field, Input, put_list};
use crate::error::{Result, ensure};
use crate::{Error, ErrorKind};

const MAGIC: [u8; 8] = *b"\x89UFW\r\n\x1a\n";
const VERSION: u32 = 1;
const END: Tag = *b"ENDS";
/// A section's content is stored in pieces of at most this many bytes.
const PIECE: usize = 1 << 20;

/// A section whose tag starts with a small letter may be skipped by a reader that does not know it.
pub(super) type Tag = [u8; 4];

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        let mut bytes = MAGIC.to_vec();
        VERSION.put(&mut bytes);
        Self(bytes)
    }

    pub fn section(&mut self, tag: Tag, fill: impl FnOnce(&mut Vec<u8>)) {
        let (mut content, mut encoder, start) =
            (Vec::new(), snap::raw::Encoder::new(), self.0.len());
        fill(&mut content);
        tag.put(&mut self.0);
        (content.len().div_ceil(PIECE) as u64).put(&mut self.0);
        for piece in content.chunks(PIECE) {
            put_list(
                &encoder.compress_vec(piece).expect("a piece is far below Snappy's limit"),
                &mut self.0,
            );
        }
        crc32fast::hash(&self.0[start..]).put(&mut self.0);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.section(END, |_| {});
        self.0
    }
}

/// Checked sections, still compressed.
pub(super) struct Sections<'a>(Vec<(Tag, Vec<&'a [u8]>)>);

pub(super) fn read(bytes: &[u8]) -> Result<Sections<'_>> {
    ensure!(
        MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]),
        Corrupt,
        "this is not an Underfoot world, or it was changed by a transfer as text"
    );
    let mut input = Input(bytes);
    let (_, version): ([u8; 8], u32) = (input.take()?, input.take()?);
    ensure!(version > 0, Corrupt, "the format version is 0");
    ensure!(
        version <= VERSION,
        Unsupported,
        "the world has format version {version}, and this release reads up to {VERSION}; upgrade Underfoot"
    );
    let mut sections = Vec::new();
    loop {
        let (start, offset) = (input.0, bytes.len() - input.0.len());
        let mut frame = || {
            let tag: Tag = input.take()?;
            let pieces = (0..input.count(8)?).map(|_| input.bytes()).collect::<Result<Vec<_>>>()?;
            let checksum = crc32fast::hash(&start[..start.len() - input.0.len()]);
            ensure!(
                input.take::<u32>()? == checksum,
                Corrupt,
                "its checksum does not match; the file is damaged"
            );
            Ok((tag, pieces))
        };
        match frame()
            .map_err(|error: Error| error.at(format_args!("the section at byte {offset}")))?
        {
            (END, _) => break,
            section => sections.push(section),
        }
    }
    ensure!(input.0.is_empty(), Corrupt, "{} bytes follow the end of the world", input.0.len());
    Ok(Sections(sections))
}

impl Sections<'_> {
    /// Refuses a section that matters and is not among `known`.
    pub fn expect_only(&self, known: &[Tag]) -> Result<()> {
        for (tag, _) in &self.0 {
            ensure!(
                tag[0].is_ascii_lowercase() || known.contains(tag),
                Unsupported,
                "the world has a section {} that this release does not know; upgrade Underfoot",
                tag.escape_ascii()
            );
        }
        Ok(())
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.0.iter().any(|(own, _)| *own == tag)
    }

    /// Parses a section's content, which `parse` must use up. Snappy expands at most 22-fold, so
    /// the content is bounded by the file's size.
    pub fn parse<T>(&self, tag: Tag, parse: impl FnOnce(&mut Input) -> Result<T>) -> Result<T> {
        let corrupt = |error: snap::Error| Error::new(ErrorKind::Corrupt, error.to_string());
        let unpack = || {
            let mut found = self.0.iter().filter(|(own, _)| *own == tag);
            let (Some((_, pieces)), None) = (found.next(), found.next()) else {
                return Err(Error::new(ErrorKind::Corrupt, "there must be exactly one"));
            };
            let (mut content, mut decoder) = (Vec::new(), snap::raw::Decoder::new());
            for piece in pieces {
                let (start, length) =
                    (content.len(), snap::raw::decompress_len(piece).map_err(corrupt)?);
                ensure!(
                    length <= PIECE,
                    Corrupt,
                    "a piece declares {length} bytes, over the limit of {PIECE}"
                );
                content.resize(start + length, 0);
                decoder.decompress(piece, &mut content[start..]).map_err(corrupt)?;
            }
            let mut input = Input(&content);
            let value = parse(&mut input)?;
            ensure!(input.0.is_empty(), Corrupt, "{} bytes are left over", input.0.len());
            Ok(value)
        };
        unpack().map_err(|error| error.at(format_args!("section {}", tag.escape_ascii())))
    }
}
