//! The sections that are a world's truth: settings, areas, voxels, meshes, props and paint.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::container::{Sections, Tag, Writer};
use super::links::LINKS;
use super::sectors::{SECTORS, WINDOW, read_window};
use crate::bytes::{Field, Input, put_list};
use crate::error::{Result, ensure};
use crate::ground::CELLS;
use crate::ground::{AreaInfo, Coat, Ground, Lattice, Paint, Stroke};
use crate::prop::{Mesh, Prop, PropId, Shape};
use crate::traits::checked_cost;
use crate::voxel::VoxelGrid;
use crate::world::WorldBuilder;
use crate::world::builder::TILE_SHIFTS;
use crate::world::edit::{MAX_ID, check_prop};
use crate::world::snapshot::State;
use crate::{Area, Error, ErrorKind, Layers, Traits, Transform};

const SETTINGS: Tag = *b"SETS";
const AREAS: Tag = *b"AREA";
const VOXELS: Tag = *b"VOXL";
const SHAPES: Tag = *b"SHAP";
const PROPS: Tag = *b"PROP";
const PAINT: Tag = *b"PANT";

const STOPS_BODIES: u8 = 1;
const STOPS_SIGHT: u8 = 2;
const KINEMATIC: u8 = 4;
const NAMED: u8 = 8;

pub(super) fn write(state: &State, file: &mut Writer) {
    let Ground { lattice, areas, solids, paint, .. } = &state.ground;
    file.section(SETTINGS, |out| {
        [lattice.origin[0], lattice.origin[1], lattice.cell].put(out);
        lattice.cell_height.put(out);
        lattice.tile_shift.put(out);
        state.next_id.put(out);
    });
    file.section(AREAS, |out| {
        for info in areas.iter() {
            info.area.index().put(out);
            info.cost.put(out);
            put_list(info.name.as_bytes(), out);
        }
    });
    file.section(VOXELS, |out| solids.voxels.write_bytes(out));
    let mut shapes = Vec::new();
    file.section(SHAPES, |out| {
        // Instances share a mesh in memory, and equal shapes share an entry here.
        let (mut by_address, mut by_bytes) = (FxHashMap::default(), FxHashMap::default());
        for (_, prop) in solids.props.iter() {
            let mut entry = || {
                let count = by_bytes.len() as u32;
                *by_bytes.entry(shape_bytes(prop.shape())).or_insert_with_key(|bytes| {
                    out.extend_from_slice(bytes);
                    count
                })
            };
            shapes.push(match prop.shape() {
                Shape::Mesh(mesh) => *by_address.entry(mesh.address()).or_insert_with(entry),
                _ => entry(),
            });
        }
    });
    file.section(PROPS, |out| {
        solids
            .props
            .iter()
            .zip(shapes)
            .for_each(|((id, prop), shape)| write_prop(id, prop, shape, out))
    });
    file.section(PAINT, |out| {
        for Stroke { volume, coat } in paint.all() {
            volume.put(out);
            match coat {
                Coat::Area(area) => [0, area.index().into()].put(out),
                Coat::Cost(cost) => [1, cost.to_bits()].put(out),
            }
        }
    });
}

fn shape_bytes(shape: &Shape) -> Vec<u8> {
    let mut out = Vec::new();
    match shape {
        Shape::Mesh(mesh) => {
            out.push(0);
            put_list(mesh.vertices(), &mut out);
            put_list(mesh.triangles(), &mut out);
        }
        Shape::Cuboid(bounds) => {
            out.push(1);
            bounds.put(&mut out);
        }
        Shape::Voxels(grid) => {
            let mut cells = Vec::new();
            grid.write_bytes(&mut cells);
            out.push(2);
            put_list(&cells, &mut out);
        }
    }
    out
}

fn write_prop(id: PropId, prop: &Prop, shape: u32, out: &mut Vec<u8>) {
    let traits = prop.traits();
    let flags = [
        (STOPS_BODIES, traits.stops_bodies()),
        (STOPS_SIGHT, traits.stops_sight()),
        (KINEMATIC, prop.is_kinematic()),
        (NAMED, prop.name().is_some()),
    ];
    id.to_bits().put(out);
    shape.put(out);
    [flags.into_iter().map(|(flag, set)| flag * u8::from(set)).sum(), traits.area().index()]
        .put(out);
    traits.layers().bits().put(out);
    prop.transform().0.to_cols_array().put(out);
    prop.name().into_iter().for_each(|name| put_list(name.as_bytes(), out));
}

/// Parses records until the section ends. An error names the record.
pub(super) fn records<T>(
    input: &mut Input,
    mut parse: impl FnMut(&mut Input) -> Result<T>,
) -> Result<Vec<T>> {
    let mut records = Vec::new();
    while !input.0.is_empty() {
        records.push(parse(input).map_err(|error| in_record(records.len(), &error))?);
    }
    Ok(records)
}

fn in_record(index: usize, error: &Error) -> Error {
    Error::new(ErrorKind::Corrupt, format!("record {index}: {error}"))
}

