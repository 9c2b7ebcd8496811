//! A world's sectors: adding, loading and unloading them, and what that leaves to bake.

use std::sync::Arc;

use super::snapshot::State;
use super::{Edit, Snapshot, World};
use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::imported::{Kind, Sector, Source, flat};
use crate::ground::{Change, Ground};
use crate::{Aabb, Error, ErrorKind};

impl Snapshot {
    /// The world of one source alone.
    pub(crate) fn of_source(source: &Source) -> Self {
        let sector = Sector {
            name: "".into(),
            order: 0,
            bounds: source.bounds,
            source: Some(source.clone()),
        };
        let world = World::builder().memory_limit(u64::MAX).importing(Ok(sector)).build();
        world.expect("a source was checked against its own lattice").snapshot()
    }

    pub(crate) fn of_ground(ground: &Ground) -> Self {
        Self(Arc::new(State::of(ground.clone())))
    }

    /// A world of ground that has no props or links, with this one's kinematic props and links under
    /// their own ids. It goes on from this one's next id, so none comes to name something else.
    pub(crate) fn frame_on(&self, bare: Ground) -> Result<World> {
        let mut frame = Self(Arc::new(State { next_id: self.0.next_id, ..State::of(bare) })).fork();
        frame.edit(|edit| {
            self.links().for_each(|(id, link)| edit.state.ground.set_link(id, Some(*link)));
            let mut kinematic = self.props().filter(|(_, prop)| prop.is_kinematic());
            kinematic.try_for_each(|(id, prop)| edit.put(id, prop.clone()))
        })?;
        Ok(frame)
    }
}

impl Edit {
    pub(crate) fn declare_sector(&mut self, sector: Sector) -> Result<()> {
        let (ground, name) = (&self.state.ground, sector.name.clone());
        let check = || {
            ensure!(
                ground.imported.get(&name).is_none(),
                InvalidInput,
                "another sector has this name"
            );
            let bounds = flat(sector.bounds.checked("its box")?);
            ground.lattice.reaches(bounds.min.wide(), bounds.max.wide())
        };
        check().map_err(|error| error.at(format_args!("sector {name:?}")))?;
        self.put_sector(Sector { order: ground.imported.next_order, ..sector })?;
        self.state.ground.imported.next_order += 1;
        Ok(())
    }

