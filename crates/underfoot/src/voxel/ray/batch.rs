//! Feeds a batch of rays through the vector code, and measures its hits.

use std::cell::Cell;

use super::VoxelHit;
use super::directory::Directory;
use super::lanes::{Avx2, Avx512, Width};
use super::line::Line;
use super::pool::{CAPACITY, LANES, MAX_RAYS, Pool};
use super::wave::Round;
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
pub(super) fn cast(
    grid: &VoxelGrid,
    rays: &[Ray],
    accept: &impl Fn(&BlockType) -> bool,
    hits: &mut Vec<Option<VoxelHit>>,
) -> Option<()> {
    match Avx512::detect() {
        Some(width) => cast_with(width, grid, rays, accept, hits),
        None => cast_with(Avx2::detect()?, grid, rays, accept, hits),
    }
}

fn cast_with(
    width: impl Width,
    grid: &VoxelGrid,
    rays: &[Ray],
    accept: &impl Fn(&BlockType) -> bool,
    hits: &mut Vec<Option<VoxelHit>>,
) -> Option<()> {
    (rays.len() <= MAX_RAYS).then_some(())?;
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let done = width.run(
        #[inline(always)]
        || cast_in_waves(width, grid, rays, accept, hits, &mut scratch),
    );
    SCRATCH.set(Some(scratch));
    done
}

#[inline(always)]
fn cast_in_waves(
    width: impl Width,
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
        round.run(width, pool, &directory);
        if finished {
            *leaves = directory.into_memory();
            return Some(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A batch takes the widest vectors, so the public tests reach only one width on a machine.
    #[test]
    fn every_width_that_the_processor_has_answers_as_single_rays_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut grid = VoxelGrid::unbounded(0.5).unwrap();
        let stone = grid.add_block(BlockType::new("stone")).unwrap();
        for _ in 0..300 {
            let (min, most) = ([(); 3].map(|()| random.i32(-70..70)), 1 << random.u8(0..5));
            grid.fill_box(min, min.map(|at| at + random.i32(0..most)), stone).unwrap();
        }
        let ray = |number: u32| {
            // Whole numbers run through edges and corners.
            let mut draw = |most: f32| match (random.f32() * 2.0 - 1.0) * most {
                value if number.is_multiple_of(4) => value.round(),
                value => value,
            };
            let from = [draw(45.0), draw(45.0), draw(45.0)];
            let along = [draw(3.0), draw(3.0), draw(3.0).abs().max(1.0).copysign(-from[2])];
            Ray::new(from, along).up_to([6.0, 40.0, f32::INFINITY][number as usize % 3])
        };
        let rays: Vec<_> = (0..20_003).map(ray).collect();
        let expected: Vec<_> = rays.iter().map(|&ray| grid.cast(ray, |_| true)).collect();
        assert!(expected.iter().flatten().count() > 500);

        fn check(width: impl Width, grid: &VoxelGrid, rays: &[Ray], expected: &[Option<VoxelHit>]) {
            let mut hits = Vec::new();
            assert_eq!(cast_with(width, grid, rays, &|_| true, &mut hits), Some(()));
            assert_eq!(hits.len(), rays.len());
            for ((hit, expected), ray) in hits.iter().zip(expected).zip(rays) {
                assert_eq!(hit, expected, "{ray:?}");
            }
        }
        Avx2::detect().inspect(|&width| check(width, &grid, &rays, &expected));
        Avx512::detect().inspect(|&width| check(width, &grid, &rays, &expected));
    }
}
