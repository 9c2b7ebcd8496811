//! Binary files, and the packed streams within files, cut short at every length. The geodata's and
//! Polyanya's tests cut their own.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;
use underfoot::Result;
use underfoot_formats::{Format, Import, Scene, read_bytes, write_bytes};

use crate::common::*;

/// Only padding or a footer may be missed without an error, and then nothing may be lost.
#[track_caller]
fn assert_no_cut_is_misread(what: &str, whole: usize, read: impl Fn(usize) -> Result<Scene>) {
    let facts = |scene: Scene| {
        let voxels = scene.voxels().map(|grid| grid.solid_count());
        let open = scene.cells().map(|grid| grid.walkable_count());
        (scene.triangle_count(), voxels, open, scene.bounds())
    };
    let expected = facts(read(whole).unwrap());
    let read_whole = (0..whole).filter_map(|length| Some((length, read(length).ok()?)));
    let lengths = read_whole.map(|(length, scene)| {
        assert!(facts(scene) == expected, "{what} is misread at {length} of {whole} bytes");
    });
    assert!(lengths.count() <= whole / 10, "{what} is read with much of it missing");
}

#[track_caller]
fn cut_file(what: &str, bytes: &[u8]) {
    assert_no_cut_is_misread(what, bytes.len(), |length| parse(&bytes[..length]));
}

fn real(kind: &str, name: &str) -> Option<Vec<u8>> {
    Some(std::fs::read(data(kind)?.join(name)).unwrap())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

#[test]
fn files_made_here() {
    let square = parse("v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4").unwrap();
    cut_file("GLB", &write_bytes(Format::Glb, &square).unwrap());
    let facet = [0., 1., 0., 0., 0., 0., 0., 0., 1., 1., 0., 1.].map(f32::to_le_bytes).concat();
    let header = format!("{:80}", "solid, though it is binary");
    cut_file("STL", &[header.as_bytes(), &[2, 0, 0, 0], &facet, &[0; 2], &facet, &[0; 2]].concat());
    let schematic = crate::schem::file([2, 1, 1], &["stone", "dirt"], &[]);
    cut_file("NBT", &schematic);
    cut_file("a schematic", &gzip(&schematic));
    let (grey, depth) = (png::ColorType::Grayscale, png::BitDepth::Eight);
    cut_file("PNG", &crate::heightmap::png([2, 2], grey, depth, &[0, 255, 255, 255]));
}

#[test]
fn real_files() {
    for (kind, name) in [
        ("meshes", "Box_Draco.glb"),
        ("meshes", "pirate.glb"),
        ("vox", "axes.vox"),
        ("schem", "sponge-v3.schem"),
        ("png", "basi0g16.png"),
    ] {
        real(kind, name).inspect(|bytes| cut_file(name, bytes));
    }
}

#[test]
fn a_real_fbx_file() {
    let name = "blender_293_instancing_7400_binary.fbx";
    real("meshes", name).inspect(|bytes| cut_file(name, bytes));
}

#[test]
fn draco_and_meshopt_streams() {
    for name in ["Box_Draco.glb", "pirate.glb"] {
        let Some(file) = real("meshes", name) else { return };
        let length = u32::from_le_bytes(*file[12..].first_chunk().unwrap()) as usize;
        let mut json: Value = serde_json::from_slice(&file[20..20 + length]).unwrap();
        json["buffers"][0]["uri"] = "packed.bin".into();
        let import = Import::new().file("packed.bin", &file[28 + length..]);
        let primitive = &json["meshes"][0]["primitives"][0];
        let meshopt = |accessor: &Value| {
            let view = &json["accessors"][accessor.as_u64().unwrap() as usize]["bufferView"];
            format!("/bufferViews/{view}/extensions/EXT_meshopt_compression/byteLength")
        };
        let lengths = match primitive.pointer("/extensions/KHR_draco_mesh_compression/bufferView") {
            Some(view) => vec![format!("/bufferViews/{view}/byteLength")],
            None => {
                [&primitive["indices"], &primitive["attributes"]["POSITION"]].map(meshopt).into()
            }
        };
        for pointer in lengths {
            let mut marked = json.clone();
            let whole = std::mem::replace(marked.pointer_mut(&pointer).unwrap(), "LENGTH".into());
            let text = marked.to_string();
            assert_no_cut_is_misread(&pointer, whole.as_u64().unwrap() as usize, |length| {
                read_bytes(text.replace("\"LENGTH\"", &length.to_string()).as_bytes(), &import)
            });
        }
    }
}

#[test]
fn a_tiled_layer_in_each_compression() {
    let raw: Vec<u8> = (1..=40u32).flat_map(u32::to_le_bytes).collect();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let zlib = zlib.write_all(&raw).and_then(|()| zlib.finish()).unwrap();
    let zstd = compress_to_vec(&raw[..], CompressionLevel::Fastest);
    for (name, packed) in [("zlib", zlib), ("gzip", gzip(&raw)), ("zstd", zstd), ("", raw)] {
        assert_no_cut_is_misread(name, packed.len(), |length| {
            let text = base64::engine::general_purpose::STANDARD.encode(&packed[..length]);
            parse(format!(
                r#"<map orientation="orthogonal" width="40" height="1">
                <layer><data encoding="base64" compression="{name}">{text}</data></layer></map>"#
            ))
        });
    }
}
