//! Why a call was refused, and which argument is to blame.

use std::fmt::Display;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

pub struct Problem {
    /// The way to the bad value, such as `options.palette[2].name`. It is empty while that is not
    /// known, and `None` if no argument is at fault.
    place: Option<String>,
    cause: String,
}

impl Problem {
    #[cold]
    pub fn new(cause: impl Display) -> Self {
        Self { place: Some(String::new()), cause: cause.to_string() }
    }

    pub fn blameless(self) -> Self {
        Self { place: None, ..self }
    }

    /// Puts a name, or an index in brackets, before the place.
    #[cold]
    pub fn within(self, outer: impl Display) -> Self {
        let place = self.place.map(|inner| {
            let dot = if inner.is_empty() || inner.starts_with('[') { "" } else { "." };
            format!("{outer}{dot}{inner}")
        });
        Self { place, ..self }
    }

    /// The message, in the form of those of Lua's own library. With no place, the arguments were
    /// refused together.
    pub fn message(self, call: &str, params: &[&str]) -> String {
        let cause = self.cause;
        let place =
            self.place.map(|place| if place.is_empty() { params.join(", ") } else { place });
        match place.as_deref() {
            None | Some("") => format!("{call}: {cause}"),
            Some("this") => format!("bad argument 'self' to '{call}' ({cause}); call it with ':'"),
            Some(place) => format!("bad argument '{place}' to '{call}' ({cause})"),
        }
    }
}

impl From<underfoot::Error> for Problem {
    fn from(error: underfoot::Error) -> Self {
        Self::new(error)
    }
}

impl From<mlua::Error> for Problem {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::RuntimeError(text) => Self::new(without_traceback(&text)),
            other => Self::new(other),
        }
    }
}

fn without_traceback(text: &str) -> &str {
    text.split_once("\nstack traceback:").map_or(text, |(message, _)| message)
}

pub trait Blame<T> {
    /// Names the argument that an error is about.
    fn blame(self, argument: &str) -> Result<T>;
}

impl<T, E: Into<Problem>> Blame<T> for Result<T, E> {
    fn blame(self, argument: &str) -> Result<T> {
        self.map_err(|error| error.into().within(argument))
    }
}
