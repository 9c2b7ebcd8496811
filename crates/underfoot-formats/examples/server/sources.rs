//! The files that the artists hand over.

use std::fs::File;
use std::path::Path;

use crate::Result;

/// The side of both pictures, at a pixel to a metre.
const SIDE: u32 = 64;

/// A keep with one low doorway, and a lookout. Each part is its range east, north and up, in
/// centimetres.
const PARTS: [(&str, [[i32; 2]; 3]); 8] = [
    ("wall", [[4000, 4400], [-4050, -4000], [0, 400]]),
    ("wall", [[4550, 5000], [-4050, -4000], [0, 400]]),
    ("lintel", [[4400, 4550], [-4050, -4000], [250, 400]]),
    ("wall", [[4000, 4050], [-5000, -4050], [0, 400]]),
    ("fence", [[4950, 5000], [-5000, -4050], [0, 400]]),
    ("wall", [[4000, 5000], [-5050, -5000], [0, 400]]),
    ("lookout", [[2000, 2400], [-2400, -2000], [0, 500]]),
    ("editor_gizmo", [[500, 700], [-700, -500], [0, 200]]),
];

fn picture(path: &Path, grey: impl Fn(u32, u32) -> u16) -> Result {
    let mut png = png::Encoder::new(File::create(path)?, SIDE, SIDE);
    png.set_depth(png::BitDepth::Sixteen);
    let pixels = (0..SIDE * SIDE).flat_map(|at| grey(at % SIDE, at / SIDE).to_be_bytes());
    Ok(png.write_header()?.write_image_data(&pixels.collect::<Vec<_>>())?)
}

pub fn write(folder: &Path) -> Result {
    let mut obj = String::new();
    for (name, [x, y, z]) in PARTS {
        obj += &format!("o {name}\n");
        obj.extend((0..8).map(|n| format!("v {} {} {}\n", x[n & 1], y[n >> 1 & 1], z[n >> 2])));
        obj += "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -6 -5 -7\n";
        obj += "f -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\n";
    }
    std::fs::write(folder.join("keep.obj"), obj)?;
    // A slope up to the east edge, and a band of marsh.
    picture(&folder.join("heights.png"), |x, _| x.saturating_sub(55) as u16 * 4000)?;
    picture(&folder.join("costs.png"), |_, z| if (30..34).contains(&z) { 0 } else { u16::MAX })
}
