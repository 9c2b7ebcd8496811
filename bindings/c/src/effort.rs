//! Threads, progress and cancelling.

use std::ffi::c_void;
use std::ops::ControlFlow;

use underfoot::Effort;

use crate::bridge::{UfError, init, when};
use crate::values::UfBool;

/// Hears that `done` of `total` parts of a job are finished, and returns whether to go on. It runs
/// on the caller's thread, and must not throw or jump out.
pub type UfOnProgress =
    Option<unsafe extern "C" fn(context: *mut c_void, done: usize, total: usize) -> UfBool>;

/// Threads, progress and cancelling for a bake, an edit or a batch. The result never depends on it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfEffort {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Spreads the work over a pool with a thread for each core. By default it is on the caller's.
    pub parallel: UfBool,
    /// What to call now and then, if anything. A job that it cancels changes nothing.
    pub on_progress: UfOnProgress,
    /// What to give to that.
    pub context: *mut c_void,
}

impl Default for UfEffort {
    fn default() -> Self {
        Self { struct_size: 0, parallel: 0, on_progress: None, context: std::ptr::null_mut() }
    }
}

impl UfEffort {
    unsafe fn report(self, done: usize, total: usize) -> ControlFlow<()> {
        match self.on_progress.map(|listener| listener(self.context, done, total)) {
            Some(0) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    pub unsafe fn get(self) -> Effort<'static> {
        let effort = when(Effort::new(), self.parallel, Effort::parallel);
        match self.on_progress {
            Some(_) => {
                effort.on_progress(move |progress| self.report(progress.done, progress.total))
            }
            None => effort,
        }
    }
}

/// Sets the defaults. `size` is `sizeof(UfEffort)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_effort_init(options: *mut UfEffort, size: usize) -> UfError {
    init(options, size)
}
