//! Option structs, which start with their size so that they can grow, and the values in them.

use std::mem::MaybeUninit;

use super::{Failure, Result, UfError, call, invalid};

/// Far above any real size, and far below most garbage.
const MAX_SIZE: usize = 1024;

fn check_size<T>(size: usize, name: &str) -> Result {
    // A multiple of the alignment cannot end in the middle of a pointer.
    if (1..=MAX_SIZE).contains(&size) && size.is_multiple_of(align_of::<T>()) {
        return Ok(());
    }
    Err(invalid(format!("{name} has a struct_size of {size}; give its init function its sizeof")))
}

/// The caller's options, with defaults for the fields that its header did not have.
#[inline]
pub unsafe fn options<T: Copy + Default>(given: *const T, name: &str) -> Result<T> {
    if given.is_null() {
        return Ok(T::default());
    }
    match given.cast::<u32>().read_unaligned() as usize {
        size if size == size_of::<T>() => Ok(given.read_unaligned()),
        size => of_another_release(given.cast(), size, name),
    }
}

#[cold]
unsafe fn of_another_release<T: Default>(given: *const u8, size: usize, name: &str) -> Result<T> {
    check_size::<T>(size, name)?;
    let (mut options, known) = (T::default(), size.min(size_of::<T>()));
    if std::slice::from_raw_parts(given.add(known), size - known).iter().any(|&byte| byte != 0) {
        let message = format!("{name} sets an option that this version of the library lacks");
        return Err(Failure::new(UfError::Unsupported, message));
    }
    given.copy_to_nonoverlapping((&raw mut options).cast(), known);
    Ok(options)
}

/// Writes the defaults to as much of a struct as the caller has.
pub unsafe fn init<T: Default>(options: *mut T, size: usize) -> UfError {
    call(|| {
        let (place, defaults) = (options.cast::<u32>(), T::default());
        let struct_size = super::Out::new(place, "options")?;
        check_size::<T>(size, "options")?;
        let bytes = place.cast::<u8>();
        bytes.write_bytes(0, size);
        bytes.copy_from_nonoverlapping((&raw const defaults).cast(), size.min(size_of::<T>()));
        struct_size.set(size as u32)
    })
}

/// An enum that comes from C, where it may hold any number. It is declared as `MaybeUninit`, which
/// the header does not show.
///
/// # Safety
/// It is `repr(u32)`, and has a variant for each number up to `LAST`.
pub unsafe trait Choice: Copy {
    const LAST: u32;
}

#[inline]
pub unsafe fn choice<T: Choice>(value: MaybeUninit<T>, name: &str) -> Result<T> {
    match value.as_ptr().cast::<u32>().read() {
        number if number <= T::LAST => Ok(value.assume_init()),
        number => Err(invalid(format!("{name} is {number}, but must be from 0 to {}", T::LAST))),
    }
}

/// A number, unless it is the -1 that asks for the default.
#[inline]
pub fn given(number: f32) -> Option<f32> {
    (number != -1.0).then_some(number)
}

/// A builder with a switch thrown, if the flag is set.
#[inline]
pub fn when<T>(builder: T, flag: u32, switch: impl FnOnce(T) -> T) -> T {
    if flag == 0 { builder } else { switch(builder) }
}
