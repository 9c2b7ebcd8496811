//! Telling formats apart.

use std::fmt;
use std::path::Path;

use underfoot::Result;

use crate::error::{ensure, error};
use crate::io::{decode_text, numbered_lines};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Wavefront OBJ.
    Obj,
    /// glTF 2.0 as JSON.
    Gltf,
    /// glTF 2.0 in its binary container.
    Glb,
    /// Autodesk FBX, binary or text.
    Fbx,
    /// STL, binary or text.
    Stl,
    /// A PNG image.
    Png,
    /// MagicaVoxel.
    Vox,
    /// A Sponge schematic.
    Schem,
    /// A flat Moving AI map.
    MovingAi,
    /// A Moving AI voxel map.
    MovingAi3d,
    /// SetNet's grid, layered grid or navmesh.
    Geo,
    /// SetNet's list of sectors.
    GeoMap,
    /// A Polyanya navigation mesh.
    Polyanya,
    /// A saved Underfoot world.
    World,
    /// A map document in KDL.
    Kdl,
    /// A map document in XML.
    Xml,
    /// A Tiled map in XML.
    Tmx,
    /// A Tiled map in JSON.
    TiledJson,
}

const ALL: [Format; 18] = [
    Format::Obj,
    Format::Gltf,
    Format::Glb,
    Format::Fbx,
    Format::Stl,
    Format::Png,
    Format::Vox,
    Format::Schem,
    Format::MovingAi,
    Format::MovingAi3d,
    Format::Geo,
    Format::GeoMap,
    Format::Polyanya,
    Format::Kdl,
    Format::Xml,
    Format::Tmx,
    Format::TiledJson,
    Format::World,
];

const SIGNATURES: [(&[u8], Format); 9] = [
    (b"glTF", Format::Glb),
    (b"\x89PNG", Format::Png),
    (b"VOX ", Format::Vox),
    (b"Kaydara FBX Binary", Format::Fbx),
    (b"\x1f\x8b", Format::Schem),
    (b"\x0a\x00\x09Schematic", Format::Schem),
    (b"SNGD", Format::Geo),
    (b"SNGM", Format::GeoMap),
    (b"\x89UFW", Format::World),
];

/// How much of a text file is looked at to recognise it.
const HEAD_BYTES: usize = 1 << 16;

