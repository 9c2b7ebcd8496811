//! How a unit moves over cells.

use std::mem::MaybeUninit;

use underfoot::cell::Moves;
use underfoot::{Body, Cell, CellWalk, Snapshot, Space};

use crate::bridge::{Result, UfError, choice, given, init, when};
use crate::values::{UfBool, UfCell};

/// The cells that a unit can move to.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfNeighbors {
    /// Along X and Z, and diagonally between them.
    Eight,
    /// Along X and Z.
    Four,
    /// The six neighbours of a hex.
    Hex,
    /// Any of the 26 cells around, with no gravity.
    Fly,
}
choices!(UfNeighbors to Fly);

/// How a unit moves over cells, and what else is in its way. A move costs its length in cells times
/// the cost of the cell that it enters.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfMoves {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The cells that it can move to. The default is eight.
    pub neighbors: MaybeUninit<UfNeighbors>,
    /// Lets a diagonal move brush blocked cells.
    pub cut_corners: UfBool,
    /// The box of cells that it covers, of which its own is the lowest corner. The default is 1 by
    /// 1 by 1.
    pub size: UfCell,
    /// Unless it is 0, the unit covers the cells this many moves from its own instead.
    pub radius: u32,
    /// Gives just a path's ends and the cells where it turns.
    pub corners_only: UfBool,
    /// Where no goal can be reached, leads as near to one as it can.
    pub partial: UfBool,
    /// The cost of the dear cells.
    pub dear_cost: f32,
    /// Over a world's floors, the headroom that it needs. With -1, the default, it is the default
    /// body's.
    pub height: f32,
    /// There, the highest rise or fall that it takes, or -1 likewise.
    pub step: f32,
    /// There, the steepest ground that it stands on in degrees, or -1 likewise.
    pub slope: f32,
    /// There, makes a move's length the distance in 3D.
    pub count_rise: UfBool,
    /// The steps after which a search gives up. The default is the largest number.
    pub budget: u64,
    /// Cells to treat as blocked, such as enemies'. Those that it starts on are left out.
    pub blocked: *const UfCell,
    /// How many there are.
    pub blocked_count: usize,
    /// Cells that it can pass through but not stop on, such as allies'.
    pub pass_only: *const UfCell,
    /// How many there are.
    pub pass_only_count: usize,
    /// Cells that it can stop on but not pass through, such as those beside an enemy.
    pub ends_move: *const UfCell,
    /// How many there are.
    pub ends_move_count: usize,
    /// Cells whose cost is raised to the dear cost.
    pub dear: *const UfCell,
    /// How many there are.
    pub dear_count: usize,
}

impl Default for UfMoves {
    fn default() -> Self {
        let none = std::ptr::null();
        Self {
            struct_size: 0,
            neighbors: MaybeUninit::new(UfNeighbors::Eight),
            cut_corners: 0,
            size: UfCell { x: 1, y: 1, z: 1 },
            radius: 0,
            corners_only: 0,
            partial: 0,
            dear_cost: 1.0,
            height: -1.0,
            step: -1.0,
            slope: -1.0,
            count_rise: 0,
            budget: u64::MAX,
            blocked: none,
            blocked_count: 0,
            pass_only: none,
            pass_only_count: 0,
            ends_move: none,
            ends_move_count: 0,
            dear: none,
            dear_count: 0,
        }
    }
}

impl UfMoves {
    pub unsafe fn get(self) -> Result<Moves> {
        let Self { blocked, pass_only, ends_move, dear, .. } = self;
        let moves = match choice(self.neighbors, "moves.neighbors")? {
            UfNeighbors::Eight => Moves::eight(),
            UfNeighbors::Four => Moves::four(),
            UfNeighbors::Hex => Moves::hex(),
            UfNeighbors::Fly => Moves::fly(),
        };
        let moves = when(moves.size(self.size), self.radius, |moves| moves.radius(self.radius));
        let moves = when(moves, self.cut_corners, Moves::cut_corners);
        let moves = when(moves, self.corners_only, Moves::corners_only);
        Ok(when(moves, self.partial, Moves::partial)
            .budget(self.budget)
            .blocked(list!(blocked as Cell, self.blocked_count).iter().copied())
            .pass_only(list!(pass_only as Cell, self.pass_only_count).iter().copied())
            .ends_move(list!(ends_move as Cell, self.ends_move_count).iter().copied())
            .dear(list!(dear as Cell, self.dear_count).iter().copied(), self.dear_cost))
    }

    pub unsafe fn over(self, world: &Snapshot) -> Result<CellWalk> {
        let walk = when(CellWalk::new(self.get()?), self.count_rise, CellWalk::count_rise);
        let [height, step, slope] = [self.height, self.step, self.slope].map(given);
        if height.or(step).or(slope).is_none() {
            return Ok(walk);
        }
        let usual = world.default_body();
        let body = Body::new(0.0, height.unwrap_or(usual.height()))
            .step(step.unwrap_or(usual.max_step()))
            .slope(slope.unwrap_or(usual.max_slope()));
        Ok(walk.body(&body))
    }
}

/// Sets the defaults. `size` is `sizeof(UfMoves)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_moves_init(options: *mut UfMoves, size: usize) -> UfError {
    init(options, size)
}
