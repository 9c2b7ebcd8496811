//! Feeds a batch of rays through the vector code, and measures its hits.

use std::cell::Cell;

use super::VoxelHit;
use super::directory::Directory;
use super::line::Line;
use super::pool::{CAPACITY, LANES, MAX_RAYS, Pool};
use super::wave::{self, Round};
use crate::Ray;
use crate::voxel::leaf::Leaf;
use crate::voxel::{BlockType, VoxelGrid};

#[derive(Default)]
struct Scratch {
    leaves: Vec<&'static Leaf>,
    pool: Pool,
    round: Round,
}

thread_local! {
    // Taken out while in use, since a filter may cast rays of its own.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Fills `hits`, which is empty, unless this processor or this batch does not suit the vector code.
#[expect(unsafe_code)]
pub(super) fn cast(
    grid: &VoxelGrid,
    rays: &[Ray],
    accept: &impl Fn(&BlockType) -> bool,
    hits: &mut Vec<Option<VoxelHit>>,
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
    hits: &mut Vec<Option<VoxelHit>>,
    Scratch { leaves, pool, round }: &mut Scratch,
) -> Option<()> {
    let directory = Directory::new(grid, rays, leaves)?;
    let mut groups = rays.chunks(LANES).enumerate();
    loop {
        while pool.count + LANES <= CAPACITY
            && let Some((number, group)) = groups.next()
        {
            hits.resize(hits.len() + group.len(), None);
            pool.add(grid, &directory, group, number * LANES);
        }
        // The last round's hits have waited until now for their blocks to reach the cache.
        for (index, at, block, axis) in round.hits(&directory) {
            let (ray, entry) = (rays[index], &grid.palette[block]);
            let hit = Line::new(grid, ray).hit(at, block, entry.height(), axis);
            hits[index] = hit.filter(|_| accept(entry)).or_else(|| grid.cast(ray, accept));
        }
        for index in round.unsure() {
            hits[index] = grid.cast(rays[index], accept);
        }
        let finished = pool.count == 0;
        round.run(pool, &directory);
        if finished {
            *leaves = directory.into_memory();
            return Some(());
        }
    }
}
