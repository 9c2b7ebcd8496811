//! Choosing vector instructions at run time.

/// Runs portable code compiled for the best instructions that this processor has. Only what is
/// inlined into `work` gains, and integer code gives the same answers either way.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if has_avx2() {
            // SAFETY: the processor has every feature that the function is compiled for.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Whether the processor has AVX2 and the bit instructions of the same generation.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn has_avx2() -> bool {
    static FOUND: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    *FOUND
}

/// For each set of lanes, their numbers from lowest to highest, a byte each.
#[cfg(target_arch = "x86_64")]
pub(crate) static GATHER: [u64; 256] = {
    let mut table = [0; 256];
    let mut set = 1usize;
    while set < 256 {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};
