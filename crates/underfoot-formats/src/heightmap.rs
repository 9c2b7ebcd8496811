//! Heightmaps in PNG files.

use underfoot::prop::Mesh;
use underfoot::{Result, Traits, Transform, Vec3};

use crate::error::ensure;
use crate::image::Image;
use crate::io::room_for;
use crate::scene::SceneBuilder;

/// Room for the customary 4097 x 4097.
const MAX_SAMPLES: u64 = 20_000_000;

/// Brightness from 0 to 65535, row by row.
struct Greys {
    width: usize,
    samples: Vec<u16>,
}

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let import = scene.import;
    let (low, high) = import.heights.unwrap_or_default();
    let image = decode(bytes, scene)?;
    let spacing = import.block_size * import.scale;
    scene.suggest_cell(spacing / 2.0);
    let name = scene.default_name;
    let Some(traits) = import.choose(name, &[], Traits::SOLID) else { return Ok(()) };
    let mesh = surface(&image, spacing.into(), low.into(), high.into())?;
    scene.place_in_world(name, &mesh, Transform::scale(import.signs()), traits)
}

fn decode(bytes: &[u8], scene: &mut SceneBuilder) -> Result<Greys> {
    let image = Image::decode(bytes, MAX_SAMPLES, "a heightmap")?;
    let width = image.width() as usize;
    let (mut samples, mut see_through) = (Vec::new(), 0);
    for [red, green, blue, alpha] in image.pixels() {
        ensure!(
            red == green && red == blue,
            InvalidInput,
            "the pixel at column {}, row {} is coloured, but a heightmap must be grey",
            samples.len() % width,
            samples.len() / width
        );
        see_through += usize::from(alpha < u16::MAX);
        samples.push(red);
    }
    scene.left_out(see_through, "pixels' transparency (their grey still gives a height)");
    Ok(Greys { width, samples })
}

/// A vertex over the centre of each pixel, and a level rim out to the image's edge.
fn surface(image: &Greys, spacing: f64, low: f64, high: f64) -> Result<Mesh> {
    let lines = |pixels: usize| {
        (0..pixels + 2).map(move |line| {
            let place = (line as f64 - 0.5).clamp(0.0, pixels as f64) * spacing;
            (line.clamp(1, pixels) - 1, place as f32)
        })
    };
    let (width, depth) = (image.width, image.samples.len() / image.width);
    let mut vertices = room_for((width as u64 + 2) * (depth as u64 + 2))?;
    for (row, z) in lines(depth) {
        vertices.extend(lines(width).map(|(column, x)| {
            let share = f64::from(image.samples[row * width + column]) / 65535.0;
            Vec3::new(x, (low + share * (high - low)) as f32, z)
        }));
    }
    let stride = width as u32 + 2;
    let mut triangles = room_for(2 * (width as u64 + 1) * (depth as u64 + 1))?;
    for row in 0..=depth as u32 {
        for near in (row * stride..).take(width + 1) {
            let far = near + stride;
            triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
        }
    }
    Mesh::new(vertices, triangles)
}
