//! A small file of each format, to start from. Each is an input of the `formats` target, less its
//! first two bytes.

use std::path::Path;

use underfoot::geodata::{Geodata, GridCell, HeightGrid};
use underfoot::{Aabb, Result, World};
use underfoot_formats::geo::{self, Entry, Manifest};
use underfoot_formats::{Format, Import, read_bytes, write_bytes};

use crate::{PARTING, in_project};

#[path = "../../crates/underfoot/tests/common/sectored.rs"]
mod sectored;
pub use sectored::sectored;

const OBJ: &str =
    "o a\nv 0 0 0\nv 0 0 4\nv 1 0 1 # c\nv 4 0 0\nv 1 2,5 1\ng b\nf 1/1 2 3 \\\n4\ng c\nf -1 1 2";
const STL: &str = "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 4\nvertex 4 0 0\n\
    endloop\nendfacet\nendsolid";
const GLTF: &str = r#"{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"children":[1],"scale":[2,1,2],"rotation":[0,0,0,1]},{"name":"a","mesh":0,
"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":5}]}],
"accessors":[{"bufferView":0,"componentType":5121,"count":4,"type":"VEC3","normalized":false,
"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}},
{"bufferView":1,"byteOffset":0,"componentType":5121,"count":4,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":12,"byteStride":3},{"buffer":0,"byteOffset":12,"byteLength":4}],
"buffers":[{"uri":"beside"}]}"#;
const TMX: &str = r#"<map orientation="hexagonal" staggeraxis="x" width="2" height="1" infinite="1">
<tileset firstgid="1" tilecount="3"><tile id="1"><properties><property name="height" value="2"/>
</properties></tile></tileset><group name="g"><layer name="a"><data encoding="base64" compression="zlib">
<chunk x="-2" y="0" width="2" height="1">PACKED</chunk></data></layer></group></map>"#;
const TMJ: &str = r#"{"orientation":"orthogonal","width":2,"height":1,"tilesets":[{"firstgid":1,
"source":"beside"}],"layers":[{"type":"tilelayer","name":"a","data":[1,2147483650]}]}"#;
const TILESET: &str = r##"{"tiles":[{"id":0,"type":"a","properties":[{"name":"cost","value":2},
{"name":"color","value":"#102030"}]}]}"##;
const STREAM: &str =
    "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch a\ncommands\nP 0 0 1 1\nQ 0 0 0 2 2 2.8";
const PATCHES: &str = "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n.@";
const TEXTS: [&str; 8] = [
    OBJ,
    STL,
    "type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n",
    "voxel 3 2 3\n0 0 0\n1 0 2\n",
    "mesh 3 5 2 0 0 2 0 2 2 0 2 4 1 1 4 1 2 3 4 0 0 -2 0 1 3 2 5 3 -1 0 0",
    "mesh\n2\n3 1\n0 0 2 0 -1\n4 0 2 0 -1\n0 4 2 0 -1\n3 0 1 2 -1 -1 -1",
    "version 1\n0\ta b.map\t3\t2\t0\t0\t1\t1\t1,41\n",
    "version 1\na.3dmap\n0 0 0 1 1 1 1.7 1.0\n",
];

fn geodata() -> Result<Vec<Vec<u8>>> {
    let mut grid = HeightGrid::builder([0.0; 3], 1.0, 2, 2)?;
    grid.fill(|x, z| if x + z == 2 { GridCell::BLOCKED } else { GridCell::walkable(0.25) })?;
    let sectors = sectored()?.sectors().filter_map(|it| it.ground().cloned()).collect::<Vec<_>>();
    let meshes = sectors.iter().filter_map(|it| it.as_navmesh().map(Geodata::from));
    let grounds = meshes.chain(sectors.iter().cloned()).chain([grid.build()?.into()]);
    let files: Vec<_> = grounds.filter_map(|it| geo::write_bytes(&it).ok()).collect();
    let entry = |id, x: f32| Entry::new(id, "beside", Aabb::new([x, 0., 0.], [x + 5., 4., 4.]));
    let manifest = Manifest::new(vec![entry("a", 0.0)?, entry("b", 5.0)?])?.to_bytes();
    let beside = files.iter().cloned().chain([World::new().to_bytes()]);
    Ok(beside.map(|file| [&manifest, PARTING, &file].concat()).chain(files.clone()).collect())
}

