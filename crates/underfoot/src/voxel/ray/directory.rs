//! A flat table of the leaves that a batch of rays can reach.

use glam::IVec3;

use crate::Ray;
use crate::voxel::VoxelGrid;
use crate::voxel::cell_box::CellBox;
use crate::voxel::entry::Entry;
use crate::voxel::leaf::{LEAF_SHIFT, LEAF_SIDE, Leaf};

/// Fewer rays than this do not repay the table.
const MIN_RAYS: usize = 48;
const MAX_PLACES_PER_RAY: u64 = 32;
const MAX_PLACES: u64 = 1 << 20;

static NO_BRICKS: [Entry; 512] = [Entry::ALL_CLEAR; 512];

pub(super) struct Directory<'a> {
    /// The lowest corner of its first leaf.
    pub corner: IVec3,
    /// The cells that rays can hit, from the corner.
    pub cells: CellBox,
    /// The number of leaves along each axis.
    pub size: IVec3,
    /// A leaf's place is the sum of its coordinates, shifted left by these.
    pub shifts: IVec3,
    /// For each place the address of its leaf's entries, then for each that of its words.
    addresses: &'a [usize],
    grid: std::marker::PhantomData<&'a Leaf>,
}

/// A box around every cell that the rays can reach.
fn reachable(grid: &VoxelGrid, rays: &[Ray]) -> CellBox {
    let around = |ray: &Ray| {
        let from = grid.in_cells(ray.origin().wide());
        let reach = f64::from(ray.max_distance()) / f64::from(grid.block_size()) * 1.001 + 2.0;
        CellBox { min: (from - reach).as_ivec3(), max: (from + reach).as_ivec3() }
    };
    rays.iter().map(around).fold(CellBox::NOTHING, CellBox::union)
}

impl<'a> Directory<'a> {
    /// The table, kept in `memory`, unless it would cost more than it saves.
    pub fn new(grid: &'a VoxelGrid, rays: &[Ray], memory: &'a mut Vec<usize>) -> Option<Self> {
        let sides = |cells: CellBox| cells.coarse(LEAF_SHIFT).size().map(u64::next_power_of_two);
        let places = |cells: CellBox| sides(cells).into_iter().product::<u64>();
        let mut cells = grid.tree.bounds();
        if places(cells) > rays.len() as u64 {
            cells = cells.within(reachable(grid, rays));
        }
        let affordable = (rays.len() as u64 * MAX_PLACES_PER_RAY).min(MAX_PLACES);
        if rays.len() < MIN_RAYS || cells.is_empty() || places(cells) > affordable {
            return None;
        }
        let [x, y, _] = sides(cells).map(|side| side.ilog2() as i32);
        let (corner, shifts) = (cells.min & -LEAF_SIDE, IVec3::new(0, x, x + y));
        let count = places(cells) as usize;
        memory.clear();
        memory.resize(2 * count, NO_BRICKS.as_ptr().expose_provenance());
        for (at, leaf) in grid.tree.leaves_in(cells) {
            let place = (((at - corner) >> LEAF_SHIFT) << shifts).element_sum() as usize;
            memory[place] = leaf.entries.as_ptr().expose_provenance();
            memory[count + place] = leaf.words.as_ptr().expose_provenance();
        }
        let cells = cells.moved(-corner);
        let size = (cells.max >> LEAF_SHIFT) + 1;
        Some(Self { corner, cells, size, shifts, addresses: memory, grid: Default::default() })
    }

    pub fn entries(&self) -> &[usize] {
        &self.addresses[..self.addresses.len() / 2]
    }

    pub fn words(&self) -> &[usize] {
        &self.addresses[self.addresses.len() / 2..]
    }
}
