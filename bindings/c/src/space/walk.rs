//! A body, and the options of its queries.

use std::mem::MaybeUninit;

use underfoot::{Body, Settle, Space, Walk};

use crate::bridge::{Result, UfError, call, choice, given, init, when};
use crate::values::{UfBool, area};
use crate::world::{UfSpace, now};

/// How short a path must be.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfPrecision {
    /// On average within 1% of the shortest.
    Fast,
    /// At most 5% longer than the shortest.
    NearExact,
    /// The shortest in plan.
    Exact,
}
choices!(UfPrecision to Exact);

/// Another cost for an area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfAreaCost {
    /// The area, from 0 to 255.
    pub area: u32,
    /// What multiplies length there. Infinity forbids the area.
    pub cost: f32,
}

/// A body, and all else that a walking query can be told. The body is an upright cylinder, placed
/// by the centre of its feet. Lengths are in world units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfWalk {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// How far it keeps from walls and ledges. The default is 0.3, and 0 is a point.
    pub radius: f32,
    /// The headroom that it needs. The default is 1.8.
    pub height: f32,
    /// The highest rise or fall that it takes in its stride. The default is 0.5.
    pub step: f32,
    /// The steepest ground that it stands on, in degrees. The default is 45.
    pub slope: f32,
    /// The furthest that it drops off a ledge. The default is 0.
    pub drop: f32,
    /// The widest gap that it jumps. The default is 0.
    pub jump: f32,
    /// Whether it goes up and down climbable blocks.
    pub climb: UfBool,
    /// Bits of the game's own. It uses a link only if it has all of the link's.
    pub flags: u32,
    /// Where no route leads to the goal, asks for a path to the closest approach.
    pub partial: UfBool,
    /// How short a path must be.
    pub precision: MaybeUninit<UfPrecision>,
    /// How far a point may be moved sideways to where the body stands. With -1, the default, it is
    /// the radius plus 0.25.
    pub settle_sideways: f32,
    /// How far it may be moved up. With -1, the default, it is a step.
    pub settle_up: f32,
    /// How far it may be moved down. With -1, the default, it is the height.
    pub settle_down: f32,
    /// The steps after which a search gives up. The default is the largest number.
    pub budget: u64,
    /// Areas that have another cost for this walk, or are forbidden.
    pub costs: *const UfAreaCost,
    /// How many there are.
    pub cost_count: usize,
}

impl Default for UfWalk {
    fn default() -> Self {
        let body = Body::default();
        Self {
            struct_size: 0,
            radius: body.radius(),
            height: body.height(),
            step: body.max_step(),
            slope: body.max_slope(),
            drop: 0.0,
            jump: 0.0,
            climb: 0,
            flags: 0,
            partial: 0,
            precision: MaybeUninit::new(UfPrecision::Fast),
            settle_sideways: -1.0,
            settle_up: -1.0,
            settle_down: -1.0,
            budget: u64::MAX,
            costs: std::ptr::null(),
            cost_count: 0,
        }
    }
}

impl UfWalk {
    #[inline]
    pub fn body(self) -> Body {
        let body = Body::new(self.radius, self.height).step(self.step).flags(self.flags);
        let body = body.drop(self.drop).jump(self.jump).climb(self.climb != 0);
        // Another slope costs a tangent.
        if self.slope == body.max_slope() { body } else { body.slope(self.slope) }
    }

    pub unsafe fn get(self) -> Result<Walk> {
        let walk = when(Walk::new(&self.body()).budget(self.budget), self.partial, Walk::partial);
        let mut walk = match choice(self.precision, "walk.precision")? {
            UfPrecision::Fast => walk,
            UfPrecision::NearExact => walk.near_exact(),
            UfPrecision::Exact => walk.exact(),
        };
        let [sideways, up, down] =
            [self.settle_sideways, self.settle_up, self.settle_down].map(given);
        if sideways.or(up).or(down).is_some() {
            let sideways = sideways.unwrap_or(self.radius + 0.25);
            walk = walk.settle(Settle::new(
                sideways,
                up.unwrap_or(self.step),
                down.unwrap_or(self.height),
            ));
        }
        let costs = self.costs;
        for entry in list!(costs, self.cost_count) {
            walk = match entry.cost {
                f32::INFINITY => walk.forbid(area(entry.area)?),
                cost => walk.cost(area(entry.area)?, cost),
            };
        }
        Ok(walk)
    }
}

/// Sets the defaults. `size` is `sizeof(UfWalk)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_walk_init(options: *mut UfWalk, size: usize) -> UfError {
    init(options, size)
}

/// The measures of a body, in world units.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfBody {
    /// Its radius.
    pub radius: f32,
    /// Its height.
    pub height: f32,
    /// Its step.
    pub step: f32,
    /// Its slope limit, in degrees.
    pub slope: f32,
}

/// The body to ask with when there is no other. On imported ground it is a point that goes wherever
/// the data leads. Copy its measures to a walk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_default_body(
    space: *const UfSpace,
    body: *mut UfBody,
) -> UfError {
    call(|| {
        let usual = now(space)?.default_body();
        let (step, slope) = (usual.max_step(), usual.max_slope());
        out!(body).set(UfBody { radius: usual.radius(), height: usual.height(), step, slope })
    })
}
