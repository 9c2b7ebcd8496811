//! `KHR_draco_mesh_compression`.

use draco_core::decode_limits::DecodeLimits;
use draco_core::status::ErrorKind;
use draco_core::{DecoderBuffer, Mesh, MeshDecoder};
use underfoot::Result;

use super::accessor::Component;
use super::buffer::Buffers;
use super::schema::{Accessor, Draco};
use crate::error::error;

const MAX_ELEMENTS: u64 = 1 << 26;

/// The positions and triangle corners of a primitive whose positions `accessor` describes.
pub(super) fn decompress(
    buffers: &Buffers,
    draco: &Draco,
    accessor: &Accessor,
) -> Result<(Vec<[f32; 3]>, Vec<u32>)> {
    let (packed, _) = buffers.view(draco.buffer_view)?;
    let allowance = buffers.allowance() as u64;
    let limits = (DecodeLimits::default().with_max_points(allowance.min(MAX_ELEMENTS)))
        .with_max_faces((allowance / 3).min(MAX_ELEMENTS))
        .with_max_decoded_bytes((16 * allowance).min(1 << 31));
    let mut input = DecoderBuffer::new(packed).with_limits(limits);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut input, &mut mesh).map_err(|cause| match cause.kind() {
        ErrorKind::LimitExceeded => buffers.overdrawn().at("its Draco data"),
        _ => error!(Corrupt, "its Draco data cannot be decoded: {cause}"),
    })?;
    buffers.spend(mesh.num_points() + 3 * mesh.num_faces())?;

    let attribute = (draco.attributes.position)
        .and_then(|id| mesh.attribute_by_unique_id(id.try_into().ok()?))
        .ok_or_else(|| error!(Corrupt, "its Draco data has no positions"))?;
    let component = Component::from_code(accessor.component_type)?;
    let stored = attribute.read_f32s(mesh.num_points(), 3);
    let number = |value: f32| component.number(value.into(), accessor.normalized);
    let positions = stored.as_chunks().0.iter().map(|point: &[f32; 3]| point.map(number)).collect();
    Ok((positions, mesh.faces().iter().flatten().map(|corner| corner.0).collect()))
}
