//! Typed arrays within glTF buffers.

use underfoot::Result;

use super::buffer::Buffers;
use super::schema::{Accessor, item};
use crate::error::{ensure, error};

/// The longest accessor that may start as zeros, with no bytes to vouch for its length.
const MAX_UNBACKED: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(error!(Corrupt, "{code} is not a component type")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, b: &[u8]) -> f64 {
        match self {
            Self::I8 => (b[0] as i8).into(),
            Self::U8 => b[0].into(),
            Self::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            Self::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            Self::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }

    /// A stored value as a number: from -1 to 1 if it is a `normalized` integer.
    pub fn number(self, stored: f64, normalized: bool) -> f32 {
        let full = match self {
            Self::I8 if normalized => 127.0,
            Self::U8 if normalized => 255.0,
            Self::I16 if normalized => 32767.0,
            Self::U16 if normalized => 65535.0,
            _ => return stored as f32,
        };
        (stored / full).max(-1.0) as f32
    }
}

impl Buffers<'_> {
    /// An accessor of `N` numbers per element.
    pub fn vectors<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let read = || {
            let component = Component::from_code(accessor.component_type)?;
            self.elements(accessor, |stored: [f64; N]| {
                stored.map(|value| component.number(value, accessor.normalized))
            })
        };
        read().map_err(|error| error.at(format_args!("accessor {index}")))
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let code = accessor.component_type;
        ensure!(
            matches!(code, 5121 | 5123 | 5125),
            Corrupt,
            "accessor {index} holds indices, but its component type {code} is not unsigned"
        );
        self.elements(accessor, |[value]| value as u32)
            .map_err(|error| error.at(format_args!("accessor {index}")))
    }

    fn elements<const N: usize, T: Clone>(
        &self,
        accessor: &Accessor,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let Accessor { count, byte_offset, ref shape, .. } = *accessor;
        let expected = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        ensure!(shape == expected, Corrupt, "its type is {shape}, where {expected} is needed");
        let component = Component::from_code(accessor.component_type)?;
        let mut elements: Vec<T> = match accessor.buffer_view {
            Some(view) => self.stored(view, byte_offset, count, component)?.map(&convert).collect(),
            None => {
                ensure!(count <= MAX_UNBACKED, TooLarge, "it has {count} elements but no data");
                self.spend(count)?;
                vec![convert([0.0; N]); count]
            }
        };
        if let Some(sparse) = &accessor.sparse {
            let (at, values) = (&sparse.indices, &sparse.values);
            let index_type = Component::from_code(at.component_type)?;
            let at = self.stored(at.buffer_view, at.byte_offset, sparse.count, index_type)?;
            let values =
                self.stored(values.buffer_view, values.byte_offset, sparse.count, component)?;
            for ([at], value) in at.zip(values) {
                ensure!(at < count as f64, Corrupt, "it replaces element {at}, but has {count}");
                elements[at as usize] = convert(value);
            }
        }
        Ok(elements)
    }

    fn stored<const N: usize>(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<impl Iterator<Item = [f64; N]>> {
        let (bytes, stride) = self.view(view)?;
        let size = N * component.size();
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        ensure!(stride >= size, Corrupt, "its stride {stride} is under its element's {size} bytes");
        let room = bytes.len().checked_sub(offset.saturating_add(size));
        let room = room.map_or(0, |spare| spare / stride + 1);
        ensure!(count <= room, Corrupt, "it has {count} elements, but view {view} holds {room}");
        self.spend(count)?;
        Ok((0..count).map(move |element| {
            let start = offset + element * stride;
            std::array::from_fn(|n| component.read(&bytes[start + n * component.size()..]))
        }))
    }
}
