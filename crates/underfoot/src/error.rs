//! The one error type of the library.

use std::fmt;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong, for callers that react to some errors and report the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is not usable: NaN, a negative radius, an index past the end.
    InvalidInput,
    /// An id or name refers to nothing, or to something that was removed.
    NotFound,
    /// The request is past a stated limit of size, range or memory.
    TooLarge,
    /// Stored data is damaged or cut short.
    Corrupt,
    /// Stored data is from a later version, or uses something that we do not read.
    Unsupported,
    /// The caller's progress callback asked to stop.
    Cancelled,
    /// The operating system refused a read or a write.
    Io,
    /// A ray, a sight line or a height depends on a sector that is not loaded.
    NotLoaded,
}

/// A refused call. Its message names the input, the cause and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// An error of the caller's own, for instance to abandon an edit.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// The same error with `place` (a file, a line, a node) before its message.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the given kind unless the condition holds. A NaN fails every comparison,
/// so state what must be true.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
