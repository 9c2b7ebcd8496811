//! A transaction on a world.

use std::sync::Arc;

use super::snapshot::State;
use super::{Changes, Snapshot};
use crate::Effort;
use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::{AreaInfo, Change, Coat, Lattice, Stroke};
use crate::prop::{Prop, PropId};
use crate::traits::checked_cost;
use crate::voxel::{Block, VoxelGrid};
use crate::{Aabb, Area, Cell, Transform};

/// Ids stay exact in languages whose numbers are doubles.
pub(super) const MAX_ID: u64 = (1 << 53) - 1;

/// The changes being gathered by [`World::edit`](crate::World::edit). Nobody sees them until it returns.
///
/// A clone is cheap, and may be committed to a fork to see what the edit would do.
#[derive(Clone)]
pub struct Edit {
    pub(super) before: Snapshot,
    pub(super) state: State,
    touched: Vec<PropId>,
    painted: Vec<Aabb>,
    voxels_lent: bool,
    /// The names of the sectors that may differ.
    pub(super) sectors: Vec<Arc<str>>,
    /// The cell grid that has been lent, and the sector to return it to.
    pub(super) cells: Option<(Arc<str>, CellGrid)>,
}

/// Refuses a prop that the bake cannot take.
pub(super) fn check_prop(prop: &Prop, lattice: &Lattice) -> Result<()> {
    let in_range = || {
        prop.bounds().map_or(Ok(()), |bounds| lattice.reaches(bounds.min.wide(), bounds.max.wide()))
    };
    prop.validate()?;
    in_range().map_err(|error| match prop.name() {
        Some(name) => error.at(format_args!("prop {name:?}")),
        None => error.at("a prop"),
    })
}

impl Edit {
    pub(super) fn on(before: &Snapshot) -> Self {
        let state = State::clone(&before.0);
        Self {
            before: before.clone(),
            state,
            touched: Vec::new(),
            painted: Vec::new(),
            voxels_lent: false,
            sectors: Vec::new(),
            cells: None,
        }
    }

    /// Adds a prop. Once the edit is committed, this world never gives its id out again. An edit that
    /// fails or is dropped leaves no trace, so the next gives out the same ids, unless it
    /// [skips them](Self::skip_ids_of).
    ///
    /// # Errors
    /// Its box is inside out, its transform is not finite or flattens it, or it is past a limit of
    /// size or range.
    pub fn add(&mut self, prop: Prop) -> Result<PropId> {
        ensure!(
            self.state.next_id <= MAX_ID,
            TooLarge,
            "the world has used all of its {MAX_ID} prop ids"
        );
        let id = PropId::from_bits(self.state.next_id);
        self.put(id, prop)?;
        self.state.next_id += 1;
        Ok(id)
    }

    /// Passes over the ids that a dropped edit gave out, so that they never name another prop or link.
    pub fn skip_ids_of(&mut self, dropped: &Self) {
        self.state.next_id = self.state.next_id.max(dropped.state.next_id);
    }

