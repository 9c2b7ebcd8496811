//! Feeds a batch of rays through the vector code, and measures its hits.

use std::cell::Cell;

use super::VoxelHit;
use super::directory::Directory;
use super::line::Line;
use super::pool::{CAPACITY, LANES, MAX_RAYS, Pool};
use super::wave::{self, Round};
use crate::Ray;
use crate::voxel::mask::slot;
use crate::voxel::{BlockType, VoxelGrid};

#[derive(Default)]
struct Scratch {
    addresses: Vec<usize>,
    pool: Pool,
    round: Round,
}

thread_local! {
    // Taken out while in use, since a filter may cast rays of its own.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Writes the rays' hits over `hits`, which are all `None`, unless this processor or this batch
/// does not suit the vector code.
#[expect(unsafe_code)]
pub(super) fn cast(
    grid: &VoxelGrid,
    rays: &[Ray],
    accept: &impl Fn(&BlockType) -> bool,
    hits: &mut [Option<VoxelHit>],
) -> Option<()> {
    (wave::is_supported() && rays.len() <= MAX_RAYS).then_some(())?;
    let mut scratch = SCRATCH.take().unwrap_or_default();
    // SAFETY: the processor has every feature that the function is compiled for.
    let done = unsafe { cast_in_waves(grid, rays, accept, hits, &mut scratch) };
    SCRATCH.set(Some(scratch));
    done
}

#[target_feature(enable = "avx512f,avx512dq,avx2,popcnt,bmi1,bmi2,lzcnt")]
fn cast_in_waves(
    grid: &VoxelGrid,
    rays: &[Ray],
    accept: &impl Fn(&BlockType) -> bool,
    hits: &mut [Option<VoxelHit>],
    Scratch { addresses, pool, round }: &mut Scratch,
) -> Option<()> {
    let directory = Directory::new(grid, rays, addresses)?;
    let mut groups = rays.chunks(LANES).enumerate();
    loop {
        while pool.count + LANES <= CAPACITY
            && let Some((number, group)) = groups.next()
        {
            pool.add(grid, &directory, group, number * LANES);
        }
        if pool.count == 0 {
            return Some(());
        }
        round.run(pool, &directory);
        for (index, cell, axis) in round.hits() {
            let (ray, at) = (rays[index], directory.corner + cell);
            let block = grid.tree.leaf(at)?.brick(slot(at >> 3)).block_in(slot(at));
            let entry = &grid.palette[block];
            let hit = Line::new(grid, ray).hit(at, block, entry.height(), axis);
            hits[index] = hit.filter(|_| accept(entry)).or_else(|| grid.cast_apart(ray, accept));
        }
        for index in round.unsure() {
            hits[index] = grid.cast_apart(rays[index], accept);
        }
    }
}
