//! STL, binary and text.

use underfoot::{Result, Traits, Transform, Vec3};

use crate::error::{ensure, error};
use crate::format::binary_stl_length;
use crate::io::{decode_text, numbered_lines, parse_point, quoted};
use crate::scene::SceneBuilder;
use crate::weld::Welder;

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let length = binary_stl_length(bytes);
    // Binary files may begin with "solid" too, but they hold zero bytes, which text does not.
    if length != Some(bytes.len() as u64) {
        let head = decode_text(&bytes[..bytes.len().min(512)]).to_ascii_lowercase();
        if head.trim_start().starts_with("solid") && !head.contains('\0') {
            return read_text(&decode_text(bytes), scene);
        }
    }
    let length = length.ok_or_else(|| error!(Corrupt, "it is cut short, within its header"))?;
    let (count, size) = ((length - 84) / 50, bytes.len() as u64);
    ensure!(
        length <= size,
        Corrupt,
        "it is cut short: {count} triangles need {length} bytes, but it has {size}"
    );
    if length < size {
        scene.warn(format!("ignored {} bytes after the last triangle", size - length));
    }
    let mut welder = Welder::default();
    for record in bytes[84..length as usize].as_chunks::<50>().0 {
        let numbers = record.as_chunks().0;
        let corner = |at: usize| [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[at + axis]));
        welder.triangle([3, 6, 9].map(corner).map(Vec3::from));
    }
    add_solid("", welder, scene)
}

fn read_text(text: &str, scene: &mut SceneBuilder) -> Result<()> {
    let mut solid = None;
    let mut corners = Vec::new();
    for (number, line) in numbered_lines(text) {
        read_line(line.trim(), &mut solid, &mut corners, scene)
            .map_err(|error| error.at(format_args!("line {number}")))?;
    }
    ensure!(solid.is_none(), Corrupt, "it is cut short: there is no `endsolid`");
    Ok(())
}

fn read_line<'a>(
    line: &'a str,
    solid: &mut Option<(&'a str, Welder)>,
    corners: &mut Vec<Vec3>,
    scene: &mut SceneBuilder,
) -> Result<()> {
    let mut words = line.split_whitespace();
    while let Some(word) = words.next() {
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        match solid {
            None if is("solid") => {
                *solid = Some((line.get(word.len()..).unwrap_or("").trim(), Welder::default()));
                break;
            }
            // Old DOS programs end a file with Ctrl-Z.
            None if word == "\x1a" => {}
            None => return Err(error!(Corrupt, "expected `solid`, but found {}", quoted(word))),
            Some(_) if is("vertex") => corners.push(parse_point(&mut words)?),
            Some((_, welder)) if is("endloop") => {
                let count = corners.len();
                ensure!(count == 3, Corrupt, "a facet has {count} vertices, but must have 3");
                welder.triangle([corners[0], corners[1], corners[2]]);
                corners.clear();
            }
            Some((name, welder)) if is("endsolid") => {
                ensure!(corners.is_empty(), Corrupt, "the last facet has no `endloop`");
                add_solid(name, std::mem::take(welder), scene)?;
                *solid = None;
                break;
            }
            Some(_) => {}
        }
    }
    Ok(())
}

fn add_solid(name: &str, welder: Welder, scene: &mut SceneBuilder) -> Result<()> {
    let name = if name.is_empty() { scene.default_name } else { name };
    if let Some(traits) = scene.import.choose(name, &[], Traits::SOLID)
        && let Some(mesh) = welder.finish()?
    {
        scene.place(name, &mesh, Transform::IDENTITY, traits)?;
    }
    Ok(())
}