fn schematic() -> Vec<u8> {
    let size = b"\x03\0\x07Version\0\0\0\x02\x02\0\x05Width\0\x02\x02\0\x06Height\0\x01\x02\0\x06Length\0\x01";
    let palette = b"\x0a\0\x07Palette\x03\0\x0esnow[layers=3]\0\0\0\0\x03\0\x03air\0\0\0\x81\0";
    let rest = b"\x07\0\x09BlockData\0\0\0\x03\0\x81\x01\x09\0\x08Entities\x0a\0\0\0\x01\x0b\0\0\0\0\0\0\0\0";
    [&b"\x0a\0\x09Schematic"[..], size, palette, rest].concat()
}

fn vox() -> Vec<u8> {
    let integers = |all: &[i32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let text = |text: &str| [integers(&[text.len() as i32]), text.into()].concat();
    let chunk = |name: &str, parts: &[Vec<u8>]| {
        [name.into(), integers(&[parts.concat().len() as i32, 0]), parts.concat()].concat()
    };
    let frame = ["_r", "17", "_t", "1 2 3"].map(text).concat();
    let chunks = [
        chunk("SIZE", &[integers(&[2, 2, 2])]),
        chunk("XYZI", &[integers(&[2]), vec![0, 0, 0, 1, 1, 1, 0, 230]]),
        chunk("nTRN", &[integers(&[0, 0, 1, -1, 0, 1, 2]), frame]),
        chunk("nGRP", &[integers(&[1, 0, 2, 2, 2])]),
        chunk("nSHP", &[integers(&[2, 0, 1, 0, 0])]),
        chunk("MATL", &[integers(&[1, 1]), text("_type"), text("_glass")]),
    ];
    [b"VOX \x96\0\0\0MAIN".into(), integers(&[0, chunks.concat().len() as i32]), chunks.concat()]
        .concat()
}

/// The small files in a folder and those below it, if it is there.
fn gather(folder: &Path, found: &mut Vec<Vec<u8>>) {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
    paths.sort_by_key(|entry| entry.path());
    for path in paths.iter().map(|entry| entry.path()) {
        let is_small = path.metadata().is_ok_and(|file| file.len() < 16_000);
        if path.is_dir() {
            gather(&path, found);
        } else if is_small && Format::from_path(&path).is_some() {
            found.extend(std::fs::read(path));
        }
    }
}

pub fn files() -> Result<Vec<Vec<u8>>> {
    let two = |first: &str, second: &[u8]| [first.as_bytes(), PARTING, second].concat();
    let facet = [0., 1., 0., 0., 0., 0., 0., 0., 4., 4., 0., 0.].map(f32::to_le_bytes).concat();
    let mut files = vec![
        two(GLTF, &[0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 2, 3]),
        two(TMX, &[1, 0, 0, 0, 2, 0, 0, 0x60]),
        two(TMJ, TILESET.as_bytes()),
        two(STREAM, PATCHES.as_bytes()),
        two("PNG\0\0\0\x02\0\0\0\x02\x08\0\0\0\0", &[0, 0, 255, 1, 200, 9]),
        write_bytes(Format::Glb, &read_bytes(OBJ.as_bytes(), &Import::new())?)?,
        [&[0; 80][..], &[1, 0, 0, 0], &facet, &[0; 2]].concat(),
        schematic(),
        vox(),
    ];
    files.extend(TEXTS.map(Vec::from));
    files.extend(geodata()?);
    let read = |name: &str| std::fs::read(in_project("docs/samples").join(name)).unwrap();
    for (document, surface) in [("village.kdl", "village"), ("battlefield.xml", "battlefield")] {
        let surface = read(&format!("{surface}.surface.json"));
        files.push([&read(document), PARTING, &surface].concat());
    }
    gather(&in_project("../shared/data"), &mut files);
    Ok(files)
}
