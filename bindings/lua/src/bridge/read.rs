//! Arguments. Nothing is coerced, so that all three Luas refuse the same values.

use mlua::{ObjectLike, Table, Value};
use underfoot::{Cell, Vec3};

use super::numbers::number;
use super::{Blame, Keyed, Problem, Result, Type};

/// A value that Lua can give.
pub trait Arg: Sized {
    fn given() -> Type;
    fn read(value: &Value) -> Result<Self>;
}

#[cold]
pub fn expected<T>(wanted: impl std::fmt::Display, found: &Value) -> Result<T> {
    let found = match found {
        Value::Integer(number) => number.to_string(),
        Value::Number(number) if number.abs() >= 1e16 => format!("{number:e}"),
        Value::Number(number) => number.to_string(),
        Value::String(text) if text.as_bytes().len() <= 40 => {
            format!("{:?}", text.to_string_lossy())
        }
        Value::UserData(object) => {
            object.type_name().map_or("userdata".into(), |name| name.to_string_lossy())
        }
        other => other.type_name().into(),
    };
    Err(Problem::new(format_args!("expected {wanted}, got {found}")))
}

pub fn field<T: Arg>(table: &Table, name: &str) -> Result<T> {
    table.get(name).map_err(Problem::from).and_then(|value| T::read(&value)).blame(name)
}

impl Arg for bool {
    fn given() -> Type {
        Type::Boolean
    }

    fn read(value: &Value) -> Result<Self> {
        value.as_boolean().map_or_else(|| expected("a boolean", value), Ok)
    }
}

impl Arg for String {
    fn given() -> Type {
        Type::String
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            Value::String(text) => {
                text.to_str().map_or_else(|_| expected("UTF-8", value), |text| Ok(text.to_owned()))
            }
            _ => expected("a string", value),
        }
    }
}

impl<T: Arg> Arg for Option<T> {
    fn given() -> Type {
        T::given().optional()
    }

    fn read(value: &Value) -> Result<Self> {
        (!value.is_nil()).then(|| T::read(value)).transpose()
    }
}

impl<T: Arg> Arg for Vec<T> {
    fn given() -> Type {
        T::given().list()
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a list", value) };
        let length = table.raw_len();
        if length == 0 && !table.is_empty() {
            return Err(Problem::new("expected a list, got a table with nothing at 1"));
        }
        // Where a list with a gap ends is each Lua's own guess.
        match stray_index(table, length as u64)? {
            None => items(table),
            Some(index) if index < 1.0 => Err(Problem::new(format_args!(
                "lists count from 1, but it has something at {index}"
            ))),
            Some(index) => Err(Problem::new(format_args!("it has a gap before {index}"))),
        }
    }
}

fn items<T: Arg>(table: &Table) -> Result<Vec<T>> {
    (1..=table.raw_len()).map(|index| item(index, &table.raw_get(index)?)).collect()
}

fn item<T: Arg>(index: usize, value: &Value) -> Result<T> {
    T::read(value).map_err(|it| it.within(format_args!("[{index}]")))
}

/// The lowest number among a table's keys that is not a whole one from 1 to `last`.
fn stray_index(table: &Table, last: u64) -> Result<Option<f64>> {
    let mut lowest = None;
    table.for_each(|key: Value, _: Value| {
        let is_stray = |it: &f64| it.fract() != 0.0 || !(1.0..=last as f64).contains(it);
        if let Some(index) = number(&key).filter(is_stray) {
            lowest = Some(lowest.map_or(index, |it| index.min(it)));
        }
        Ok(())
    })?;
    Ok(lowest)
}

/// The items of a list that may have gaps, each with its place counted from 0.
pub fn numbered<T: Arg>(table: &Table, last: u64) -> Result<Vec<(u64, T)>> {
    if let Some(index) = stray_index(table, last)? {
        let cause = format_args!("it counts from 1 to {last}, but has something at {index}");
        return Err(Problem::new(cause));
    }
    let entry = |pair: mlua::Result<(Value, Value)>| {
        let (key, value) = pair?;
        let index = u64::read(&key).or_else(|_| expected("numbers for keys", &key))?;
        Ok((index - 1, item(index as usize, &value)?))
    };
    table.pairs().map(entry).collect()
}

impl<T: Arg> Arg for Keyed<String, T> {
    fn given() -> Type {
        Type::Keyed(Box::new(T::given()))
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a table", value) };
        let mut entries = Vec::new();
        for pair in table.pairs() {
            let (key, value) = pair?;
            let key = String::read(&key).or_else(|_| expected("strings for keys", &key))?;
            entries.push((key.clone(), T::read(&value).blame(&key)?));
        }
        // Each Lua goes through a table in an order of its own.
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self(entries))
    }
}

impl<T: Arg, const N: usize> Arg for [T; N] {
    fn given() -> Type {
        T::given().list()
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a list", value) };
        items(table)?.try_into().map_err(|items: Vec<T>| {
            Problem::new(format_args!("expected a list of {N}, got one of {}", items.len()))
        })
    }
}

fn triple<T: Arg>(value: &Value) -> Result<[T; 3]> {
    let parts = |[x, y, z]: [Value; 3]| {
        Ok([T::read(&x).blame("x")?, T::read(&y).blame("y")?, T::read(&z).blame("z")?])
    };
    match value {
        Value::Table(table) if table.raw_len() > 0 => Arg::read(value),
        Value::Table(table) => parts([table.get("x")?, table.get("y")?, table.get("z")?]),
        #[cfg(feature = "luau")]
        Value::Vector(it) => parts([it.x(), it.y(), it.z()].map(|part| Value::Number(part.into()))),
        // An engine's own vector.
        Value::UserData(object) if object.get::<f64>("x").is_ok() => {
            parts([object.get("x")?, object.get("y")?, object.get("z")?])
        }
        _ => expected("a table of x, y and z", value),
    }
}

impl Arg for Vec3 {
    fn given() -> Type {
        Type::vec3_like()
    }

    fn read(value: &Value) -> Result<Self> {
        triple::<f32>(value).map(Self::from)
    }
}

impl Arg for Cell {
    fn given() -> Type {
        Type::vec3_like()
    }

    fn read(value: &Value) -> Result<Self> {
        triple::<i32>(value).map(Self::from)
    }
}
