//! Small files that stand for vast ones.

use base64::Engine;
use flate2::{Compress, Compression, FlushCompress};
use serde_json::{Value, json};

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// Deflate's blocks for `start` and then so many MiB of zeros, with no end or checksum.
fn deflated(start: &[u8], mebibytes: usize) -> Vec<u8> {
    let blocks = |bytes: &[u8]| {
        let (mut packer, mut out) = (Compress::new(Compression::best(), false), Vec::new());
        out.reserve(1 << 16);
        packer.compress_vec(bytes, &mut out, FlushCompress::Full).unwrap();
        assert_eq!(packer.total_in(), bytes.len() as u64);
        out
    };
    [blocks(start), blocks(&vec![0; 1 << 20]).repeat(mebibytes)].concat()
}

pub fn zlib(mebibytes: usize) -> Vec<u8> {
    [&b"\x78\xda"[..], &deflated(&[], mebibytes)].concat()
}

pub fn gzip(start: &[u8], mebibytes: usize) -> Vec<u8> {
    [&b"\x1f\x8b\x08\0\0\0\0\0\0\xff"[..], &deflated(start, mebibytes)].concat()
}

/// Each block is one byte, 128 KiB times over.
pub fn zstd(mebibytes: usize) -> Vec<u8> {
    [b"\x28\xb5\x2f\xfd\0\x58".to_vec(), b"\x02\0\x10\0".repeat(8 * mebibytes)].concat()
}

/// A square of 16-bit RGBA.
pub fn png(side: u32, packed: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], content: &[u8]| {
        let named = [name, content].concat();
        let [length, checksum] = [content.len() as u32, crc32fast::hash(&named)];
        [&length.to_be_bytes(), &named[..], &checksum.to_be_bytes()].concat()
    };
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[16, 6, 0, 0, 0]].concat();
    let chunks = [chunk(b"IHDR", &header), chunk(b"IDAT", packed), chunk(b"IEND", &[])];
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunks.concat()].concat()
}

/// A binary FBX file whose one mesh has a GiB of vertices.
pub fn fbx() -> Vec<u8> {
    let packed = zlib(1024);
    let lengths = [1 << 27, 1, packed.len() as u32].map(u32::to_le_bytes).concat();
    let geometry = [&b"L"[..], &[1; 8], b"S\x0b\0\0\0a\0\x01GeometryS\x04\0\0\0Mesh"].concat();
    let nodes: [(&str, u32, Vec<u8>); 3] = [
        ("Objects", 0, Vec::new()),
        ("Geometry", 3, geometry),
        ("Vertices", 1, [&b"d"[..], &lengths, &packed].concat()),
    ];
    let mut file = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400u32.to_le_bytes()].concat();
    let end = file.len() + nodes.iter().map(|it| 13 + it.0.len() + it.2.len()).sum::<usize>();
    for (name, count, values) in nodes {
        file.extend([end as u32, count, values.len() as u32].map(u32::to_le_bytes).concat());
        file.extend([&[name.len() as u8], name.as_bytes(), &values].concat());
    }
    file
}

/// A saved world whose settings are this one piece of Snappy, under good checksums.
pub fn ufw(piece: &[u8]) -> Vec<u8> {
    let section = |parts: &[&[u8]]| {
        let bytes = parts.concat();
        [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
    };
    let settings =
        section(&[b"SETS", &1u64.to_le_bytes(), &(piece.len() as u64).to_le_bytes(), piece]);
    [b"\x89UFW\r\n\x1a\n\x01\0\0\0".to_vec(), settings, section(&[b"ENDS", &[0; 8]])].concat()
}

/// A glTF of one strip of `corners` zeros, with some parts replaced, and `packed` as its one view.
pub fn gltf(corners: u32, packed: &[u8], changes: Value) -> String {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"componentType": 5126, "count": corners, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": packed.len()}],
        "buffers": [{"uri": format!("data:;base64,{}", base64(packed))}],
    });
    changes.as_object().unwrap().iter().for_each(|(key, value)| document[key] = value.clone());
    document.to_string()
}

/// A MagicaVoxel file of one model, in groups that each hold the next twice.
pub fn vox(doublings: i32, voxels: usize) -> Vec<u8> {
    let integers = |all: &[i32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let chunk = |name: &str, content: Vec<u8>| {
        [name.into(), integers(&[content.len() as i32, 0]), content].concat()
    };
    let mut chunks = chunk("SIZE", integers(&[1, 1, 1]));
    chunks
        .extend(chunk("XYZI", [integers(&[voxels as i32]), [0, 0, 0, 1].repeat(voxels)].concat()));
    chunks.extend((0..doublings).flat_map(|n| chunk("nGRP", integers(&[n, 0, 2, n + 1, n + 1]))));
    chunks.extend(chunk("nSHP", integers(&[doublings, 0, 1, 0, 0])));
    [b"VOX \x96\0\0\0MAIN".into(), integers(&[0, chunks.len() as i32]), chunks].concat()
}
