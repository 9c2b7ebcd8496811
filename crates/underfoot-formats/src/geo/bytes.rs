//! Little-endian fields, read without trusting any count.

use underfoot::{Result, Vec3};

use crate::error::{ensure, error};

/// The one version of both files.
pub(super) const VERSION: u8 = 1;

pub(super) struct Fields<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Fields<'a> {
    /// The fields after the signature and the version.
    pub fn after(signature: &[u8; 4], name: &str, bytes: &'a [u8]) -> Result<Self> {
        ensure!(!bytes.is_empty(), Corrupt, "the file is empty");
        let mut fields = Self { rest: bytes, length: bytes.len() };
        ensure!(
            fields.array("the signature")? == *signature,
            Corrupt,
            "it does not begin with {}, so it is not a {name} file",
            signature.escape_ascii()
        );
        let version = fields.byte("the version")?;
        ensure!(version == VERSION, Unsupported, "the version is {version}, but we read {VERSION}");
        Ok(fields)
    }

    /// Checks that `count` records of at least `size` bytes can follow.
    pub fn expect(&self, count: u64, size: u64, name: &str) -> Result<()> {
        ensure!(
            count * size <= self.rest.len() as u64,
            Corrupt,
            "the file is cut short: {count} {name} need {} bytes after byte {}, but {} are left",
            count * size,
            self.length - self.rest.len(),
            self.rest.len()
        );
        Ok(())
    }

    pub fn take(&mut self, count: usize, name: &str) -> Result<&'a [u8]> {
        let length = self.length;
        let cut = || error!(Corrupt, "the file is cut short: it ends at byte {length}, in {name}");
        self.rest.split_off(..count).ok_or_else(cut)
    }

    fn array<const N: usize>(&mut self, name: &str) -> Result<[u8; N]> {
        self.take(N, name).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self, name: &str) -> Result<u8> {
        self.array(name).map(|[byte]| byte)
    }

    pub fn float(&mut self, name: &str) -> Result<f32> {
        self.array(name).map(f32::from_le_bytes)
    }

    pub fn point(&mut self, name: &str) -> Result<Vec3> {
        Ok(Vec3::new(self.float(name)?, self.float(name)?, self.float(name)?))
    }

    /// UTF-8 after its length, which has seven bits to a byte, low ones first.
    pub fn text(&mut self, name: &str) -> Result<&'a str> {
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte(name)?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                let text = str::from_utf8(self.take(length, name)?);
                return text.map_err(|_| error!(Corrupt, "{name} is not UTF-8"));
            }
        }
        Err(error!(Corrupt, "{name} claims to be over 2^28 bytes long"))
    }

    /// Whether the rest starts with `tag`, or ends partway through it.
    pub fn may_follow(&self, tag: &[u8]) -> bool {
        !self.rest.is_empty() && self.rest.iter().zip(tag).all(|(a, b)| a == b)
    }

    /// An `i32` that may not be negative.
    pub fn count(&mut self, name: &str) -> Result<u32> {
        let count = self.array(name).map(i32::from_le_bytes)?;
        count.try_into().map_err(|_| error!(Corrupt, "{name} is {count}, but must be 0 or more"))
    }
}

pub(super) fn put_floats(out: &mut Vec<u8>, floats: impl IntoIterator<Item = f32>) {
    out.extend(floats.into_iter().flat_map(f32::to_le_bytes));
}

/// The library's limits keep every count under 2^31.
pub(super) fn put_count(out: &mut Vec<u8>, count: usize) {
    out.extend((count as u32).to_le_bytes());
}

pub(super) fn put_text(out: &mut Vec<u8>, text: &str) {
    let mut length = text.len();
    while length >= 0x80 {
        out.push(length as u8 | 0x80);
        length >>= 7;
    }
    out.push(length as u8);
    out.extend(text.bytes());
}
