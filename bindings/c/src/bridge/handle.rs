//! Opaque handles. Each knows its type and who is using it, so misuse is an error and not a race.

use std::any::{TypeId, type_name};
use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Failure, Out, Result, UfError, call, invalid};

/// Above the count of readers.
const CHANGING: u32 = 1 << 31;
const BROKEN: u32 = 1 << 30;

struct Header {
    kind: TypeId,
    name: &'static str,
    users: AtomicU32,
    free: unsafe fn(*mut c_void),
}

/// What a `*mut T` that C holds really points to.
#[repr(C)]
struct Handle<T> {
    header: Header,
    value: UnsafeCell<T>,
}

/// A type that is never passed to [`unique`], and so needs no count of its readers.
pub trait Frozen: Sync + 'static {}

pub struct Made<T>(Out<*mut T>);

/// The place for a new handle, which is null until it is set.
pub unsafe fn made<T>(place: *mut *mut T, name: &str) -> Result<Made<T>> {
    Out::new(place, name)?.set(std::ptr::null_mut())?;
    Out::new(place, name).map(Made)
}

impl<T: Send + 'static> Made<T> {
    pub fn set(self, value: T) -> Result {
        unsafe fn free<T>(handle: *mut c_void) {
            drop(Box::from_raw(handle.cast::<Handle<T>>()));
        }
        let (kind, name) = (TypeId::of::<T>(), type_name::<T>());
        let header = Header { kind, name, users: AtomicU32::new(0), free: free::<T> };
        self.0.set(Box::into_raw(Box::new(Handle { header, value: value.into() })).cast::<T>())
    }
}

/// A handle of any type as one of this type, if it is one.
#[inline]
pub unsafe fn downcast<T: 'static>(handle: *const c_void) -> Option<*mut T> {
    let header = handle.cast::<Header>().as_ref()?;
    (header.kind == TypeId::of::<T>()).then_some(handle.cast_mut().cast())
}

#[cold]
pub unsafe fn mismatch(handle: *const c_void, name: &str, wanted: &str) -> Failure {
    let found = handle.cast::<Header>().as_ref().map_or("NULL", |header| header.name);
    let [found, wanted] = [found, wanted].map(|path| path.rsplit(':').next().unwrap_or(path));
    invalid(format!("{name} is {found}, but must be {wanted}"))
}

#[inline]
unsafe fn checked<'a, T: 'static>(handle: *const T, name: &str) -> Result<&'a Handle<T>> {
    match downcast::<T>(handle.cast()) {
        Some(_) => Ok(&*handle.cast()),
        None => Err(mismatch(handle.cast(), name, type_name::<T>())),
    }
}

#[cold]
fn refusal(users: u32, name: &str) -> Failure {
    if users & BROKEN == 0 {
        Failure::new(
            UfError::Busy,
            format!("{name} is in use by another call, or twice by this one"),
        )
    } else {
        Failure::new(UfError::Panic, format!("{name} was broken by an earlier fault in Underfoot"))
    }
}

#[inline]
pub unsafe fn frozen<'a, T: Frozen>(handle: *const T, name: &str) -> Result<&'a T> {
    Ok(&*checked(handle, name)?.value.get())
}

pub struct Shared<'a, T>(&'a Handle<T>);

#[inline]
pub unsafe fn shared<'a, T: Sync + 'static>(handle: *const T, name: &str) -> Result<Shared<'a, T>> {
    // Dropping it takes back the count, also when it is refused.
    let reader = Shared(checked(handle, name)?);
    let users = reader.0.header.users.fetch_add(1, Ordering::Acquire);
    if users < BROKEN { Ok(reader) } else { Err(refusal(users, name)) }
}

impl<T> Deref for Shared<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: nobody can start changing it while this reader is counted.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> Drop for Shared<'_, T> {
    fn drop(&mut self) {
        self.0.header.users.fetch_sub(1, Ordering::Release);
    }
}

pub struct Unique<'a, T>(&'a Handle<T>);

#[inline]
pub unsafe fn unique<'a, T: 'static>(handle: *mut T, name: &str) -> Result<Unique<'a, T>> {
    let handle = checked(handle, name)?;
    match handle.header.users.compare_exchange(0, CHANGING, Ordering::Acquire, Ordering::Relaxed) {
        Ok(_) => Ok(Unique(handle)),
        Err(users) => Err(refusal(users, name)),
    }
}

impl<T> Deref for Unique<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this is its only user.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Unique<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this is its only user.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Unique<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.header.users.fetch_or(BROKEN, Ordering::Relaxed);
        }
        self.0.header.users.fetch_and(!CHANGING, Ordering::Release);
    }
}

/// Frees a handle of any type, on any thread, once no call is using it. NULL is ignored. No handle
/// depends on another, so they may go in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_free(handle: *mut c_void) {
    call(|| {
        if let Some(free) = handle.cast::<Header>().as_ref().map(|header| header.free) {
            free(handle);
        }
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::super::failure::uf_last_error;
    use super::*;

    #[test]
    fn a_panic_is_an_error_that_breaks_only_what_was_being_changed() {
        let mut handles = [std::ptr::null_mut::<u8>(); 2];
        // SAFETY: the handles are made here, and freed after their last use.
        unsafe {
            for place in &mut handles {
                assert_eq!(call(|| made(place, "place")?.set(7)), UfError::None);
            }
            let [changed, read] = handles;
            let code = call(|| panic!("at {}", *unique(changed, "a")? + *shared(read, "b")?));
            assert_eq!(code, UfError::Panic);
            assert_eq!(CStr::from_ptr(uf_last_error()), c"a fault in Underfoot: at 14");
            assert_eq!(call(|| shared(changed, "changed").map(drop)), UfError::Panic);
            assert_eq!(call(|| unique(changed, "changed").map(drop)), UfError::Panic);
            assert_eq!(call(|| unique(read, "read").map(drop)), UfError::None);
            uf_free(changed.cast());
            uf_free(read.cast());
        }
    }
}
