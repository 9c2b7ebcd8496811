//! The caller's lists, strings and places for answers.

use std::ffi::{CStr, c_char};

use underfoot::voxel::Block;

use super::{Failure, Result, UfError, invalid};

#[inline]
fn check<T>(items: *const T, count: usize, name: &str) -> Result {
    let fault = if count == 0 {
        return Ok(());
    } else if items.is_null() {
        "is NULL"
    } else if !items.is_aligned() {
        "is not aligned for its type"
    } else if count > isize::MAX as usize / size_of::<T>() {
        "has a count that no memory could hold"
    } else {
        return Ok(());
    };
    Err(invalid(format!("{name} {fault}")))
}

#[inline]
pub unsafe fn list<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    check(items, count, name)?;
    Ok(if count == 0 { &[] } else { std::slice::from_raw_parts(items, count) })
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    check(text, 1, name)?;
    CStr::from_ptr(text).to_str().map_err(|error| invalid(format!("{name} is not UTF-8: {error}")))
}

/// A place for one answer, which may not be initialised.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(place: *mut T, name: &str) -> Result<Self> {
        check(place, 1, name).map(|()| Self(place))
    }

    #[inline]
    pub fn set(self, value: impl Into<T>) -> Result {
        // SAFETY: `new` was promised that it can be written.
        unsafe { self.0.write(value.into()) };
        Ok(())
    }

    /// Writes an answer that may be missing, and is then zero.
    #[inline]
    pub fn set_if(self, value: Option<impl Into<T>>, found: Out<bool>) -> Result
    where
        T: Default,
    {
        found.set(value.is_some())?;
        self.set(value.map_or_else(T::default, Into::into))
    }
}

pub struct Buffer<T> {
    items: *mut T,
    capacity: usize,
    count: Option<Out<usize>>,
    name: &'static str,
}

impl<T> Buffer<T> {
    #[inline]
    pub unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: Option<Out<usize>>,
        name: &'static str,
    ) -> Result<Self> {
        check(items, capacity, name).map(|()| Self { items, capacity, count, name })
    }

    /// Writes the items that fit, and counts them all.
    #[inline]
    pub fn fill(self, items: impl IntoIterator<Item: Into<T>>) -> Result {
        let (mut items, mut count) = (items.into_iter(), 0);
        for item in items.by_ref().take(self.capacity) {
            // SAFETY: `new` was promised room for `capacity` items.
            unsafe { self.items.add(count).write(item.into()) };
            count += 1;
        }
        if count == self.capacity {
            count += items.count();
        }
        self.count.map_or(Ok(()), |place| place.set(count))?;
        if count <= self.capacity {
            return Ok(());
        }
        let message = format!("{} has room for {}, but needs {count}", self.name, self.capacity);
        Err(Failure::new(UfError::ShortBuffer, message))
    }

    #[inline]
    pub fn copy(self, items: &[impl Copy + Into<T>]) -> Result {
        self.fill(items.iter().copied())
    }
}

impl Buffer<u16> {
    /// All of it, emptied, for the library to write blocks in.
    pub fn into_blocks<'a>(self) -> &'a mut [Block] {
        if self.capacity == 0 {
            return &mut [];
        }
        // SAFETY: `new` was promised the room, and a block is a transparent `u16`.
        unsafe {
            self.items.write_bytes(0, self.capacity);
            std::slice::from_raw_parts_mut(self.items.cast(), self.capacity)
        }
    }
}

impl Buffer<c_char> {
    /// Writes a string with its terminator. One that does not fit is left empty.
    pub fn write(self, text: &str) -> Result {
        let kept = u8::from(text.len() < self.capacity);
        self.fill(text.bytes().chain([0]).map(|byte| (byte * kept) as c_char))
    }
}