    /// Takes a prop out, and returns it.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove(&mut self, id: PropId) -> Result<Prop> {
        let prop = Prop::clone(self.state.prop(id)?);
        self.state.ground.solids.props.remove(id);
        self.touched.push(id);
        Ok(prop)
    }

    /// Gives a prop a new transform in place of its old one. For a kinematic prop nothing is baked.
    ///
    /// # Errors
    /// As for [`Self::add`], or the id is stale.
    pub fn place(&mut self, id: PropId, transform: Transform) -> Result<()> {
        self.put(id, Prop::clone(self.state.prop(id)?).with_transform(transform))
    }

    /// Puts another prop under an id, for instance the same one with other traits.
    ///
    /// # Errors
    /// As for [`Self::add`], or the id is stale.
    pub fn replace(&mut self, id: PropId, prop: Prop) -> Result<()> {
        self.state.prop(id)?;
        self.put(id, prop)
    }

    pub(super) fn put(&mut self, id: PropId, prop: Prop) -> Result<()> {
        check_prop(&prop, &self.state.ground.lattice)?;
        self.state.ground.solids.props.insert(id, Arc::new(prop));
        self.touched.push(id);
        Ok(())
    }

    /// The world's voxels, to change by any of their methods. Their block size and origin must stay.
    pub fn voxels(&mut self) -> &mut VoxelGrid {
        self.voxels_lent = true;
        &mut self.state.ground.solids.voxels
    }

    /// Sets one voxel.
    ///
    /// # Errors
    /// As for [`VoxelGrid::set`].
    pub fn set(&mut self, cell: impl Into<Cell>, block: Block) -> Result<()> {
        self.voxels().set(cell, block)
    }

    /// Fills the voxels from `min` to `max`, both included.
    ///
    /// # Errors
    /// As for [`VoxelGrid::fill_box`].
    pub fn fill_box(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        block: Block,
    ) -> Result<()> {
        self.voxels().fill_box(min, max, block)
    }

    /// Names an area and sets its default cost, which is otherwise 1. Costs multiply length, and
    /// those under 1 count as 1.
    ///
    /// # Errors
    /// The cost is not finite or is over 1e6.
    pub fn define_area(&mut self, area: Area, name: &str, cost: f32) -> Result<()> {
        let info = AreaInfo { area, name: name.into(), cost: checked_cost(cost)? };
        let areas = Arc::make_mut(&mut self.state.ground.areas);
        match areas.binary_search_by_key(&area, |info| info.area) {
            Ok(index) => areas[index] = info,
            Err(index) => areas.insert(index, info),
        }
        Ok(())
    }

    pub(crate) fn defined_areas(&self) -> Vec<Area> {
        self.state.ground.areas.iter().map(AreaInfo::area).collect()
    }

    /// Gives an area to the floors in a volume, now and after later edits. Floors above and below
    /// it are left alone.
    ///
    /// # Errors
    /// The box is not finite or is inside out.
    pub fn paint_area(&mut self, volume: Aabb, area: Area) -> Result<()> {
        self.paint(volume.checked("the painted volume")?, Coat::Area(area))
    }

    /// Gives a cost to the floors in a volume, in place of any painted before. It multiplies their
    /// area's cost, so 1 wipes it off. Costs under 1 count as 1.
    ///
    /// # Errors
    /// As for [`Self::paint_area`], or the cost is not finite or is over 1e6.
    pub fn paint_cost(&mut self, volume: Aabb, cost: f32) -> Result<()> {
        self.paint(volume.checked("the painted volume")?, Coat::Cost(checked_cost(cost)?))
    }

    /// [`paint_area`](Self::paint_area) on every storey between two corners given as `[x, z]` in
    /// world units.
    ///
    /// # Errors
    /// As for [`Self::paint_area`].
    pub fn paint_column_area(&mut self, min: [f32; 2], max: [f32; 2], area: Area) -> Result<()> {
        self.paint_area(columns(min, max), area)
    }

    /// [`paint_cost`](Self::paint_cost) on every storey between two corners given as `[x, z]` in
    /// world units.
    ///
    /// # Errors
    /// As for [`Self::paint_cost`].
    pub fn paint_column_cost(&mut self, min: [f32; 2], max: [f32; 2], cost: f32) -> Result<()> {
        self.paint_cost(columns(min, max), cost)
    }

    fn paint(&mut self, volume: Aabb, coat: Coat) -> Result<()> {
        self.state.ground.paint.add(Stroke { volume, coat });
        self.painted.push(volume);
        Ok(())
    }

    pub(super) fn commit(mut self, mut effort: Effort) -> Result<Changes> {
        let mut change = Change { painted: std::mem::take(&mut self.painted), ..Change::default() };
        self.sector_changes(&mut change)?;
        let (old, new) = (&self.before.0.ground.solids, &self.state.ground.solids);
        self.touched.sort_unstable();
        self.touched.dedup();
        for id in self.touched {
            change.removed.extend(old.props.get(id).map(|prop| (id, prop.clone())));
            change.added.extend(new.props.get(id).map(|prop| (id, prop.clone())));
        }
        if self.voxels_lent {
            let placing = |grid: &VoxelGrid| (grid.block_size(), grid.origin());
            ensure!(
                placing(&old.voxels) == placing(&new.voxels),
                InvalidInput,
                "the voxels' block size or origin changed; those are fixed when a world is built"
            );
            change.voxels = new.voxels.differences(&old.voxels);
        }
        self.state.ground.bake_edit(self.before.0.ground.serial, &change, &mut effort)?;
        self.state.ground.start_shelf();
        self.state.version += 1;
        Ok(Changes::new(self.before, Snapshot(Arc::new(self.state)), change, self.voxels_lent))
    }
}

fn columns(min: [f32; 2], max: [f32; 2]) -> Aabb {
    Aabb::new([min[0], f32::MIN, min[1]], [max[0], f32::MAX, max[1]])
}

impl std::fmt::Debug for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Edit").field("before", &self.before).finish_non_exhaustive()
    }
}
