//! Where a glTF file's bytes come from: the GLB container, data URIs and files beside it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use underfoot::Result;

use super::schema::{Document, item};
use crate::Import;
use crate::error::{ensure, error};
use crate::io::{quoted, read_file};

/// The most vertices, indices and instances that one file may decode to.
const MAX_ELEMENTS: usize = 1 << 29;
/// Under that, it may decode to this many, and a few more for each byte that was read. Compressed
/// meshes have under ten to a byte.
const FREE_ELEMENTS: usize = 1 << 24;
const ELEMENTS_PER_BYTE: usize = 64;

/// The JSON and the binary chunk of a GLB file, or the whole of a JSON one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let cut_short = || error!(Corrupt, "it is cut short, at {} bytes", bytes.len());
    let word = |at: usize| -> Result<usize> {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok(u32::from_le_bytes(*word) as usize)
    };
    let (version, length) = (word(4)?, word(8)?);
    ensure!(version == 2, Unsupported, "it is GLB version {version}, but only version 2 is read");
    ensure!(length <= bytes.len(), Corrupt, "it is cut short: {} of {length} bytes", bytes.len());
    let chunk = |at: usize| {
        let size = word(at)?;
        bytes.get(at + 8..).and_then(|rest| rest.get(..size)).ok_or_else(cut_short)
    };
    let json = chunk(12)?;
    let next = 20 + json.len();
    let has_binary = bytes.get(next + 4..next + 8) == Some(b"BIN\0");
    Ok((json, has_binary.then(|| chunk(next)).transpose()?))
}

/// A document's buffers and views, each loaded when it is first needed.
pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    binary: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    import: &'a Import,
    /// For each buffer, the first that names the same file.
    firsts: Vec<usize>,
    loaded: Vec<OnceCell<Result<Cow<'a, [u8]>>>>,
    decompressed: Vec<OnceCell<Result<Vec<u8>>>>,
    decoded: Cell<usize>,
    bytes_read: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        folder: Option<&'a Path>,
        import: &'a Import,
        bytes_read: usize,
    ) -> Self {
        let mut files = FxHashMap::default();
        let firsts = document.buffers.iter().enumerate().map(|(index, buffer)| {
            let name = buffer.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
            let file = name.map(|uri| inner_path(&percent_decode_str(uri).decode_utf8_lossy()));
            file.and_then(Result::ok).map_or(index, |file| *files.entry(file).or_insert(index))
        });
        Self {
            document,
            binary,
            folder,
            import,
            firsts: firsts.collect(),
            loaded: vec![OnceCell::new(); document.buffers.len()],
            decompressed: vec![OnceCell::new(); document.buffer_views.len()],
            decoded: Cell::new(0),
            bytes_read: Cell::new(bytes_read),
        }
    }

    /// Counts elements that are about to be decoded. A small file can name the same data, or
    /// data that is all zeros, any number of times.
    pub fn spend(&self, elements: usize) -> Result<()> {
        if elements > self.allowance() {
            return Err(self.overdrawn());
        }
        self.decoded.set(self.decoded.get() + elements);
        Ok(())
    }

    /// How many more elements may be decoded.
    pub fn allowance(&self) -> usize {
        let earned = self.bytes_read.get().saturating_mul(ELEMENTS_PER_BYTE);
        earned.saturating_add(FREE_ELEMENTS).min(MAX_ELEMENTS) - self.decoded.get()
    }

    pub fn overdrawn(&self) -> underfoot::Error {
        error!(
            TooLarge,
            "it declares over {} vertices, indices and instances, the limit for a file of {} bytes",
            self.decoded.get() + self.allowance(),
            self.bytes_read.get()
        )
    }

    /// The bytes of a view, and its stride if it states one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = match &view.extensions.meshopt {
            #[cfg(feature = "meshopt")]
            Some(packed) => {
                let decompress = || {
                    let bytes =
                        self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
                    self.spend(packed.count.saturating_mul(packed.byte_stride.div_ceil(16)))?;
                    super::meshopt::decompress(bytes, packed)
                };
                self.decompressed[index].get_or_init(decompress).as_deref().map_err(Clone::clone)
            }
            _ => self.slice(view.buffer, view.byte_offset, view.byte_length),
        };
        Ok((
            bytes.map_err(|error| error.at(format_args!("buffer view {index}")))?,
            view.byte_stride,
        ))
    }

    fn slice(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let first = *item(&self.firsts, buffer, "buffer")?;
        let bytes = self.loaded[first].get_or_init(|| self.load(first));
        let bytes = bytes.as_deref().map_err(Clone::clone)?;
        bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let size = bytes.len();
            error!(Corrupt, "it needs {length} bytes from {offset}, but buffer {buffer} has {size}")
        })
    }

    fn load(&self, index: usize) -> Result<Cow<'a, [u8]>> {
        let Some(uri) = &self.document.buffers[index].uri else {
            let binary = self.binary.filter(|_| index == 0).map(Cow::Borrowed);
            return binary.ok_or_else(|| error!(Corrupt, "buffer {index} has no data"));
        };
        let bytes = match uri.strip_prefix("data:") {
            Some(data) => decode_data(data).map(Cow::Owned),
            None => self.read_beside(uri).inspect(|bytes| {
                self.bytes_read.set(self.bytes_read.get().saturating_add(bytes.len()));
            }),
        };
        bytes.map_err(|error| error.at(format_args!("buffer {}", quoted(uri))))
    }

    fn read_beside(&self, uri: &str) -> Result<Cow<'a, [u8]>> {
        let name = percent_decode_str(uri).decode_utf8_lossy();
        if let Some(bytes) = self.import.supplied(&name).or_else(|| self.import.supplied(uri)) {
            return Ok(bytes.into());
        }
        let folder = self.folder.ok_or_else(|| {
            error!(Unsupported, "it is another file: supply it, or read the glTF from its path")
        })?;
        let decoded = folder.join(inner_path(&name)?);
        // Some exporters do not escape a percent sign in a file's name.
        let path = if decoded.exists() { decoded } else { folder.join(inner_path(uri)?) };
        ensure!(path.is_file(), Io, "there is no file {}", path.display());
        read_file(&path).map(Cow::Owned)
    }
}

fn decode_data(data: &str) -> Result<Vec<u8>> {
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let (_, text) =
        data.split_once(";base64,").ok_or_else(|| error!(Corrupt, "it is not base64"))?;
    GeneralPurpose::new(&base64::alphabet::STANDARD, config)
        .decode(text)
        .map_err(|cause| error!(Corrupt, "its base64 is damaged: {cause}"))
}

/// `uri` as a path that stays within the folder that it is relative to.
fn inner_path(uri: &str) -> Result<PathBuf> {
    let outside =
        || error!(Unsupported, "a buffer must be in the glTF file's folder, or in one below it");
    if uri.starts_with(['/', '\\']) || uri.contains(':') {
        return Err(outside());
    }
    let mut path = PathBuf::new();
    for part in uri.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => path.pop().then_some(()).ok_or_else(outside)?,
            name => path.push(name),
        }
    }
    Ok(path)
}
