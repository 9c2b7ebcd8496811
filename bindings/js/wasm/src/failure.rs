//! Errors, as JavaScript's `UnderfootError`.

use underfoot::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type UnderfootError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str) -> UnderfootError;
}

pub struct Failure(Error);

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Error::new(kind, message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let kind = match error.kind() {
            ErrorKind::NotFound => "not_found",
            ErrorKind::TooLarge => "too_large",
            ErrorKind::Corrupt => "corrupt",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::NotLoaded => "not_loaded",
            _ => "invalid_input",
        };
        UnderfootError::new(kind, &error.to_string()).into()
    }
}

/// Gives a panic its message, where it would otherwise read "unreachable".
#[wasm_bindgen(start)]
fn explain_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(UnderfootError::new("internal", &panic.to_string()).into())
    }));
}
