//! The sections of a world's sectors, and of the window of a world that is baked to be one.

use super::container::{self, Sections, Tag, Writer};
use super::sources::records;
use crate::Effort;
use crate::bytes::{Field, Input, put_list};
use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::imported::{Kind, Polygons, Sector, Source, Store, Strata};
use crate::ground::{Ground, Lattice};
use crate::prop::Mesh;
use crate::world::snapshot::State;
use crate::world::{Edit, Snapshot, WorldBuilder};
use crate::{Error, ErrorKind};

pub(super) const SECTORS: Tag = *b"SECT";
pub(super) const WINDOW: Tag = *b"WNDW";

const HIDING: u8 = 1;
const GEOMETRY: u8 = 2;

pub(super) fn write(ground: &Ground, file: &mut Writer) {
    if ground.lattice != ground.lattice.without_window() {
        file.section(WINDOW, |out| ground.lattice.window.put(out));
    }
    if !ground.imported.is_empty() {
        file.section(SECTORS, |out| {
            for sector in ground.imported.all() {
                put_list(sector.name.as_bytes(), out);
                sector.bounds.put(out);
                match &sector.source {
                    Some(source) => write_source(source, out),
                    None => out.push(0),
                }
            }
        });
    }
}

fn write_mesh(mesh: &Mesh, out: &mut Vec<u8>) {
    put_list(mesh.vertices(), out);
    put_list(mesh.triangles(), out);
}

fn write_source(source: &Source, out: &mut Vec<u8>) {
    match &source.kind {
        Kind::Grid(grid) => match &grid.store {
            Store::Strata(strata) => {
                out.push(1);
                strata.origin.put(out);
                [strata.cell, strata.step, strata.tolerance].put(out);
                strata.size.put(out);
                put_list(&strata.ends, out);
                put_list(&strata.heights, out);
                put_list(&strata.flags, out);
            }
            Store::Cells(cells) => {
                out.push(2);
                put_list(&cells.to_bytes(), out);
            }
        },
        Kind::Navmesh(polygons) => {
            out.push(3);
            write_mesh(&polygons.mesh, out);
            put_list(&polygons.walls, out);
            polygons.tolerance.put(out);
        }
        Kind::Baked(ground) => {
            out.push(4);
            put_list(&Snapshot::of_ground(ground).to_bytes(), out);
        }
    }
    let geometry = source.geometry_mesh();
    out.push(HIDING * u8::from(source.hiding) + GEOMETRY * u8::from(geometry.is_some()));
    geometry.into_iter().for_each(|mesh| write_mesh(mesh, out));
}

pub(super) fn read_window(sections: &Sections, lattice: &mut Lattice) -> Result<()> {
    if sections.has(WINDOW) {
        let (window, whole): ([[i32; 2]; 2], _) =
            (sections.parse(WINDOW, |input| input.take())?, lattice.window);
        let possible = (0..2).all(|axis| {
            [whole[0], window[0], window[1], whole[1]].map(|key| key[axis]).is_sorted()
        });
        ensure!(possible, Corrupt, "the window {window:?} is impossible");
        lattice.window = window;
    }
    Ok(())
}

/// The state with its sectors added, though not yet baked.
pub(super) fn read(sections: &Sections, state: State, limits: &WorldBuilder) -> Result<State> {
    if !sections.has(SECTORS) {
        return Ok(state);
    }
    let mut draft = Edit::on(&Snapshot(state.into()));
    sections.parse(SECTORS, |input| {
        records(input, |input| {
            let (name, bounds) = (input.text()?.into(), input.take()?);
            draft.declare_sector(Sector {
                name,
                order: 0,
                bounds,
                source: read_source(input, limits)?,
            })
        })
    })?;
    Ok(draft.state)
}

fn read_source(input: &mut Input, limits: &WorldBuilder) -> Result<Option<Source>> {
    let read_mesh = |input: &mut Input| Mesh::new(input.list()?, input.list()?);
    let source = match input.take::<u8>()? {
        0 => return Ok(None),
        1 => {
            let (origin, [cell, step, tolerance], size) =
                (input.take()?, input.take()?, input.take()?);
            let (ends, heights, flags) = (input.list()?, input.list()?, input.list()?);
            Source::of_strata(Strata {
                step,
                tolerance,
                ends,
                heights,
                flags,
                ..Strata::bare(origin, cell, size)?
            })?
        }
        2 => Source::of_cells(CellGrid::from_bytes(input.bytes()?)?)?,
        3 => Source::of_polygons(Polygons::new(read_mesh(input)?, input.list()?, input.take()?))?,
        4 => {
            let bytes = input.bytes()?;
            ensure!(
                !container::read(bytes)?.has(SECTORS),
                Corrupt,
                "a sector has sectors of its own"
            );
            Source::of_ground(&limits.clone().build_from_bytes(bytes, Effort::new())?.0.ground)?
        }
        kind => return Err(Error::new(ErrorKind::Corrupt, format!("ground of kind {kind}"))),
    };
    let flags: u8 = input.take()?;
    let source = Source { hiding: flags & HIDING != 0, ..source };
    Ok(Some(if flags & GEOMETRY != 0 { source.with_geometry(read_mesh(input)?) } else { source }))
}
