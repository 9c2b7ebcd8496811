//! Hints to the processor's cache.

/// Asks for the memory at an address, valid or not, to be fetched ahead of its use.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// [`prefetch`] for all of a value, up to its first 512 bytes.
#[inline(always)]
pub(crate) fn prefetch_whole<T: ?Sized>(value: &T) {
    let (start, size) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value).min(512));
    (0..size).step_by(64).for_each(|offset| prefetch(start.wrapping_add(offset)));
    prefetch(start.wrapping_add(size).wrapping_sub(1));
}
