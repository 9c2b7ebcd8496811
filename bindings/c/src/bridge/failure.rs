//! Errors and panics as codes with a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use underfoot::{Error, ErrorKind};

/// Why a call was refused.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UfError {
    /// It was not: the call succeeded.
    None,
    /// An argument is not usable: NaN, a negative radius, a null pointer, an index past the end.
    InvalidInput,
    /// An id or a name refers to nothing, or to something that was removed.
    NotFound,
    /// The request is past a stated limit of size, range or memory.
    TooLarge,
    /// Stored data is damaged or cut short.
    Corrupt,
    /// Data or options are from a later version, or use something that is not read.
    Unsupported,
    /// The progress callback asked to stop.
    Cancelled,
    /// The operating system refused a read or a write.
    Io,
    /// A ray, a sight line or a height depends on a sector that is not loaded.
    NotLoaded,
    /// The answer is longer than its buffer. The count says how long.
    ShortBuffer,
    /// Another call is using an object that this one would change, or changing one that it would use.
    Busy,
    /// A fault in the library. An object that the call was changing can now only be freed.
    Panic,
}

pub struct Failure(Box<(UfError, String)>);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(code: UfError, message: String) -> Self {
        Self(Box::new((code, message)))
    }
}

#[cold]
pub fn invalid(message: String) -> Failure {
    Failure::new(UfError::InvalidInput, message)
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::NotFound => UfError::NotFound,
            ErrorKind::TooLarge => UfError::TooLarge,
            ErrorKind::Corrupt => UfError::Corrupt,
            ErrorKind::Unsupported => UfError::Unsupported,
            ErrorKind::Cancelled => UfError::Cancelled,
            ErrorKind::Io => UfError::Io,
            ErrorKind::NotLoaded => UfError::NotLoaded,
            _ => UfError::InvalidInput,
        };
        Self::new(code, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
#[inline]
pub fn call(body: impl FnOnce() -> Result) -> UfError {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => UfError::None,
        Ok(Err(failure)) => record(failure.0.0, &failure.0.1),
        Err(panic) => {
            let literal = panic.downcast_ref::<&str>().copied();
            let cause = literal.or(panic.downcast_ref::<String>().map(String::as_str));
            record(UfError::Panic, &format!("a fault in Underfoot: {}", cause.unwrap_or("unknown")))
        }
    }
}

#[cold]
fn record(code: UfError, message: &str) -> UfError {
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has nowhere to keep it.
    MESSAGE.try_with(|kept| kept.replace(message)).ok();
    code
}

/// The message of the last call that failed on this thread, or an empty string. It lasts until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn uf_last_error() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0". The string lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn uf_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
