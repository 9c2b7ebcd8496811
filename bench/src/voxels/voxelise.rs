//! The cells that a level's surface touches.

use anyhow::{Context, Result, ensure};
use parry3d::transformation::voxelization::{FillMode, VoxelSet};
use underfoot::prop::{Fill, Occupancy, Prop};
use underfoot::voxel::{BlockType, GridOptions, VoxelGrid};
use underfoot::{Aabb, Vec3};

use crate::data::Level;
use crate::harness::{Report, best_of, show_time, timed};

/// The peer takes seconds for each, so these stand for small, smooth and dense levels.
const LEVELS: [&str; 3] = ["dungeon", "undulating", "zdm2"];

pub fn run(report: &Report) -> Result<()> {
    let Some(mut case) = report.case("voxelise", "parry3d", 25.0) else { return Ok(()) };
    for name in LEVELS.into_iter().filter(|name| report.wants_input(name)) {
        let level = Level::load(name)?;
        let points: Vec<_> = level.vertices.iter().map(|&at| at.into()).collect();
        for side in [256, 512] {
            let theirs = || {
                VoxelSet::voxelize(&points, &level.triangles, side, FillMode::SurfaceOnly, false)
            };
            let (first_pass, peer) = timed(theirs);

            // The same cells as the peer's, whose origin is the centre of the first.
            let min = Vec3::from(peer.origin.to_array().map(|at| at - peer.scale / 2.0));
            let top = level.mesh()?.bounds().context("the level is empty")?.max;
            let size = (top - min).to_array().map(|extent| (extent / peer.scale) as i32 + 1);
            let bounds = Aabb::new(min, min + Vec3::from(size.map(|n| n as f32)) * peer.scale);
            let ours = || {
                anyhow::Ok(Occupancy::within(
                    bounds,
                    &Prop::mesh(level.mesh()?),
                    size,
                    Fill::Surface,
                )?)
            };
            let as_blocks = || {
                let mut grid = VoxelGrid::new(
                    GridOptions::unbounded().with_origin(min).with_block_size(peer.scale),
                )?;
                let stone = grid.add_block(BlockType::new("stone"))?;
                grid.fill_prop(&Prop::mesh(level.mesh()?), Fill::Surface, stone)?;
                anyhow::Ok(grid)
            };

            let cells = ours()?;
            let shared =
                peer.voxels().iter().filter(|voxel| cells.is_filled(voxel.coords.to_array()));
            let differing = cells.filled_count() as usize + peer.len() - 2 * shared.count();
            ensure!(
                differing * 100 <= peer.len(),
                "{name}: {differing} of {} cells differ",
                peer.len()
            );
            ensure!(
                as_blocks()?.solid_count().abs_diff(cells.filled_count()) * 100
                    <= cells.filled_count()
            );

            let [ours, blocks, theirs] = best_of(
                2,
                [&mut || timed(ours).0, &mut || timed(as_blocks).0, &mut || timed(theirs).0],
            );
            let theirs = theirs.min(first_pass);
            let remark = format!(
                "{} cells, {differing} differ; into a VoxelGrid {} ({:.0}x)",
                peer.len(),
                show_time(blocks),
                theirs / blocks
            );
            case.times(&format!("{name} {side}"), [ours, theirs], 1, &remark);
        }
    }
    case.finish();
    Ok(())
}
