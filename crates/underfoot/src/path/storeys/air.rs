//! The cells of a world that a flyer can be in, as a grid that follows its edits.

use std::sync::Arc;

use super::frame::{Frame, grid_of};
use crate::cell::CellGrid;
use crate::cell::store::{cell_of, coords, points};
use crate::error::Result;
use crate::ground::{Coat, Ground, Paint};
use crate::prop::{Prop, Props};
use crate::voxel::{Block, VoxelGrid};
use crate::{Aabb, Cell};

/// The side of the cubes in which voxels are read.
const BATCH: i32 = 64;

/// The first and last cell of a box.
type Span = [Cell; 2];

fn union([low, high]: Span, [min, max]: Span) -> Span {
    [coords(low).min(coords(min)), coords(high).max(coords(max))].map(cell_of)
}

fn span_of(grid: &CellGrid) -> Span {
    [grid.min(), grid.max()]
}

fn is_obstacle(prop: &Prop) -> bool {
    !prop.is_kinematic() && prop.parts().iter().any(|(_, traits)| traits.stops_bodies())
}

pub(super) struct Air {
    frame: Frame,
    /// Round all that is there, blocked by `voxels` and `props`.
    whole: CellGrid,
    voxels: VoxelGrid,
    props: Props,
    /// The same cells within the last flight's extent, with the costs of `paint`.
    pub grid: CellGrid,
    paint: Paint,
    /// The ground that `grid` started from, if that is a grid.
    base: Option<CellGrid>,
}

impl Air {
    /// Brings `air` up to date with the ground, for a flight between `ends`.
    pub fn refresh(
        air: Option<Self>,
        ground: &Ground,
        ends: impl Iterator<Item = Cell>,
    ) -> Result<Self> {
        let (frame, solids) = (Frame::of(ground), &ground.solids);
        let [min, max] = extent(ground, |bounds| frame.cells_round(bounds), [].into_iter());
        let mut air = match air.filter(|air| air.is_like(ground, frame)) {
            Some(air) => air,
            None => {
                let (mut voxels, whole) = (solids.voxels.clone(), CellGrid::between(min, max)?);
                voxels.clear();
                let (grid, props, paint) =
                    (CellGrid::new([1; 3])?, Props::default(), Paint::default());
                Self { frame, whole, voxels, props, grid, paint, base: None }
            }
        };
        if span_of(&air.whole) != [min, max] {
            let old = std::mem::replace(&mut air.whole, CellGrid::between(min, max)?);
            air.whole.copy_blocked(&old);
        }
        let edited = air.follow_solids(ground)?;
        let [min, max] = extent(ground, |bounds| frame.cells_of(bounds), ends);
        if let Some(base) = grid_of(ground) {
            if edited || air.base.as_ref() != Some(base) || !air.paint.is(&ground.paint) {
                (air.grid, air.base) = (base.clone(), Some(base.clone()));
                air.grid.add_blocked(&air.whole);
                air.paint = ground.paint.clone();
                air.paint_columns()?;
            }
            return Ok(air);
        }
        let resized = span_of(&air.grid) != [min, max];
        if resized {
            air.grid = CellGrid::between(min, max)?;
        }
        if resized || edited {
            air.grid.copy_blocked(&air.whole);
        }
        if resized || !air.paint.is(&ground.paint) {
            air.paint = ground.paint.clone();
            air.grid.fill_cost([min.x, min.z], [max.x, max.z], 1.0)?;
            air.paint_columns()?;
        }
        Ok(air)
    }

    fn is_like(&self, ground: &Ground, frame: Frame) -> bool {
        self.frame == frame
            && self.base.as_ref().map(span_of) == grid_of(ground).map(span_of)
            && self.voxels.options() == ground.solids.voxels.options()
    }

