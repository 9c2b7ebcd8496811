//! The inner loops, portable and with vector instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_feature = "simd128")]
mod simd128;

use super::grids::{Entry, Sides};

/// How many entries are tested at once.
pub(super) const GROUP: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// A box with its sides swapped, so that an entry's excess over it on each half is the gap on
    /// that side.
    pub sides: Sides,
    /// The most that the squares of the gaps may sum to.
    pub limit: u32,
    /// The least sum at which the true box may be too far away.
    pub doubtful: u32,
}

/// A candidate is a slot, shifted over a bit that is set if its true box must be checked.
#[inline(always)]
pub(super) fn slot_of(candidate: u32) -> u32 {
    candidate >> 1
}

#[inline(always)]
pub(super) fn is_doubtful(candidate: u32) -> bool {
    candidate & 1 == 1
}

pub(super) trait Kernel: Copy {
    fn reaches(self, probe: &Probe, sides: &Sides) -> bool;

    /// Marks a whole group of entries as candidates, in any order. Gives the set of those that the
    /// probe reaches and that were among the first `count`.
    fn test(self, entries: &[Entry], count: usize, probe: &Probe, marked: &mut [u32; GROUP]) -> u8;

    /// Copies a set of candidates to a slice with room for a group, and says how many.
    fn pick(self, marked: &[u32; GROUP], set: u8, to: &mut [u32]) -> usize;

    fn sort(self, groups: &mut [[u32; GROUP]]);
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

#[inline(always)]
fn squared_gap(probe: &Probe, sides: &Sides) -> u32 {
    let square = |(&entry, probe): (&u32, u32)| {
        let below = (entry & 0xffff).saturating_sub(probe & 0xffff);
        below.pow(2) + (entry >> 16).saturating_sub(probe >> 16).pow(2)
    };
    sides.iter().zip(probe.sides).map(square).sum()
}

impl Kernel for Portable {
    #[inline]
    fn reaches(self, probe: &Probe, sides: &Sides) -> bool {
        squared_gap(probe, sides) <= probe.limit
    }

    #[inline]
    fn test(self, entries: &[Entry], count: usize, probe: &Probe, marked: &mut [u32; GROUP]) -> u8 {
        let mut set = 0;
        for (lane, (entry, marked)) in entries[..count].iter().zip(marked).enumerate() {
            let square = squared_gap(probe, &entry.sides);
            *marked = entry.slot << 1 | u32::from(square >= probe.doubtful);
            set |= u8::from(square <= probe.limit) << lane;
        }
        set
    }

    #[inline]
    fn pick(self, marked: &[u32; GROUP], set: u8, to: &mut [u32]) -> usize {
        let mut found = 0;
        for (lane, &candidate) in marked.iter().enumerate() {
            to[found] = candidate;
            found += usize::from(set >> lane & 1);
        }
        found
    }

    fn sort(self, groups: &mut [[u32; GROUP]]) {
        groups.as_flattened_mut().sort_unstable();
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::detect;
#[cfg(target_feature = "simd128")]
pub(super) use simd128::detect;

#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
pub(super) fn detect() -> Option<Portable> {
    None
}

/// Runs an expression with the best kernel that this processor has. Only what is inlined into it
/// is compiled for that kernel's instructions.
macro_rules! with_kernel {
    (|$kernel:ident| $work:expr) => {
        match $crate::nearby::kernel::detect() {
            #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
            Some($kernel) => $kernel.run(
                #[inline(always)]
                || $work,
            ),
            _ => {
                let $kernel = $crate::nearby::kernel::Portable;
                $work
            }
        }
    };
}
pub(super) use with_kernel;

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    fn sifted(kernel: impl Kernel, entries: &[Entry], count: usize, probe: &Probe) -> Vec<u32> {
        let (mut marked, mut found) = ([0; GROUP], vec![0; GROUP]);
        let set = kernel.test(entries, count, probe, &mut marked);
        let len = kernel.pick(&marked, set, &mut found);
        found.truncate(len);
        found.sort_unstable();
        found
    }

    #[test]
    fn the_vector_kernel_equals_the_portable_one() {
        let Some(vector) = detect() else { return };
        let mut rng = fastrand::Rng::with_seed(1);
        for case in 0..3000 {
            let mut sides = |swapped: bool| {
                [(); 3].map(|()| {
                    let (a, b) = (rng.u32(..0x8000), rng.u32(..0x8000));
                    let (low, high) = if (a < b) == swapped { (b, a) } else { (a, b) };
                    low | (0x7fff - high) << 16
                })
            };
            let entries: Vec<_> = (0..8).map(|slot| Entry { sides: sides(false), slot }).collect();
            let (sides, mut sum) = (sides(true), || rng.u32(..) >> rng.u32(..8));
            let probe = Probe { sides, limit: sum(), doubtful: sum() };
            let (count, first) = (rng.usize(1..=GROUP), &entries[0].sides);
            let expected = sifted(Portable, &entries, count, &probe);
            assert_eq!(sifted(vector, &entries, count, &probe), expected, "case {case}");
            assert_eq!(vector.reaches(&probe, first), Portable.reaches(&probe, first));

            let group = |_| [(); GROUP].map(|()| rng.u32(..) >> (case % 32));
            let mut ours: Vec<_> = (0..case % 70).map(group).collect();
            let mut theirs = ours.clone();
            vector.sort(&mut ours);
            Portable.sort(&mut theirs);
            assert_eq!(ours, theirs, "case {case}");
        }
    }
}
