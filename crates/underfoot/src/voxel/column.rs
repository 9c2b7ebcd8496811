//! A column of cells as runs, for finding floors.

use glam::IVec3;

use super::brick::Brick;
use super::leaf::Leaf;
use super::mask::{LOW_X, Mask, bits};
use super::tree::{Branch, Children};
use super::{Block, VoxelGrid};

/// The lowest y, the highest y and the block.
type Run = (i32, i32, Block);

impl VoxelGrid {
    /// Replaces `runs` with the column's maximal runs of equal non-empty blocks, lowest first.
    pub(crate) fn column_runs(&self, x: i32, z: i32, runs: &mut Vec<Run>) {
        runs.clear();
        if let Some(root) = &self.tree.root {
            branch_runs(root, x, z, runs);
        }
    }
}

/// The places, lowest first, of the set bits in the column at (x, z).
#[inline]
fn column(mask: &Mask, x: i32, z: i32) -> impl Iterator<Item = usize> {
    let z = z as usize & 7;
    bits(mask.0[z] & LOW_X << (x & 7)).map(move |bit| z * 64 + bit)
}

fn branch_runs(branch: &Branch, x: i32, z: i32, runs: &mut Vec<Run>) {
    let foot = IVec3::new(x, branch.bounds.min.y, z);
    if !branch.bounds.contains(foot) {
        return;
    }
    let child = (foot - branch.corner) >> branch.shift;
    for place in column(&branch.present, child.x, child.z) {
        match &branch.children {
            Children::Branches(branches) => {
                branches[place].iter().for_each(|branch| branch_runs(branch, x, z, runs));
            }
            Children::Leaves(leaves) => {
                let bottom = branch.child_corner(place).y;
                leaves[place].iter().for_each(|leaf| leaf_runs(leaf, x, bottom, z, runs));
            }
        }
    }
}

fn leaf_runs(leaf: &Leaf, x: i32, bottom: i32, z: i32, runs: &mut Vec<Run>) {
    let mut add = |low: i32, high: i32, block: Block| match runs.last_mut() {
        Some(last) if last.1 + 1 == low && last.2 == block => last.1 = high,
        _ => runs.push((low, high, block)),
    };
    for place in column(&leaf.bricks, x >> 3, z >> 3) {
        let bottom = bottom + (place as i32 & 56);
        match leaf.brick(place) {
            Brick::Uniform(block) => add(bottom, bottom + 7, block),
            Brick::Mixed(mixed) => {
                let (x, z) = (x as usize & 7, z as usize & 7);
                let column = |number: usize| mixed.words[8 * number + z] >> x & LOW_X;
                // A bit for each cell that differs in any mask from the cell below it.
                let changes = (0..=mixed.width).map(column).fold(0, |all, c| all | (c ^ c << 8));
                for start in bits(changes & column(0)) {
                    let length = ((changes >> start >> 1).trailing_zeros() as i32 + 1) / 8;
                    let low = bottom + start as i32 / 8;
                    let block = mixed.block(mixed.index_at(z * 64 + start + x));
                    add(low, (low + length - 1).min(bottom + 7), block);
                }
            }
        }
    }
}
