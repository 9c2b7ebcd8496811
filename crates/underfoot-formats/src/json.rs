//! JSON with errors that give their line and column first, as those of documents do.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use underfoot::Result;

use crate::error::error;
use crate::io::quoted;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    // DOS ended its files with this control character.
    from_str(text.trim_end_matches(['\x1a', '\0'])).map_err(|cause| {
        let (line, column, text) = (cause.line(), cause.column().max(1), cause.to_string());
        let message = text.rsplit_once(" at line ").map_or(&*text, |parts| parts.0);
        let message = match cause.is_data() {
            true => plain(message),
            false => format!("cannot read it as JSON: {message}"),
        };
        match line {
            0 => error!(Corrupt, "{message:.400}"),
            _ => error!(Corrupt, "{line}:{column}: {message:.400}"),
        }
    })
}

/// Takes `3.0` for a whole number too, as glTF allows and as some languages must write it.
pub(crate) fn from_str<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(text).or_else(|cause| {
        if !cause.to_string().starts_with("invalid type: floating point") {
            return Err(cause);
        }
        let mut value = serde_json::from_str(text)?;
        make_whole(&mut value);
        // Only the first error has a place, so it stands if a number is still at fault.
        T::deserialize(value).map_err(|later| {
            if later.to_string().starts_with("invalid type: floating point") {
                cause
            } else {
                later
            }
        })
    })
}

fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            let whole =
                value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
            whole.into_iter().for_each(|number| *value = (number as i64).into());
        }
    }
}

/// The parser's message, without Rust's names for what was expected.
fn plain(message: &str) -> String {
    let Some((found, wanted)) = message.rsplit_once(", expected ") else { return message.into() };
    let wanted = match wanted {
        "f32" | "f64" => "a number",
        "i32" => "a whole number",
        "u32" => "a whole number from 0",
        // It takes a list for an object's values in order, and so complains of the length.
        _ if wanted.starts_with("struct ") => return "expected an object here".into(),
        _ => wanted,
    };
    format!("{found}, expected {wanted}")
}

/// A whole number, which some languages can only write as `3.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Whole(i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = Some(Self(number as i32)).filter(|it| f64::from(it.0) == number);
        whole.ok_or_else(|| format!("{number:?} is not a whole number that fits in 32 bits"))
    }
}

impl From<Whole> for i32 {
    fn from(whole: Whole) -> Self {
        whole.0
    }
}

/// An object in which no key comes twice.
pub(crate) fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    from.deserialize_map(Table(PhantomData))
}

struct Table<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Table<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut table = BTreeMap::new();
        while let Some(name) = entries.next_key::<String>()? {
            if table.contains_key(&name) {
                return Err(A::Error::custom(format!("{} is given twice", quoted(&name))));
            }
            table.insert(name, entries.next_value()?);
        }
        Ok(table)
    }
}