    fn sector(&mut self, name: &str) -> Result<Sector> {
        self.return_cells()?;
        let sector = self.state.ground.imported.get(name).map(|sector| Sector::clone(sector));
        sector.ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("the world has no sector {name:?}"))
        })
    }

    pub(crate) fn drop_sector(&mut self, name: &str) -> Result<()> {
        self.sectors.push(
            self.state.ground.imported.get(name).map_or(name.into(), |sector| sector.name.clone()),
        );
        self.sector(name).map(|_| self.state.ground.imported.set(name, None))
    }

    pub(crate) fn set_source(&mut self, name: &str, source: Option<Source>) -> Result<()> {
        let sector = self.sector(name)?;
        self.put_sector(Sector { source, ..sector })
    }

    fn put_sector(&mut self, mut sector: Sector) -> Result<()> {
        let (ground, name) = (&mut self.state.ground, sector.name.clone());
        let fitted = sector.source.take().map(|source| {
            ground.lattice.reaches(source.bounds.min.wide(), source.bounds.max.wide())?;
            let is_placed = source.belongs_in(sector.bounds);
            ensure!(is_placed, InvalidInput, "its ground was baked for a sector somewhere else");
            source.on_lattice(ground)
        });
        sector.source =
            fitted.transpose().map_err(|error| error.at(format_args!("sector {name:?}")))?;
        if let Some(Kind::Baked(baked)) = sector.source.as_ref().map(|source| &source.kind) {
            // What the world says of an area goes before what a sector does.
            for info in baked.areas.iter() {
                if let Err(index) = ground.areas.binary_search_by_key(&info.area, |own| own.area) {
                    Arc::make_mut(&mut ground.areas).insert(index, info.clone());
                }
            }
        }
        ground.imported.set(&name, Some(sector));
        self.sectors.push(name);
        Ok(())
    }

    /// The cell grid that is the world's ground, to change by any of its methods.
    ///
    /// # Errors
    /// A world that was not built with [`WorldBuilder::cells`](crate::WorldBuilder::cells).
    pub fn cells(&mut self) -> Result<&mut CellGrid> {
        let sector = self.state.ground.imported.lone();
        let own = || {
            sector.and_then(|sector| {
                Some((sector.name.clone(), sector.source.as_ref()?.cells()?.clone()))
            })
        };
        let lent = self.cells.take().or_else(own);
        let missing = || Error::new(ErrorKind::NotFound, "the world's ground is not a cell grid");
        Ok(&mut self.cells.insert(lent.ok_or_else(missing)?).1)
    }

    fn return_cells(&mut self) -> Result<()> {
        let Some((name, cells)) = self.cells.take() else { return Ok(()) };
        let (sector, new) = (self.sector(&name)?, Source::of_cells(cells)?);
        let Some(old) = sector.source else { return Ok(()) };
        let bounds = if sector.bounds == old.bounds { new.bounds } else { sector.bounds };
        let source = Some(Source { kind: new.kind, bounds: new.bounds, ..old });
        self.put_sector(Sector { bounds, source, ..sector })
    }

    /// Notes where the floors of sectors may have changed.
    pub(super) fn sector_changes(&mut self, change: &mut Change) -> Result<()> {
        self.return_cells()?;
        self.sectors.sort_unstable();
        self.sectors.dedup();
        let (old, new) = (&self.before.0.ground.imported, &self.state.ground.imported);
        for name in &self.sectors {
            let versions = [old.get(name), new.get(name)];
            change.declared.extend(versions.iter().flatten().map(|sector| sector.bounds));
            match versions.map(|sector| sector?.source.as_ref()) {
                [Some(old), Some(new)]
                    if old.bounds == new.bounds && old.cells().and(new.cells()).is_some() =>
                {
                    change.imported.extend(cells_that_differ(old, new));
                }
                sources => {
                    change.imported.extend(sources.into_iter().flatten().map(Source::corners))
                }
            }
            // A box limits the walls of the sectors over and under it.
            if versions[0].map(|sector| sector.bounds) != versions[1].map(|sector| sector.bounds) {
                for sector in versions.into_iter().flatten() {
                    new.touching(sector.bounds, |other| {
                        let theirs = other.source.as_ref().filter(|_| other.name != *name);
                        change.imported.extend(
                            theirs.and_then(|source| overlap(source.bounds, sector.bounds)),
                        );
                    });
                }
            }
        }
        Ok(())
    }
}

fn cells_that_differ(old: &Source, new: &Source) -> Vec<[glam::DVec3; 2]> {
    let (Kind::Grid(grid), Some(ours), Some(theirs)) = (&new.kind, new.cells(), old.cells()) else {
        return Vec::new();
    };
    // An exit is closed only between open cells, so a cell's neighbours may change with it.
    let margin = i64::from(grid.has_exits || theirs.has_walls() || theirs.has_closed_exits());
    let boxes = ours.differences(theirs).into_iter().map(|(min, max)| {
        let corner = |cell: crate::Cell, by: i64| {
            let cell = (glam::I64Vec2::new(cell.x.into(), cell.z.into()) + by)
                .clamp(grid.cells[0], grid.cells[1]);
            grid.corner(cell, grid.heights[0].into())
        };
        [corner(min, -margin), corner(max, 1 + margin)]
    });
    boxes.collect()
}

/// Where two boxes share an area in plan.
fn overlap(a: Aabb, b: Aabb) -> Option<[glam::DVec3; 2]> {
    let (min, max) = (a.min.wide().max(b.min.wide()), a.max.wide().min(b.max.wide()));
    (min.x < max.x && min.z < max.z)
        .then(|| [min.with_y(a.min.y.into()), max.with_y(a.max.y.into())])
}
