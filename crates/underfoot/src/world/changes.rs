//! What an edit changed.

use std::sync::{Arc, OnceLock};

use super::Snapshot;
use crate::error::{Result, ensure};
use crate::ground::{Change, LinkId};
use crate::path::Path;
use crate::prop::PropId;
use crate::query::Sealed;
use crate::voxel::VoxelGrid;
use crate::{Aabb, Cell, Vec3};

/// What one edit changed, or [all since a snapshot](Snapshot::changes_since). It keeps the versions
/// before and after alive until it is dropped.
pub struct Changes {
    before: Snapshot,
    after: Snapshot,
    added: Vec<PropId>,
    added_links: Vec<LinkId>,
    /// Boxes round all that floors could have changed by.
    touched: Vec<Aabb>,
    chunks: OnceLock<Vec<Cell>>,
}

impl Changes {
    pub(super) fn new(
        before: Snapshot,
        after: Snapshot,
        change: Change,
        voxels_lent: bool,
    ) -> Self {
        let added = change
            .added
            .iter()
            .map(|&(id, _)| id)
            .filter(|id| id.to_bits() >= before.0.next_id)
            .collect();
        let mut touched = change.painted;
        let fixed =
            change.removed.iter().chain(&change.added).filter(|(_, prop)| !prop.is_kinematic());
        touched.extend(fixed.filter_map(|(_, prop)| prop.bounds()));
        touched.extend(change.voxels.iter().map(|&cells| {
            let (min, max) = after.0.ground.block_box(cells);
            Aabb::new(Vec3::narrow(min), Vec3::narrow(max))
        }));
        touched.extend(
            change
                .imported
                .iter()
                .map(|&[min, max]| Aabb::new(Vec3::narrow(min), Vec3::narrow(max))),
        );
        // A sector that holds no ground still turns "unreachable" into "not loaded".
        touched.extend(change.declared.first().filter(|_| touched.is_empty()));
        let chunks = if voxels_lent { OnceLock::new() } else { Vec::new().into() };
        after.0.ground.inherit_links(&before.0.ground, &touched);
        let new_ids = (before.0.next_id..after.0.next_id).map(LinkId::from_bits);
        let added_links = new_ids.filter(|&id| after.0.ground.links.get(id).is_some()).collect();
        Self { before, after, added, added_links, touched, chunks }
    }

    /// The world as the edit left it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.after
    }

    /// The ids of the props that it added, in order.
    pub fn added(&self) -> &[PropId] {
        &self.added
    }

    /// The ids of the links that it added, in order.
    pub fn added_links(&self) -> &[LinkId] {
        &self.added_links
    }

    /// The keys of exactly the voxel chunks whose mesh is now different, sorted.
    pub fn chunks(&self) -> &[Cell] {
        self.chunks.get_or_init(|| self.after.voxels().chunks_to_redraw(self.before.voxels()))
    }

    /// Whether to ask again for a path that held before the edit.
    ///
    /// For a complete path: it can no longer be walked, or its cost changed. A shorter way opening
    /// elsewhere does not count, nor does ground that rose or sank between its ends and can still be
    /// walked. For any other status: floors or links may have changed anywhere.
    pub fn affects(&self, path: &Path) -> bool {
        let (before, after) = (&self.before.0.ground, &self.after.0.ground);
        let links_changed = !before.links.is_same_as(&after.links);
        if !path.is_complete() {
            return links_changed || !self.touched.is_empty();
        }
        let margin = path.margin(after);
        let near = |pair: &[Vec3]| {
            let (min, max) =
                (pair[0].wide().min(pair[1].wide()), pair[0].wide().max(pair[1].wide()));
            let around = glam::DVec3::new(margin.into(), f32::MAX.into(), margin.into());
            let swept = Aabb::new(Vec3::narrow(min - around), Vec3::narrow(max + around));
            self.touched.iter().any(|&touched| touched.touches(swept))
        };
        let costs_changed = !Arc::ptr_eq(&before.areas, &after.areas);
        (costs_changed
            || (links_changed && path.takes_links())
            || path.points().windows(2).any(near))
            && {
                let rates = |snapshot: &Snapshot| snapshot.asker().rates_along(path);
                rates(&self.after).is_none_or(|now| Some(now) != rates(&self.before))
            }
    }
}

impl Snapshot {
    /// How this differs from another snapshot of the same world or of a fork, as if one edit had led
    /// from there to here. It serves a reader that skips versions, and tells what a
    /// [`restore`](crate::World::restore) changed. It goes over every prop and link.
    ///
    /// # Errors
    /// The two are baked on different lattices, or their voxels differ in block size, origin or
    /// chunk size.
    pub fn changes_since(&self, earlier: &Snapshot) -> Result<Changes> {
        let (old, new) = (&earlier.0.ground, &self.0.ground);
        let layout = |grid: &VoxelGrid| (grid.block_size(), grid.origin(), grid.chunk_size());
        ensure!(
            old.lattice == new.lattice && layout(earlier.voxels()) == layout(self.voxels()),
            InvalidInput,
            "the snapshots are not of one world: their cells or their voxels lie differently"
        );
        let (props, links) = (self.props().map(|(id, _)| id), self.links().map(|(id, _)| id));
        // Each path is then tested against both grounds, which is exact.
        let everywhere = Aabb::new([f32::MIN; 3], [f32::MAX; 3]);
        Ok(Changes {
            before: earlier.clone(),
            after: self.clone(),
            added: props.filter(|&id| old.solids.props.get(id).is_none()).collect(),
            added_links: links.filter(|&id| old.links.get(id).is_none()).collect(),
            touched: Vec::from_iter((old.serial != new.serial).then_some(everywhere)),
            chunks: OnceLock::new(),
        })
    }
}

impl std::fmt::Debug for Changes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Changes")
            .field("added", &self.added)
            .field("touched", &self.touched)
            .finish_non_exhaustive()
    }
}
