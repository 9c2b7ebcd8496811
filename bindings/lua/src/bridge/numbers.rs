//! Numbers and ids as arguments.

use mlua::{Lua, Value};
use underfoot::crowd::AgentId;
use underfoot::nearby::BoxId;
use underfoot::prop::PropId;
use underfoot::voxel::Block;
use underfoot::{Area, Layers, LinkId};

use super::{Answer, Arg, Result, Type, expected};

pub(super) fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

impl Arg for f64 {
    fn given() -> Type {
        Type::Number
    }

    fn read(value: &Value) -> Result<Self> {
        number(value).map_or_else(|| expected("a number", value), Ok)
    }
}

fn float(value: &Value, suits: impl Fn(f32) -> bool, wanted: &str) -> Result<f32> {
    let number = number(value).map(|number| number as f32).filter(|&number| suits(number));
    number.map_or_else(|| expected(wanted, value), Ok)
}

impl Arg for f32 {
    fn given() -> Type {
        Type::Number
    }

    fn read(value: &Value) -> Result<Self> {
        float(value, f32::is_finite, "a finite number")
    }
}

/// A finite number that is not negative.
#[derive(Clone, Copy)]
pub struct Length(pub f32);

impl Arg for Length {
    fn given() -> Type {
        Type::Number
    }

    fn read(value: &Value) -> Result<Self> {
        float(value, |it| it.is_finite() && it >= 0.0, "a finite number, 0 or more").map(Self)
    }
}

/// A length that may be `math.huge`.
#[derive(Clone, Copy)]
pub struct Limit(pub f32);

impl Limit {
    pub fn or_none(limit: Option<Self>) -> f32 {
        limit.map_or(f32::INFINITY, |limit| limit.0)
    }
}

impl Arg for Limit {
    fn given() -> Type {
        Type::Number
    }

    fn read(value: &Value) -> Result<Self> {
        float(value, |it| it >= 0.0, "a number, 0 or more").map(Self)
    }
}

/// The greatest of the whole numbers that every Lua holds exactly.
const MAX_EXACT: i64 = (1 << 53) - 1;

fn whole(value: &Value, low: i64, high: i64) -> Result<i64> {
    match number(value) {
        Some(number)
            if number as i64 as f64 == number && (low..=high).contains(&(number as i64)) =>
        {
            Ok(number as i64)
        }
        Some(number) if number.fract() == 0.0 => {
            expected(format_args!("a whole number from {low} to {high}"), value)
        }
        _ => expected("a whole number", value),
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Arg for $type {
            fn given() -> Type {
                Type::Integer
            }

            fn read(value: &Value) -> Result<Self> {
                let high = i128::from(Self::MAX).min(MAX_EXACT.into()) as i64;
                whole(value, Self::MIN as i64, high).map(|number| number as Self)
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, i32);

/// A share of a search. None at all would never end it.
#[derive(Clone, Copy)]
pub struct Steps(pub u64);

impl Arg for Steps {
    fn given() -> Type {
        Type::Integer
    }

    fn read(value: &Value) -> Result<Self> {
        match number(value) {
            Some(f64::INFINITY) => Ok(Self(u64::MAX)),
            _ => whole(value, 1, MAX_EXACT).map(|steps| Self(steps as u64)),
        }
    }
}

/// Types that are plain integers in Lua, both ways.
macro_rules! numbered {
    ($($type:ty: $make:ident, $number:ident;)*) => {$(
        impl Arg for $type {
            fn given() -> Type {
                Type::Integer
            }

            fn read(value: &Value) -> Result<Self> {
                Arg::read(value).map(Self::$make)
            }
        }

        impl Answer for $type {
            fn kind() -> Type {
                Type::Integer
            }

            fn write(self, lua: &Lua) -> Result<Value> {
                self.$number().write(lua)
            }
        }
    )*};
}
numbered! {
    PropId: from_bits, to_bits;
    LinkId: from_bits, to_bits;
    BoxId: from_bits, to_bits;
    AgentId: from_bits, to_bits;
    Layers: from_bits, bits;
    Area: new, index;
    Block: from_index, index;
}
