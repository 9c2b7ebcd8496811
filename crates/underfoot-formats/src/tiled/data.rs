//! A layer's tile ids, in each of Tiled's encodings and compressions.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use underfoot::Result;

use super::schema::Data;
use crate::error::{ensure, error};
use crate::io::quoted;

/// The `count` ids in `data`. No more than that is ever unpacked.
pub(super) fn ids(
    data: &Data,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>> {
    let ids = match (data, encoding) {
        (Data::Ids(ids), _) => ids.clone(),
        (Data::Text(text), "csv") => listed(text)?,
        (Data::Text(text), "base64") => {
            let bytes = unpack(decode(text)?, compression, 4 * count)?;
            let (ids, rest) = bytes.as_chunks();
            ensure!(rest.is_empty(), Corrupt, "its data is not a whole number of tiles");
            ids.iter().copied().map(u32::from_le_bytes).collect()
        }
        _ => return Err(error!(Unsupported, "its encoding {} is unknown", quoted(encoding))),
    };
    ensure!(ids.len() >= count, Corrupt, "its data has {} of its {count} tiles", ids.len());
    ensure!(ids.len() == count, Corrupt, "its data has more than its {count} tiles");
    Ok(ids)
}

fn listed(text: &str) -> Result<Vec<u32>> {
    let words = text.trim_end().trim_end_matches(',').split(',').map(str::trim);
    let id = |(number, word): (usize, &str)| {
        word.parse().map_err(|_| error!(Corrupt, "its tile {number}, {}, is no id", quoted(word)))
    };
    (1..).zip(words).map(id).collect()
}

fn decode(text: &str) -> Result<Vec<u8>> {
    let text: String = text.split_whitespace().collect();
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    GeneralPurpose::new(&base64::alphabet::STANDARD, config)
        .decode(text)
        .map_err(|cause| error!(Corrupt, "its base64 is damaged: {cause}"))
}

fn unpack(packed: Vec<u8>, compression: &str, length: usize) -> Result<Vec<u8>> {
    let damaged = |cause: String| error!(Corrupt, "its {compression} data is damaged: {cause}");
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(StreamingDecoder::new(&packed[..]).map_err(|it| damaged(it.to_string()))?)
        }
        _ => return Err(error!(Unsupported, "its compression {} is unknown", quoted(compression))),
    };
    let mut bytes = Vec::new();
    reader.take(length as u64 + 4).read_to_end(&mut bytes).map_err(|it| damaged(it.to_string()))?;
    Ok(bytes)
}