impl Format {
    /// Its name for programs, which never changes: its usual extension, such as `obj` or `ufw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Obj => "obj",
            Self::Gltf => "gltf",
            Self::Glb => "glb",
            Self::Fbx => "fbx",
            Self::Stl => "stl",
            Self::Png => "png",
            Self::Vox => "vox",
            Self::Schem => "schem",
            Self::MovingAi => "map",
            Self::MovingAi3d => "3dmap",
            Self::Geo => "geo",
            Self::GeoMap => "geomap",
            Self::Polyanya => "mesh",
            Self::Kdl => "kdl",
            Self::Xml => "xml",
            Self::Tmx => "tmx",
            Self::TiledJson => "tmj",
            Self::World => "ufw",
        }
    }

    /// The format that the extension of `path` stands for, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }

    /// The format that a file's content shows it to have.
    pub fn from_content(bytes: &[u8]) -> Option<Self> {
        // A binary STL may begin with anything, but its length follows from its triangle count.
        if binary_stl_length(bytes) == Some(bytes.len() as u64) {
            return Some(Self::Stl);
        }
        if let Some(&(_, format)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Some(format);
        }
        let head = decode_text(&bytes[..bytes.len().min(HEAD_BYTES)]).to_ascii_lowercase();
        let head = head.trim_start();
        let is_vertex = |line: &str| line.split_whitespace().next() == Some("v");
        if head.contains('\0') {
            None
        } else if head.starts_with('{') {
            Self::of_json(head)
        } else if head.starts_with('<') {
            Self::of_xml(head)
        } else if Self::is_kdl(head) {
            Some(Self::Kdl)
        } else if head.starts_with("; fbx") || head.contains("fbxheaderextension:") {
            Some(Self::Fbx)
        } else if head.starts_with("solid") && head.contains("facet") {
            Some(Self::Stl)
        } else if Self::is_polyanya(head) {
            Some(Self::Polyanya)
        } else if let Some(format) = Self::from_map(head) {
            Some(format)
        } else {
            numbered_lines(head).any(|(_, line)| is_vertex(line)).then_some(Self::Obj)
        }
    }

    fn of_json(head: &str) -> Option<Self> {
        let has = |keys: &[&str]| keys.iter().any(|key| head.contains(&format!("\"{key}\"")));
        // A map's first layer may be longer than the head, and the rest of its keys come later.
        if has(&["tilelayer", "compressionlevel"]) {
            Some(Self::TiledJson)
        } else if has(&["asset", "accessors", "nodes"]) {
            Some(Self::Gltf)
        } else {
            (has(&["layers"]) && has(&["data", "chunks", "orientation"])).then_some(Self::TiledJson)
        }
    }

    /// Both kinds have `map` at their root, but not the same attributes.
    fn of_xml(head: &str) -> Option<Self> {
        let uncommented = head.split("<!--").enumerate().map(|(index, part)| match index {
            0 => part,
            _ => part.split_once("-->").map_or("", |(_, after)| after),
        });
        let mut tags = uncommented.flat_map(|part| part.split('<').skip(1));
        let root = tags.find(|tag| !tag.starts_with(['?', '!']))?;
        let mut words = root.split(|c: char| c.is_whitespace() || "=>/".contains(c));
        let is_map = words.next()?.rsplit(':').next() == Some("map");
        let is_tiled = words.any(|word| matches!(word, "orientation" | "tilewidth"));
        is_map.then_some(if is_tiled { Self::Tmx } else { Self::Xml })
    }

    /// Knows a map document by its first node.
    fn is_kdl(mut head: &str) -> bool {
        loop {
            let rest = match head.trim_start().split_at_checked(2) {
                Some(("/-", _)) => return true,
                Some(("//", rest)) => rest.split_once(['\n', '\r']),
                Some(("/*", rest)) => rest.split_once("*/"),
                _ => break,
            };
            head = rest.map_or("", |(_, after)| after);
        }
        let first = head.split_whitespace().next().unwrap_or_default();
        matches!(first.trim_matches('"'), "map" | "element" | "style")
    }

    fn is_polyanya(head: &str) -> bool {
        let lines = numbered_lines(head).map(|(_, line)| line.trim());
        let mut words = lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        words.next() == Some("mesh") && words.next().is_some_and(|word| word.parse::<u32>().is_ok())
    }

    /// Knows Moving AI's maps by their first line, in lower case.
    fn from_map(head: &str) -> Option<Self> {
        let mut lines = numbered_lines(head).map(|(_, line)| line.trim());
        let mut words =
            lines.find(|line| !line.is_empty() && !line.starts_with('#'))?.split_whitespace();
        match (words.next()?, words.next()?) {
            ("type", kind) if kind.starts_with("octile") => Some(Self::MovingAi),
            ("voxel", size) if size.starts_with(|c: char| c.is_ascii_digit()) => {
                Some(Self::MovingAi3d)
            }
            _ => None,
        }
    }

    /// The content decides. The name speaks for a damaged file, so that its reader can say what
    /// is wrong with it.
    pub(crate) fn of(bytes: &[u8], path: Option<&Path>) -> Result<Self> {
        ensure!(!bytes.is_empty(), Corrupt, "the file is empty");
        ensure!(
            !bytes.starts_with(b"version https://git-lfs"),
            Corrupt,
            "this is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`"
        );
        Self::from_content(bytes).or_else(|| Self::from_path(path?)).ok_or_else(|| {
            let known = ALL.map(Self::name).join(", .");
            error!(Unsupported, "its content is not in a format that we read (.{known})")
        })
    }
}

/// The length of a binary STL file that starts as `bytes` does.
pub(crate) fn binary_stl_length(bytes: &[u8]) -> Option<u64> {
    let count = u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?);
    Some(84 + 50 * u64::from(count))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Obj => "OBJ",
            Self::Gltf => "glTF",
            Self::Glb => "GLB",
            Self::Fbx => "FBX",
            Self::Stl => "STL",
            Self::Png => "PNG",
            Self::Vox => "MagicaVoxel",
            Self::Schem => "Sponge schematic",
            Self::MovingAi => "Moving AI map",
            Self::MovingAi3d => "Moving AI voxel map",
            Self::Geo => "SetNet geodata",
            Self::GeoMap => "SetNet sector manifest",
            Self::Polyanya => "Polyanya mesh",
            Self::World => "Underfoot world",
            Self::Kdl => "KDL map document",
            Self::Xml => "XML map document",
            Self::Tmx => "Tiled TMX map",
            Self::TiledJson => "Tiled JSON map",
        })
    }
}
