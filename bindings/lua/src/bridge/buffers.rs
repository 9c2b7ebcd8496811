//! Bulk data: little-endian numbers in a Luau `buffer`, or in a string in the other Luas.

use mlua::{Lua, Value};

use super::{Answer, Arg, Problem, Result, Type, expected};

/// A number as it lies in a buffer.
pub trait Element: Arg + Copy {
    fn decode(bytes: &[u8]) -> Result<Vec<Self>>;
    fn encode(self, bytes: &mut Vec<u8>);
}

macro_rules! elements {
    ($($type:ident),*) => {$(
        impl Element for $type {
            fn decode(bytes: &[u8]) -> Result<Vec<Self>> {
                match bytes.as_chunks() {
                    (chunks, []) => Ok(chunks.iter().copied().map(Self::from_le_bytes).collect()),
                    _ => Err(Problem::new(format_args!(
                        "its {} bytes are not a whole number of {}",
                        bytes.len(),
                        stringify!($type)
                    ))),
                }
            }

            fn encode(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
elements!(u8, u16, u32, i32, f32, f64);

/// Numbers from a buffer, a string or a plain list.
#[derive(Clone)]
pub struct Numbers<T>(pub Vec<T>);

impl<T: Element> Numbers<T> {
    /// The numbers in groups, such as the three of a point.
    pub fn groups<const N: usize>(&self) -> Result<&[[T; N]]> {
        match self.0.as_chunks() {
            (groups, []) => Ok(groups),
            _ => Err(Problem::new(format_args!(
                "expected a multiple of {N} numbers, got {}",
                self.0.len()
            ))),
        }
    }
}

impl<T: Element> Arg for Numbers<T> {
    fn given() -> Type {
        Type::Either(vec![Type::Bytes, Type::String, Type::Number.list()])
            .named("Numbers", "Little-endian numbers of the type that the call names, or a list.")
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            #[cfg(feature = "luau")]
            Value::Buffer(buffer) => T::decode(&buffer.to_vec()),
            Value::String(text) => T::decode(&text.as_bytes()),
            Value::Table(_) => Vec::read(value),
            _ => expected("a buffer, a string or a list of numbers", value),
        }
        .map(Self)
    }
}

/// What an earlier call returned. A buffer of the right size is written over, and given back.
pub struct Reused(#[cfg(feature = "luau")] Option<mlua::Buffer>);

impl Arg for Reused {
    fn given() -> Type {
        Type::Bytes
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            #[cfg(feature = "luau")]
            Value::Buffer(buffer) => Ok(Self(Some(buffer.clone()))),
            #[cfg(not(feature = "luau"))]
            Value::String(_) => Ok(Self()),
            _ => expected("what an earlier call returned", value),
        }
    }
}

pub struct Packed {
    bytes: Vec<u8>,
    #[cfg_attr(
        not(feature = "luau"),
        expect(dead_code, reason = "strings cannot be written over")
    )]
    reused: Option<Reused>,
}

impl Packed {
    pub fn of<T: Element>(numbers: impl IntoIterator<Item = T>) -> Self {
        let numbers = numbers.into_iter();
        let mut bytes = Vec::with_capacity(numbers.size_hint().0 * size_of::<T>());
        numbers.for_each(|number| number.encode(&mut bytes));
        Self { bytes, reused: None }
    }

    pub fn reusing(self, reused: Option<Reused>) -> Self {
        Self { bytes: self.bytes, reused }
    }
}

impl Answer for Packed {
    fn kind() -> Type {
        Type::Bytes
    }

    #[cfg(feature = "luau")]
    fn write(self, lua: &Lua) -> Result<Value> {
        match self.reused {
            Some(Reused(Some(buffer))) if buffer.len() == self.bytes.len() => {
                buffer.write_bytes(0, &self.bytes);
                Ok(Value::Buffer(buffer))
            }
            _ => Ok(Value::Buffer(lua.create_buffer(self.bytes)?)),
        }
    }

    #[cfg(not(feature = "luau"))]
    fn write(self, lua: &Lua) -> Result<Value> {
        Ok(Value::String(lua.create_string(self.bytes)?))
    }
}
