//! Results.

use mlua::{Lua, Value};
use underfoot::{Aabb, Cell, Status, Vec3};

use super::{Field, Problem, Result, Type};

/// A value that Lua can be given.
pub trait Answer {
    fn kind() -> Type;
    fn write(self, lua: &Lua) -> Result<Value>;
}

macro_rules! plain {
    ($($type:ty: $kind:ident, |$it:pat_param, $lua:pat_param| $value:expr;)*) => {$(
        impl Answer for $type {
            fn kind() -> Type {
                Type::$kind
            }

            fn write(self, $lua: &Lua) -> Result<Value> {
                let $it = self;
                Ok($value)
            }
        }
    )*};
}
plain! {
    (): Nothing, |(), _| Value::Nil;
    bool: Boolean, |it, _| Value::Boolean(it);
    f32: Number, |it, _| Value::Number(it.into());
    f64: Number, |it, _| Value::Number(it);
    u8: Integer, |it, _| Value::Integer(it.into());
    u16: Integer, |it, _| Value::Integer(it.into());
    i32: Integer, |it, _| Value::Integer(it.into());
    u32: Integer, |it, lua| u64::from(it).write(lua)?;
    usize: Integer, |it, lua| (it as u64).write(lua)?;
    u64: Integer, |it, _| it.try_into().map_or(Value::Number(it as f64), Value::Integer);
    &str: String, |it, lua| Value::String(lua.create_string(it)?);
    String: String, |it, lua| it.as_str().write(lua)?;
}

impl Answer for Status {
    fn kind() -> Type {
        let names = &[
            "complete",
            "partial",
            "unreachable",
            "blocked",
            "bad_start",
            "bad_goal",
            "budget_spent",
            "not_loaded",
        ];
        Type::Words(names).named("Status", "How a query ended. Only `complete` is success.")
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        self.name().write(lua)
    }
}

fn triple<T: Answer>(parts: [T; 3], lua: &Lua) -> Result<Value> {
    let table = lua.create_table_with_capacity(0, 3)?;
    for (axis, part) in ["x", "y", "z"].into_iter().zip(parts) {
        table.raw_set(axis, part.write(lua)?)?;
    }
    Ok(Value::Table(table))
}

impl Answer for Vec3 {
    fn kind() -> Type {
        Type::vec3()
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        triple(self.to_array(), lua)
    }
}

impl Answer for Cell {
    fn kind() -> Type {
        Type::vec3()
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        triple(self.to_array(), lua)
    }
}

impl Answer for Aabb {
    fn kind() -> Type {
        let corners = ["min", "max"].map(|name| Field::new(name, Type::vec3()));
        Type::Record(corners.into()).named("Box", "A box in world units.")
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        Keyed(vec![("min", self.min), ("max", self.max)]).write(lua)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn kind() -> Type {
        T::kind().optional()
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        self.map_or(Ok(Value::Nil), |value| value.write(lua))
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn kind() -> Type {
        T::kind().list()
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        // One at a time: LuaJIT lets Rust hold only 8,000 of its values.
        let table = lua.create_table_with_capacity(self.len(), 0)?;
        for (index, item) in self.into_iter().enumerate() {
            table.raw_seti(index + 1, item.write(lua)?)?;
        }
        Ok(Value::Table(table))
    }
}

/// A table with strings for keys.
#[derive(Clone)]
pub struct Keyed<K, V>(pub Vec<(K, V)>);

impl<K: Answer, V: Answer> Answer for Keyed<K, V> {
    fn kind() -> Type {
        Type::Keyed(Box::new(V::kind()))
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        let table = lua.create_table_with_capacity(0, self.0.len())?;
        for (key, value) in self.0 {
            table.raw_set(key.write(lua)?, value.write(lua)?)?;
        }
        Ok(Value::Table(table))
    }
}

/// Gathers items that will each be a table, unless they would take gigabytes.
pub fn listed<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    const MAX_ITEMS: usize = 1 << 22;
    let items: Vec<T> = items.into_iter().take(MAX_ITEMS + 1).collect();
    match items.len() {
        ..=MAX_ITEMS => Ok(items),
        _ => {
            Err(Problem::new(format_args!("a list holds {MAX_ITEMS} cells; ask for fewer at once")))
        }
    }
}
