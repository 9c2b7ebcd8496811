//! Buffers for scripts that run in all three Luas, which each have their own way to read bytes.

use mlua::{Lua, Value};

use crate::bridge::{Answer, Arg, Element, Numbers, Packed, Result, Type, calls, words};

/// Numbers whose type another argument gives.
struct Untyped(Value);

impl Arg for Untyped {
    fn given() -> Type {
        Numbers::<f64>::given()
    }

    fn read(value: &Value) -> Result<Self> {
        Ok(Self(value.clone()))
    }
}

impl Answer for Untyped {
    fn kind() -> Type {
        Type::Number.list()
    }

    fn write(self, _: &Lua) -> Result<Value> {
        Ok(self.0)
    }
}

struct Format {
    pack: fn(Untyped) -> Result<Packed>,
    unpack: fn(Untyped, &Lua) -> Result<Value>,
}

impl Format {
    fn of<T: Element + Answer>() -> Self {
        Self {
            pack: |numbers| Ok(Packed::of(Numbers::<T>::read(&numbers.0)?.0)),
            unpack: |bytes, lua| Numbers::<T>::read(&bytes.0)?.0.write(lua),
        }
    }
}

words!(Format:
    "u8" => Self::of::<u8>(),
    "u16" => Self::of::<u16>(),
    "u32" => Self::of::<u32>(),
    "i32" => Self::of::<i32>(),
    "f32" => Self::of::<f32>(),
    "f64" => Self::of::<f64>(),
);

calls!(
    pub mod functions {
        /// Puts a list of numbers in a buffer.
        fn pack(format: Format, numbers: Untyped) -> Packed {
            (format.pack)(numbers).blame("numbers")?
        }

        /// Lists the numbers in a buffer.
        fn unpack<lua>(format: Format, bytes: Untyped) -> Untyped {
            Untyped((format.unpack)(bytes, lua).blame("bytes")?)
        }
    }
);
