//! Writing OBJ.

use std::fmt::{self, Write};

use crate::voxels::srgb;
use crate::write::{Part, Surface};

/// One object for each part, in world units. A voxel's or an instance's colour follows each of its vertices, which
/// needs no second file.
pub(crate) fn write(parts: &[Part]) -> String {
    let mut text = String::from("# Written by Underfoot. Y is up.\n");
    let mut first = 1;
    for part in parts {
        // Writing to a string cannot fail.
        first += write_part(part, first, &mut text).unwrap_or(0);
    }
    text
}

/// Returns the number of vertices written.
fn write_part(part: &Part, first: u64, text: &mut String) -> Result<u64, fmt::Error> {
    // A name must not end its line, continue it or start a comment.
    let breaks = |c: char| c.is_control() || matches!(c, '\\' | '#' | '\u{2028}' | '\u{2029}');
    writeln!(text, "o {}", part.name.replace(breaks, "_"))?;
    let (vertices, triangles) = part.placed();
    let own = part.look.map(|look| look.colour.map(|part| f32::from(part) / 255.0));
    let mut colour =
        (None, own.map_or(String::new(), |[r, g, b, _]| format!(" {r:.3} {g:.3} {b:.3}")));
    for (n, [x, y, z]) in vertices.iter().enumerate() {
        if let Surface::Voxels(mesh) = &part.surface
            && colour.0 != Some(mesh.colors()[n])
        {
            let [r, g, b] = srgb(mesh.colors()[n]);
            colour = (Some(mesh.colors()[n]), format!(" {r:.3} {g:.3} {b:.3}"));
        }
        writeln!(text, "v {x} {y} {z}{}", colour.1)?;
    }
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| first + u64::from(corner));
        writeln!(text, "f {a} {b} {c}")?;
    }
    Ok(vertices.len() as u64)
}
