//! Tables with fixed keys, and strings from a fixed set.

use mlua::{Table, Value};

use super::{Problem, Result, expected};

/// A Rust name as Lua spells it, worked out while compiling.
pub struct Camel([u8; 24], usize);

impl Camel {
    pub const fn of(snake: &str) -> Self {
        let (mut camel, mut next, mut raised) = (Self([0; 24], 0), 0, false);
        while next < snake.len() {
            let byte = snake.as_bytes()[next];
            if byte != b'_' {
                camel.0[camel.1] = if raised { byte.to_ascii_uppercase() } else { byte };
                camel.1 += 1;
            }
            (raised, next) = (byte == b'_', next + 1);
        }
        camel
    }

    pub const fn text(&self) -> &str {
        match str::from_utf8(self.0.split_at(self.1).0) {
            Ok(text) => text,
            Err(_) => panic!("only ASCII was changed"),
        }
    }
}

/// A misspelt option would otherwise be left out in silence.
pub fn refuse_other_keys(table: &Table, known: &[&str]) -> Result<()> {
    for pair in table.pairs::<Value, Value>() {
        let (key, _) = pair?;
        let is_known = |key: &[u8]| known.iter().any(|name| name.as_bytes() == key);
        if !key.as_string().is_some_and(|key| is_known(&key.as_bytes())) {
            return expected(format_args!("only the keys {}", known.join(", ")), &key);
        }
    }
    Ok::<_, Problem>(())
}

/// Declares tables that Lua gives. Their keys are the fields' names in camel case.
macro_rules! options {
    ($(
        $(#[doc = $doc:literal])* $vis:vis struct $name:ident {
            $($(#[doc = $field_doc:literal])* $field_vis:vis $field:ident: $type:ty,)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone)]
        $vis struct $name {
            $($field_vis $field: $type,)*
        }

        const _: () = {
            use $crate::bridge::{Arg, Camel, Field, Result, Type};

            impl $name {
                const KEYS: &[&str] = &[$(Camel::of(stringify!($field)).text()),*];

                fn fields() -> Vec<Field> {
                    let fields = [$((concat!($($field_doc),*), <$type>::given())),*];
                    let keyed = Self::KEYS.iter().zip(fields);
                    keyed.map(|(name, (doc, kind))| Field { name, doc, kind }).collect()
                }

                /// Reads its own keys, and takes no notice of others.
                fn read_fields(table: &mlua::Table) -> Result<Self> {
                    let [$($field),*] = *Self::KEYS else { unreachable!("each field has a key") };
                    Ok(Self { $($field: $crate::bridge::field(table, $field)?,)* })
                }
            }

            impl Arg for $name {
                fn given() -> Type {
                    Type::Record(Self::fields()).named(stringify!($name), concat!($($doc),*))
                }

                fn read(value: &mlua::Value) -> Result<Self> {
                    let mlua::Value::Table(table) = value else {
                        return $crate::bridge::expected("a table", value);
                    };
                    $crate::bridge::refuse_other_keys(table, Self::KEYS)?;
                    Self::read_fields(table)
                }
            }
        };
    )*};
}
pub(crate) use options;

/// Declares tables that Lua is given. Their keys are the fields' names in camel case.
macro_rules! answers {
    ($(
        $(#[doc = $doc:literal])* $vis:vis struct $name:ident {
            $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        $vis struct $name {
            $($field: $type,)*
        }

        const _: () = {
            use $crate::bridge::{Answer, Camel, Field, Result, Type};

            const KEYS: &[&str] = &[$(Camel::of(stringify!($field)).text()),*];

            impl Answer for $name {
                fn kind() -> Type {
                    let fields = [$((concat!($($field_doc),*), <$type as Answer>::kind())),*];
                    let keyed = KEYS.iter().zip(fields);
                    let fields = keyed.map(|(name, (doc, kind))| Field { name, doc, kind });
                    Type::Record(fields.collect()).named(stringify!($name), concat!($($doc),*))
                }

                fn write(self, lua: &mlua::Lua) -> Result<mlua::Value> {
                    let table = lua.create_table_with_capacity(0, KEYS.len())?;
                    for (key, value) in KEYS.iter().zip([$(self.$field.write(lua)?),*]) {
                        if !value.is_nil() {
                            table.raw_set(*key, value)?;
                        }
                    }
                    Ok(mlua::Value::Table(table))
                }
            }
        };
    )*};
}
pub(crate) use answers;

/// Lets Lua give a value as one of some strings, in any letter case.
macro_rules! words {
    ($type:ty: $($word:literal => $value:expr),+ $(,)?) => {
        impl $crate::bridge::Arg for $type {
            fn given() -> $crate::bridge::Type {
                $crate::bridge::Type::Words(&[$($word),+])
            }

            fn read(value: &mlua::Value) -> $crate::bridge::Result<Self> {
                let text = value.as_string().map(|text| text.as_bytes());
                $(if text.as_ref().is_some_and(|it| it.eq_ignore_ascii_case($word.as_bytes())) {
                    return Ok($value);
                })+
                let words = [$(stringify!($word)),+].join(", ");
                $crate::bridge::expected(format_args!("one of {words}"), value)
            }
        }
    };
}
pub(crate) use words;
