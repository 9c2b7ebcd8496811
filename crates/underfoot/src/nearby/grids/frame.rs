//! Boxes in 15-bit steps, and the cells that the steps fall into.

use glam::{DVec3, UVec3, Vec3A};

/// The last step. Whatever lies outside a frame is given this or 0.
pub const TOP: u32 = 0x7fff;
/// Adding this to a smaller number rounds it, and leaves the result in the low bits.
const ROUNDER: f32 = (1 << 23) as f32;

/// A box in steps. Each axis is a word with the low side in its low half, and `TOP` less the high
/// side in its high half, so that on all six halves "larger" means "further in".
pub type Sides = [u32; 3];

/// Every step but those that stand for the outside too.
pub const WITHIN_FRAME: Sides = [0x0001_0001; 3];

#[inline(always)]
pub fn pack(low: UVec3, high: UVec3) -> Sides {
    (low | (high ^ TOP) << 16_u32).to_array()
}

#[inline(always)]
pub fn unpack(sides: Sides) -> [UVec3; 2] {
    let words = UVec3::from_array(sides);
    [words & TOP, (words >> 16_u32) ^ TOP]
}

#[inline(always)]
pub fn encloses(outer: Sides, inner: Sides) -> bool {
    // A half's spare bit survives the subtraction unless it was borrowed.
    const SPARE: u32 = 0x8000_8000;
    let kept = |axis: usize| (inner[axis] | SPARE) - outer[axis];
    kept(0) & kept(1) & kept(2) & SPARE == SPARE
}

#[inline(always)]
fn whole(value: Vec3A) -> UVec3 {
    let [x, y, z] = (value + ROUNDER).to_array();
    UVec3::new(x.to_bits(), y.to_bits(), z.to_bits()) & TOP
}

/// A map from the world to steps. It never reverses an order, so boxes that touch still do, and it
/// lengthens no gap by more than its largest scale and a step of rounding.
#[derive(Clone, Copy)]
pub struct Frame {
    pub origin: Vec3A,
    /// Steps to a world unit.
    pub scale: Vec3A,
}

impl Frame {
    #[inline(always)]
    pub fn steps(&self, point: Vec3A) -> UVec3 {
        whole(((point - self.origin) * self.scale).max(Vec3A::ZERO).min(Vec3A::splat(TOP as f32)))
    }

    #[inline(always)]
    pub fn sides(&self, [min, max]: [Vec3A; 2]) -> Sides {
        pack(self.steps(min), self.steps(max))
    }

    fn place(&self, steps: DVec3) -> DVec3 {
        self.origin.as_dvec3() + steps / self.scale.as_dvec3()
    }

    /// The part of the world that the steps cover.
    pub fn extent(&self) -> [DVec3; 2] {
        [self.place(DVec3::ZERO), self.place(DVec3::splat(TOP.into()))]
    }

    /// A box that holds every point whose steps are within these sides.
    pub fn outside(&self, sides: Sides) -> [DVec3; 2] {
        let [low, high] = unpack(sides);
        let (min, max) = (self.place(low.as_dvec3() - 1.0), self.place(high.as_dvec3() + 1.0));
        [
            DVec3::select(low.cmpeq(UVec3::ZERO), DVec3::NEG_INFINITY, min),
            DVec3::select(high.cmpeq(UVec3::splat(TOP)), DVec3::INFINITY, max),
        ]
    }

    /// A box all of whose points have their steps within these sides.
    pub fn inside(&self, sides: Sides) -> [Vec3A; 2] {
        let [low, high] = unpack(sides);
        let [mut min, mut max] = [low, high].map(|steps| self.place(steps.as_dvec3()).as_vec3a());
        for axis in 0..3 {
            // Far from the origin, one `f32` is many steps from the next.
            if self.steps(min)[axis] < low[axis] {
                min[axis] = min[axis].next_up();
            }
            if self.steps(max)[axis] > high[axis] {
                max[axis] = max[axis].next_down();
            }
        }
        [
            Vec3A::select(low.as_vec3a().cmpeq(Vec3A::ZERO), Vec3A::MIN, min),
            Vec3A::select(high.as_vec3a().cmpeq(Vec3A::splat(TOP as f32)), Vec3A::MAX, max),
        ]
    }
}

/// The cells of a grid, in steps. Those on the border reach out to the edge of the frame.
#[derive(Clone, Copy)]
pub struct Cells {
    pub counts: UVec3,
    first: UVec3,
    pub width: UVec3,
    /// How far a box may stick out of its cell.
    pub margin: UVec3,
    /// How many steps at each edge of the frame belong to no cell.
    rim: UVec3,
    per_step: Vec3A,
    last: Vec3A,
    /// What to take from a step to have it measured from the middle of the first cell.
    middle: Vec3A,
}

impl Cells {
    /// Cells in the middle of the frame.
    pub fn new(counts: UVec3, width: UVec3, margin: UVec3, rim: UVec3) -> Self {
        let first = (TOP - counts * width) / 2;
        let middle = first.as_vec3a() + (width.as_vec3a() - 1.0) * 0.5;
        let (per_step, last) = (width.as_vec3a().recip(), (counts - 1).as_vec3a());
        Self { counts, first, width, margin, rim, per_step, last, middle }
    }

    pub fn len(&self) -> u32 {
        self.counts.element_product()
    }

    /// Exact for whole steps, which are half a step from any tie.
    #[inline(always)]
    fn containing(&self, steps: Vec3A) -> UVec3 {
        whole(((steps - self.middle) * self.per_step).max(Vec3A::ZERO).min(self.last))
    }

    #[inline(always)]
    pub fn number(&self, cell: UVec3) -> u32 {
        (cell.y * self.counts.z + cell.z) * self.counts.x + cell.x
    }

    /// The number of the cell that the middle of a box is in.
    #[inline(always)]
    pub fn under(&self, sides: Sides) -> u32 {
        let [low, high] = unpack(sides);
        self.number(self.containing(((low + high) >> 1_u32).as_ivec3().as_vec3a()))
    }

    /// The first and last cell that can hold a box within `reach` steps of these sides.
    #[inline(always)]
    pub fn near(&self, sides: Sides, reach: f32) -> [UVec3; 2] {
        let ([low, high], reach) = (unpack(sides), self.margin.as_ivec3().as_vec3a() + reach);
        [
            self.containing(low.as_ivec3().as_vec3a() - reach),
            self.containing(high.as_ivec3().as_vec3a() + reach),
        ]
    }

    /// What the boxes of a block of cells keep within.
    #[inline]
    pub fn sides(&self, from: UVec3, to: UVec3) -> Sides {
        let low = (self.first + from * self.width).saturating_sub(self.margin).max(self.rim);
        let high = (self.first + (to + 1) * self.width - 1 + self.margin).min(TOP - self.rim);
        pack(
            UVec3::select(from.cmpeq(UVec3::ZERO), self.rim, low),
            UVec3::select(to.cmpeq(self.counts - 1), TOP - self.rim, high),
        )
    }
}