    /// Returns whether anything differed.
    fn follow_solids(&mut self, ground: &Ground) -> Result<bool> {
        let (solids, frame) = (&ground.solids, self.frame);
        let changed = solids.voxels.differences(&self.voxels).into_iter();
        let mut spans: Vec<Span> = changed.map(Span::from).collect();
        let mut moved = None;
        if !self.props.is(&solids.props) {
            for (props, others) in [(&self.props, &solids.props), (&solids.props, &self.props)] {
                for (id, prop) in props.iter() {
                    let kept = others.get(id).is_some_and(|other| Arc::ptr_eq(prop, other));
                    let bounds = prop.bounds().filter(|_| !kept && is_obstacle(prop));
                    let span = bounds.map(|bounds| frame.cells_round(bounds));
                    moved = moved.into_iter().chain(span).reduce(union);
                }
            }
        }
        spans.extend(moved);
        (self.voxels, self.props) = (solids.voxels.clone(), solids.props.clone());
        let edited = !spans.is_empty();
        spans.retain_mut(|span| intersect(span, span_of(&self.whole)));
        for &span in &spans {
            self.copy_voxels(span)?;
        }
        // A mesh is cut into cells once, however many spans it reaches.
        let Some(span) = spans.into_iter().reduce(union) else { return Ok(edited) };
        for (_, prop) in solids.props.iter().filter(|(_, prop)| is_obstacle(prop)) {
            let Some(mut own) = prop.bounds().map(|bounds| frame.cells_round(bounds)) else {
                continue;
            };
            if intersect(&mut own, span) {
                let first = frame.in_world(own[0], 0.0);
                let size = coords(own[1]) - coords(own[0]) + 1;
                prop.obstructs([first, frame.size], size, |at| {
                    let blocked = self.whole.set_blocked(cell_of(coords(own[0]) + at), true);
                    blocked.expect("the span was cut to the grid");
                })?;
            }
        }
        Ok(true)
    }

    fn copy_voxels(&mut self, [min, max]: Span) -> Result<()> {
        self.whole.fill_box(min, max, false)?;
        let mut span = [min, max];
        if !self.voxels.occupied().is_some_and(|occupied| intersect(&mut span, occupied.into())) {
            return Ok(());
        }
        let stops = self.voxels.palette().map(|(_, kind)| kind.traits().stops_bodies());
        let stops: Vec<bool> = [false].into_iter().chain(stops).collect();
        let ([min, max], mut blocks, mut blocked) = (span.map(coords), Vec::new(), Vec::new());
        for batch in points(glam::IVec3::ZERO, (max - min) / BATCH) {
            let low = min + batch * BATCH;
            let size = (max - low + 1).min(glam::IVec3::splat(BATCH));
            blocks.resize(size.element_product() as usize, Block::EMPTY);
            self.voxels.read_region(cell_of(low), cell_of(low + size - 1), &mut blocks)?;
            blocked.clear();
            blocked.extend(blocks.iter().map(|block| stops[usize::from(block.index())]));
            self.whole.write_region(cell_of(low), cell_of(low + size - 1), &blocked)?;
        }
        Ok(())
    }

    /// Only whole columns have a cost in the air.
    fn paint_columns(&mut self) -> Result<()> {
        for stroke in self.paint.all() {
            let Aabb { min, max } = stroke.volume;
            let half = crate::Vec3::narrow(self.frame.size / 2.0);
            let [first, last] = [min + half, max - half].map(|at| self.frame.cell_at(at));
            let is_column = (min.y, max.y) == (f32::MIN, f32::MAX);
            if let Coat::Cost(cost) = stroke.coat
                && is_column
                && first.x <= last.x
                && first.z <= last.z
            {
                self.grid.fill_cost([first.x, first.z], [last.x, last.z], cost)?;
            }
        }
        Ok(())
    }
}

/// Cuts a span down to what is in another, and says whether anything is left.
fn intersect(span: &mut Span, [min, max]: Span) -> bool {
    let (low, high) = (coords(span[0]).max(coords(min)), coords(span[1]).min(coords(max)));
    *span = [low, high].map(cell_of);
    low.cmple(high).all()
}

/// The own box of a grid of cells or of voxels, or else that of all that is there together with the ends.
fn extent(
    ground: &Ground,
    cells_of: impl Fn(Aabb) -> Span,
    ends: impl Iterator<Item = Cell>,
) -> Span {
    let (voxels, props) = (&ground.solids.voxels, &ground.solids.props);
    if let Some(grid) = grid_of(ground) {
        return span_of(grid);
    } else if let Some(size) = voxels.size() {
        return [Cell::default(), cell_of(coords(size) - 1)];
    }
    let props = props.bounds().map(cells_of);
    let there = voxels.occupied().map(Span::from).into_iter().chain(props);
    there.chain(ends.map(|end| [end; 2])).reduce(union).unwrap_or_default()
}
