//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.
#![allow(unsafe_code, reason = "the safe wrappers need an element's size when compiling")]

use meshopt::ffi;
use underfoot::Result;

use super::schema::Meshopt;
use crate::error::{ensure, error};
use crate::io::room_for;

/// Above anything that the codecs reach, which is about 1,000 for constant attributes.
const MAX_RATIO: usize = 4096;

pub(super) fn decompress(packed: &[u8], layout: &Meshopt) -> Result<Vec<u8>> {
    let Meshopt { count, byte_stride: stride, ref mode, .. } = *layout;
    let is_index = stride == 2 || stride == 4;
    let decode = match mode.as_str() {
        "ATTRIBUTES" if stride % 4 == 0 && (4..=256).contains(&stride) => {
            ffi::meshopt_decodeVertexBuffer
        }
        "TRIANGLES" if is_index && count % 3 == 0 => ffi::meshopt_decodeIndexBuffer,
        "INDICES" if is_index => ffi::meshopt_decodeIndexSequence,
        _ => return Err(error!(Corrupt, "meshopt {mode} cannot be {count} x {stride} bytes")),
    };
    let filter: Option<unsafe extern "C" fn(_, _, _)> = match layout.filter.as_deref() {
        None | Some("NONE") => None,
        Some("OCTAHEDRAL") if stride == 4 || stride == 8 => Some(ffi::meshopt_decodeFilterOct),
        Some("QUATERNION") if stride == 8 => Some(ffi::meshopt_decodeFilterQuat),
        Some("EXPONENTIAL") if stride % 4 == 0 => Some(ffi::meshopt_decodeFilterExp),
        Some(name) => return Err(error!(Corrupt, "meshopt filter {name} has stride {stride}")),
    };
    let size = count.saturating_mul(stride);
    ensure!(
        size / MAX_RATIO <= packed.len() && size <= u32::MAX as usize,
        Corrupt,
        "{} bytes of meshopt data cannot hold the {size} that it declares",
        packed.len()
    );

    let mut words = room_for(size.div_ceil(4) as u64)?;
    words.resize(size.div_ceil(4), 0u32);
    let out = words.as_mut_ptr().cast();
    // SAFETY: `out` has room for `count * stride` bytes and is aligned for indices, the count and
    // stride meet the decoder's preconditions, and it reads only the `packed.len()` bytes given.
    let status = unsafe { decode(out, count, stride, packed.as_ptr(), packed.len()) };
    ensure!(status == 0, Corrupt, "its meshopt data is damaged or cut short");
    if let Some(filter) = filter {
        // SAFETY: the filter works in place on the same bytes, and the stride is one that it takes.
        unsafe { filter(out, count, stride) };
    }
    let mut bytes = room_for(size as u64)?;
    bytes.extend(words.iter().flat_map(|word| word.to_ne_bytes()).take(size));
    Ok(bytes)
}
