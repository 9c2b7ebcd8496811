//! The fields of one request.

use serde_json::{Map, Value};
use underfoot::cell::Moves;
use underfoot::{Cell, Error, ErrorKind, Result, Vec3};

use crate::args::BodyArgs;

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

/// Something that a field can hold.
pub trait Field: Sized {
    /// What it looks like, to follow "must be".
    const FORM: &str;
    fn read(value: &Value) -> Option<Self>;
}

fn list<T: Field, const N: usize>(value: &Value) -> Option<[T; N]> {
    value.as_array()?.iter().map(T::read).collect::<Option<Vec<_>>>()?.try_into().ok()
}

macro_rules! fields {
    ($($kind:ty, $form:literal, $read:expr;)+) => {$(
        impl Field for $kind {
            const FORM: &str = $form;
            fn read(value: &Value) -> Option<Self> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value)
            }
        }
    )+};
}

fields! {
    bool, "true or false", Value::as_bool;
    f32, "a number within ±3.4e38", |value| Some(value.as_f64()? as f32).filter(|it| it.is_finite());
    i32, "a whole number", |value| value.as_f64().filter(|&it| it == f64::from(it as i32)).map(|it| it as i32);
    u32, "a whole number from 0 to 2^32 - 1", |value| value.as_f64().filter(|&it| it == f64::from(it as u32)).map(|it| it as u32);
    String, "a string", |value| value.as_str().map(Into::into);
    Vec3, "[x, y, z], each within ±3.4e38", |value| list(value).map(<[f32; 3]>::into);
    Vec<Vec3>, "a list of [x, y, z]", |value| value.as_array()?.iter().map(Vec3::read).collect();
    Cell, "[i, j, k], each a 32-bit whole number", |value| list(value).map(<[i32; 3]>::into);
    [i32; 2], "[i, k], each a 32-bit whole number", list;
    Moves, "\"four\", \"eight\", \"hex\" or \"fly\"", |value| Moves::named(value.as_str()?).ok();
    Fields, "an object", |value| value.as_object().cloned().map(Fields);
}

/// Those not yet taken.
pub struct Fields(Map<String, Value>);

impl Fields {
    pub fn parse(line: &[u8]) -> Result<Self> {
        match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => Ok(Self(fields)),
            Ok(_) => Err(invalid(
                r#"a request must be an object, such as {"op": "height", "at": [0, 0, 0]}"#,
            )),
            Err(_) if line.contains(&0) => Err(invalid("requests must be UTF-8, not UTF-16")),
            Err(cause) => Err(invalid(format!("bad JSON: {cause}").replace("at line 1 ", "at "))),
        }
    }

    /// A field that may be absent or null.
    pub fn optional<T: Field>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(value) = self.0.remove(name).filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        let wrong =
            || invalid(format!("`{name}` is {:.60}, but must be {}", value.to_string(), T::FORM));
        T::read(&value).map(Some).ok_or_else(wrong)
    }

    pub fn required<T: Field>(&mut self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| invalid(format!("`{name}` is missing; it must be {}", T::FORM)))
    }

    /// A field that must be given, though it may be null.
    pub fn nullable<T: Field>(&mut self, name: &str) -> Result<Option<T>> {
        if !self.0.contains_key(name) {
            return Err(invalid(format!("`{name}` is missing; it must be {} or null", T::FORM)));
        }
        self.optional(name)
    }

    pub fn body(&mut self) -> Result<BodyArgs> {
        let Some(mut fields) = self.optional::<Self>("body")? else {
            return Ok(BodyArgs::default());
        };
        let mut read = || {
            let body = BodyArgs {
                radius: fields.optional("radius")?,
                height: fields.optional("height")?,
                step: fields.optional("step")?,
                slope: fields.optional("slope")?,
                drop: fields.optional("drop")?,
                jump: fields.optional("jump")?,
                climb: fields.optional("climb")?.unwrap_or(false),
                flags: fields.optional("flags")?,
            };
            fields.finish().map(|()| body)
        };
        read().map_err(|error| error.at("`body`"))
    }

    /// Refuses a field that nothing took, which is most likely a misspelling.
    pub fn finish(&self) -> Result<()> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(invalid(format!("`{name:.60}` is not one of its fields"))))
    }
}
