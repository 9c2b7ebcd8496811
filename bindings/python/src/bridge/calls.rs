//! Calls into the library: errors and panics become exceptions, and long calls let other threads run.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use underfoot::{Effort, Error, ErrorKind, Result};

/// Taking the interpreter lock may mean waiting for another thread, so it is not done often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

thread_local! {
    /// Whether a signal handler is running in the middle of one of our calls.
    static IS_INTERRUPTED: Cell<bool> = const { Cell::new(false) };
}

fn raised(py: Python<'_>, class: &str, message: String) -> PyErr {
    let made = py.import("underfoot").and_then(|package| package.call_method1(class, (message,)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

pub fn invalid(py: Python<'_>, message: impl Into<String>) -> PyErr {
    raised(py, "InvalidInputError", message.into())
}

fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::InvalidInput => "InvalidInputError",
        ErrorKind::NotFound => "NotFoundError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::Corrupt => "CorruptError",
        ErrorKind::Unsupported => "UnsupportedError",
        ErrorKind::Io => "IoError",
        ErrorKind::NotLoaded => "NotLoadedError",
        _ => "Error",
    };
    raised(py, class, error.to_string())
}

/// For work that is too short to be worth releasing the interpreter lock.
pub fn call<T>(py: Python<'_>, work: impl FnOnce() -> Result<T>) -> PyResult<T> {
    // PyO3 would raise a panic as a BaseException, which `except Exception` misses.
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| exception(py, &error)),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref().copied()).unwrap_or("a panic");
            Err(raised(py, "InternalError", text.into()))
        }
    }
}

pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    call(py, || py.detach(work))
}

/// [`detached`] for work that Ctrl-C may stop.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    parallel: bool,
    work: impl FnOnce(&Watch) -> Result<T> + Send,
) -> PyResult<T> {
    let (result, signal) = detached(py, || {
        let watch = Watch::new(parallel);
        let result = work(&watch);
        Ok((result, watch.state.into_inner().1))
    })?;
    signal.map_or_else(|| call(py, || result), Err)
}

/// Runs Python's signal handlers now and then, and keeps what they raise.
pub struct Watch {
    pub parallel: bool,
    state: RefCell<(Instant, Option<PyErr>)>,
}

impl Watch {
    fn new(parallel: bool) -> Self {
        // A fork has the thread pool but none of its threads, and would wait on them for ever.
        static POOL_OWNER: OnceLock<u32> = OnceLock::new();
        let parallel = parallel && *POOL_OWNER.get_or_init(std::process::id) == std::process::id();
        Self { parallel, state: RefCell::new((Instant::now(), None)) }
    }

    pub fn check(&self) -> Result<()> {
        let (looked, signal) = &mut *self.state.borrow_mut();
        if signal.is_none() && looked.elapsed() > BETWEEN_LOOKS {
            let was_interrupted = IS_INTERRUPTED.replace(true);
            *signal = Python::try_attach(|py| py.check_signals().err()).flatten();
            IS_INTERRUPTED.set(was_interrupted);
            *looked = Instant::now();
        }
        signal.as_ref().map_or(Ok(()), |_| Err(Error::new(ErrorKind::Cancelled, "interrupted")))
    }

    pub fn effort(&self) -> Effort<'_> {
        let effort = if self.parallel { Effort::new().parallel() } else { Effort::new() };
        effort.on_progress(|_| match self.check() {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        })
    }
}

/// A value that threads take turns at.
#[derive(Default)]
pub struct Shared<T>(Mutex<T>);

impl<T: Send> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// It waits without the interpreter lock, which the holder may need.
    pub fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, T>> {
        if IS_INTERRUPTED.get() && matches!(self.0.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(invalid(py, "it is in use, and a signal handler cannot wait for it"));
        }
        Ok(self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner))
    }

    pub fn call<R>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> Result<R>) -> PyResult<R> {
        let mut value = self.lock(py)?;
        call(py, move || work(&mut value))
    }

    pub fn detached<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut T) -> Result<R> + Send,
    ) -> PyResult<R> {
        let value = &mut *self.lock(py)?;
        detached(py, || work(value))
    }
}
