//! Little-endian numbers, counts and text, read without trusting them.

use crate::error::{Result, ensure};
use crate::{Aabb, Error, ErrorKind, Vec3};

pub(crate) trait Field: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(input: &mut Input) -> Result<Self>;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Field for $number {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn take(input: &mut Input) -> Result<Self> {
                let (bytes, rest) = input.0.split_first_chunk().ok_or_else(cut_short)?;
                input.0 = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )+};
}
numbers!(u8, u16, u32, i32, u64, f32, f64);

#[cold]
fn cut_short() -> Error {
    Error::new(ErrorKind::Corrupt, "the data is cut short")
}

impl<T: Field + Copy + Default, const N: usize> Field for [T; N] {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }

    #[inline]
    fn take(input: &mut Input) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = input.take()?;
        }
        Ok(items)
    }
}

impl Field for Vec3 {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        self.to_array().put(out);
    }

    #[inline]
    fn take(input: &mut Input) -> Result<Self> {
        input.take::<[f32; 3]>().map(Self::from)
    }
}

impl Field for Aabb {
    fn put(&self, out: &mut Vec<u8>) {
        [self.min, self.max].put(out);
    }

    fn take(input: &mut Input) -> Result<Self> {
        Self { min: input.take()?, max: input.take()? }.checked("a box")
    }
}

pub(crate) fn put_list<T: Field>(items: &[T], out: &mut Vec<u8>) {
    (items.len() as u64).put(out);
    items.iter().for_each(|item| item.put(out));
}

pub(crate) struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    #[inline]
    pub fn take<T: Field>(&mut self) -> Result<T> {
        T::take(self)
    }

    /// The next so many bytes.
    #[inline]
    pub fn slice(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(cut_short)
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize) -> Result<()> {
        self.slice(bytes).map(drop)
    }

    /// A count of items that each take at least `size` bytes, refused if they cannot all be there.
    pub fn count(&mut self, size: usize) -> Result<usize> {
        let count: u64 = self.take()?;
        ensure!(
            count <= (self.0.len() / size) as u64,
            Corrupt,
            "the data is cut short: {count} items are declared, and {} bytes are left",
            self.0.len()
        );
        Ok(count as usize)
    }

    pub fn list<T: Field>(&mut self) -> Result<Vec<T>> {
        let count = self.count(size_of::<T>())?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(self.take()?);
        }
        Ok(items)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let count = self.count(1)?;
        self.slice(count)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        let length = self.count(1)?;
        self.text_of(length)
    }

    /// Text whose length in bytes has been read.
    pub fn text_of(&mut self, length: usize) -> Result<&'a str> {
        str::from_utf8(self.slice(length)?)
            .map_err(|_| Error::new(ErrorKind::Corrupt, "a name is not UTF-8"))
    }
}
