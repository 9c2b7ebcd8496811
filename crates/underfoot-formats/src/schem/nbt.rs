//! Minecraft's binary tree format, as far as schematics need it.

use underfoot::Result;

use crate::error::{ensure, error};

/// The limit that Minecraft itself sets.
const MAX_DEPTH: usize = 512;
const COMPOUND: u8 = 10;

/// A value, unparsed until it is asked for. Entities and the like are only ever stepped over.
#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    kind: u8,
    payload: &'a [u8],
}

impl<'a> Tag<'a> {
    /// The outermost compound. Everything in it is checked to be whole.
    pub fn root(mut bytes: &'a [u8]) -> Result<Self> {
        ensure!(bytes.first() == Some(&COMPOUND), Corrupt, "it does not hold NBT data");
        entry(&mut bytes, 0)?.map(|(_, tag)| tag).ok_or_else(|| error!(Corrupt, "it is empty"))
    }

    /// A compound's names and values. Any other tag has none.
    pub fn entries(self) -> impl Iterator<Item = (&'a [u8], Tag<'a>)> {
        let mut rest = if self.kind == COMPOUND { self.payload } else { &[] };
        std::iter::from_fn(move || entry(&mut rest, 0).ok()?)
    }

    pub fn get(self, name: &str) -> Option<Self> {
        self.entries().find(|(known, _)| *known == name.as_bytes()).map(|(_, tag)| tag)
    }

    /// A short, read as unsigned as schematics mean it, or an int.
    pub fn integer(self) -> Option<i64> {
        match (self.kind, self.payload) {
            (2, &[a, b]) => Some(u16::from_be_bytes([a, b]).into()),
            (3, &[a, b, c, d]) => Some(i32::from_be_bytes([a, b, c, d]).into()),
            _ => None,
        }
    }

    pub fn bytes(self) -> Option<&'a [u8]> {
        self.payload.get(4..).filter(|_| self.kind == 7)
    }

    /// The number of items in a list.
    pub fn count(self) -> usize {
        let mut rest = self.payload.get(1..).filter(|_| self.kind == 9).unwrap_or_default();
        length(&mut rest, 4).unwrap_or(0)
    }
}

fn take<'a>(input: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    input.split_off(..count).ok_or_else(|| error!(Corrupt, "its NBT data is cut short"))
}

fn length(input: &mut &[u8], width: usize) -> Result<usize> {
    Ok(take(input, width)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte)))
}

/// The next name and value in a compound, or `None` at its end.
fn entry<'a>(input: &mut &'a [u8], depth: usize) -> Result<Option<(&'a [u8], Tag<'a>)>> {
    let kind = take(input, 1)?[0];
    if kind == 0 {
        return Ok(None);
    }
    let name = length(input, 2).and_then(|length| take(input, length))?;
    let start = *input;
    skip(input, kind, depth)?;
    Ok(Some((name, Tag { kind, payload: &start[..start.len() - input.len()] })))
}

fn skip(input: &mut &[u8], kind: u8, depth: usize) -> Result<()> {
    ensure!(depth <= MAX_DEPTH, TooLarge, "its NBT data nests over {MAX_DEPTH} deep");
    let size = match kind {
        1 => 1,
        2 => 2,
        3 | 5 => 4,
        4 | 6 => 8,
        7 => length(input, 4)?,
        8 => length(input, 2)?,
        9 => {
            let kind = take(input, 1)?[0];
            return (0..length(input, 4)?).try_for_each(|_| skip(input, kind, depth + 1));
        }
        COMPOUND => {
            while entry(input, depth + 1)?.is_some() {}
            0
        }
        11 => length(input, 4)?.saturating_mul(4),
        12 => length(input, 4)?.saturating_mul(8),
        _ => return Err(error!(Corrupt, "{kind} is not a type of NBT tag")),
    };
    take(input, size).map(drop)
}