pub(super) fn read(sections: &Sections, limits: &WorldBuilder) -> Result<State> {
    sections
        .expect_only(&[SETTINGS, AREAS, VOXELS, SHAPES, PROPS, PAINT, SECTORS, WINDOW, LINKS])?;
    let (mut lattice, next_id) = sections.parse(SETTINGS, read_settings)?;
    read_window(sections, &mut lattice)?;
    let voxels =
        sections.parse(VOXELS, |input| VoxelGrid::read_bytes(std::mem::take(&mut input.0)))?;
    let mut ground = Ground::new(lattice, voxels, limits.memory_limit, limits.cache_budget);
    ground.areas = Arc::new(sections.parse(AREAS, read_areas)?);
    ground.paint = Paint::restore(sections.parse(PAINT, |input| records(input, read_stroke))?);
    let shapes = sections.parse(SHAPES, |input| records(input, read_shape))?;
    sections.parse(PROPS, |input| {
        let (mut last, mut kinds) = (0, Kinds::default());
        let props = records(input, |input| {
            let id: u64 = input.take()?;
            ensure!(last < id && id < next_id, Corrupt, "the id {id} is out of order");
            last = id;
            Ok((PropId::from_bits(id), read_prop(input, &shapes, &mut kinds)?))
        })?;
        ground.check_instances(props.iter().map(|(_, prop)| prop))?;
        for (index, (id, prop)) in props.into_iter().enumerate() {
            check_prop(&prop, &lattice).map_err(|error| in_record(index, &error))?;
            ground.solids.props.insert(id, Arc::new(prop));
        }
        Ok(())
    })?;
    Ok(State { ground, version: 0, next_id })
}

fn read_settings(input: &mut Input) -> Result<(Lattice, u64)> {
    let [x, z, cell]: [f64; 3] = input.take()?;
    let (cell_height, tile_shift, next_id): (f32, u32, u64) =
        (input.take()?, input.take()?, input.take()?);
    let finite = (x as f32).is_finite() && (z as f32).is_finite() && cell_height.is_finite();
    ensure!(
        finite && CELLS.contains(&cell) && cell_height > 0.0 && TILE_SHIFTS.contains(&tile_shift),
        Corrupt,
        "the bake's origin or resolution is impossible"
    );
    ensure!((1..=MAX_ID + 1).contains(&next_id), Corrupt, "the next prop id is {next_id}");
    Ok((Lattice::new([x, z], cell, cell_height, tile_shift), next_id))
}

fn read_areas(input: &mut Input) -> Result<Vec<AreaInfo>> {
    let areas = records(input, |input| {
        Ok(AreaInfo {
            area: Area::new(input.take()?),
            cost: checked_cost(input.take()?)?,
            name: input.text()?.into(),
        })
    })?;
    ensure!(areas.is_sorted_by(|a, b| a.area < b.area), Corrupt, "the areas are out of order");
    Ok(areas)
}

fn read_stroke(input: &mut Input) -> Result<Stroke> {
    let (volume, [kind, value]): (_, [u32; 2]) = (input.take()?, input.take()?);
    ensure!(
        kind == 1 || (kind == 0 && value < 256),
        Corrupt,
        "paint of kind {kind} with value {value}"
    );
    let coat = if kind == 0 {
        Coat::Area(Area::new(value as u8))
    } else {
        Coat::Cost(checked_cost(f32::from_bits(value))?)
    };
    Ok(Stroke { volume, coat })
}

fn read_shape(input: &mut Input) -> Result<Prop> {
    match input.take::<u8>()? {
        0 => Ok(Prop::mesh(Mesh::new(input.list()?, input.list()?)?)),
        1 => Ok(Prop::cuboid(input.take()?)),
        2 => Ok(Prop::voxels(VoxelGrid::read_bytes(input.bytes()?)?)),
        kind => Err(Error::new(ErrorKind::Corrupt, format!("a shape of kind {kind}"))),
    }
}

/// A prop for each shape and traits, so that instances of voxels share their faces.
type Kinds = FxHashMap<(u32, Traits), Prop>;

fn read_prop(input: &mut Input, shapes: &[Prop], kinds: &mut Kinds) -> Result<Prop> {
    let (shape, [flags, area], layers): (u32, [u8; 2], u32) =
        (input.take()?, input.take()?, input.take()?);
    ensure!((shape as usize) < shapes.len(), Corrupt, "it names shape {shape} of {}", shapes.len());
    let traits = Traits::stopping(flags & STOPS_BODIES != 0, flags & STOPS_SIGHT != 0);
    let traits = traits.with_area(Area::new(area)).with_layers(Layers::from_bits(layers));
    let kind = || shapes[shape as usize].clone().with_traits(traits);
    let kind = match shapes[shape as usize].shape() {
        Shape::Voxels(_) => {
            let shared = kinds.entry((shape, traits)).or_insert_with(kind);
            shared.parts();
            shared.clone()
        }
        _ => kind(),
    };
    let mut prop = kind.with_transform(Transform(glam::DAffine3::from_cols_array(&input.take()?)));
    if flags & NAMED != 0 {
        prop = prop.with_name(input.text()?);
    }
    Ok(if flags & KINEMATIC != 0 { prop.kinematic() } else { prop })
}
