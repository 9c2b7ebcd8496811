//! What counts for a ray.

use std::mem::MaybeUninit;

use underfoot::Layers;
use underfoot::prop::{Filter, PropId};

use crate::bridge::{Result, UfError, choice, init, when};
use crate::values::{UfBool, UfLayers};
use crate::world::UfPropId;

/// Which things count, by what they stop.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfStopping {
    /// For sight what stops sight, for heights what stops bodies, and for rays either.
    Default,
    /// What stops sight: smoke, but not glass.
    Sight,
    /// What stops bodies: glass, but not smoke.
    Bodies,
    /// What stops bodies or sight.
    Either,
    /// Everything, even grass and water.
    Anything,
}
choices!(UfStopping to Anything);

/// Which blocks and props count for a ray, a sight line or a height.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfFilter {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// A bit for each layer that counts. By default all do.
    pub layers: UfLayers,
    /// Which things count, by what they stop.
    pub stopping: MaybeUninit<UfStopping>,
    /// Passes through every kinematic prop.
    pub ignoring_kinematic: UfBool,
    /// Takes a sector that is not loaded for empty space, where otherwise it is an error.
    pub through_unloaded: UfBool,
    /// Props to pass through. An id that is not in the world does no harm.
    pub ignoring: *const UfPropId,
    /// How many there are.
    pub ignoring_count: usize,
}

impl Default for UfFilter {
    fn default() -> Self {
        Self {
            struct_size: 0,
            layers: UfLayers::MAX,
            stopping: MaybeUninit::new(UfStopping::Default),
            ignoring_kinematic: 0,
            through_unloaded: 0,
            ignoring: std::ptr::null(),
            ignoring_count: 0,
        }
    }
}

impl UfFilter {
    #[inline]
    pub unsafe fn read(filter: *const Self) -> Result<Filter> {
        if filter.is_null() { Ok(Filter::new()) } else { options!(filter).get() }
    }

    #[inline]
    unsafe fn get(self) -> Result<Filter> {
        let filter = Filter::new().on_layers(Layers::from_bits(self.layers));
        let filter = when(filter, self.ignoring_kinematic, Filter::ignoring_kinematic);
        let filter = when(filter, self.through_unloaded, Filter::through_unloaded);
        let filter = match choice(self.stopping, "filter.stopping")? {
            UfStopping::Default => filter,
            UfStopping::Sight => filter.stopping_sight(),
            UfStopping::Bodies => filter.stopping_bodies(),
            UfStopping::Either => filter.stopping_either(),
            UfStopping::Anything => filter.anything(),
        };
        let ignoring = self.ignoring;
        let ids = list!(ignoring, self.ignoring_count).iter().map(|&id| PropId::from_bits(id));
        Ok(ids.fold(filter, Filter::ignoring))
    }
}

/// Sets the defaults. `size` is `sizeof(UfFilter)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_filter_init(options: *mut UfFilter, size: usize) -> UfError {
    init(options, size)
}
