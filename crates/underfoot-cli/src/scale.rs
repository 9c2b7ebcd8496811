//! Noticing a level that is not in the body's units.

use underfoot::Body;
use underfoot::prop::Shape;
use underfoot_formats::{Format, Scene};

use crate::args::{BodyArgs, Reading};
use crate::report::{number, rough};

/// Why the level's size is implausible for the body, if it is.
pub fn doubt(scene: &Scene, reading: &Reading, body: &BodyArgs) -> Option<String> {
    let height = body.height.unwrap_or(Body::default().height());
    let size = scene.bounds()?.size();
    let (across, block) = (size.x.max(size.z), scene.voxels().map(|grid| grid.block_size()));
    let [x, y, z] = size.to_array().map(number);
    let spans = format!("the level is {x} x {y} x {z} units and the body is {height} tall");
    let option = if block.is_some() { "--block" } else { "--scale" };

    if across < 1.5 * height {
        return Some(format!("{spans}; if the level is meant to be larger, give {option}"));
    }
    if let Some(block) = block {
        let voxels = height / block;
        // MagicaVoxel scenes are mostly drawn with people about ten voxels tall, or more.
        let is_art = scene.format() == Some(Format::Vox) && size.y > 16.0 * block;
        let unsized_art =
            is_art && (reading.block, reading.scale, body.height) == (None, None, None);
        let hint = if unsized_art {
            "if the art is finer, give a size such as --block 0.15"
        } else {
            "see --block"
        };
        return (unsized_art || !(0.25..=100.0).contains(&voxels))
            .then(|| format!("the body is {} voxels tall; {hint}", rough(voxels)));
    }
    // A town or a mountain is large too, but has detail at the body's own scale.
    let is_vast = size.y > 100.0 * height || across > 1000.0 * height;
    (is_vast && scene.format() != Some(Format::Png) && typical_edge(scene)? > 3.0 * height).then(
        || format!("{spans}; if the file is not in metres, give --scale (0.01 for centimetres)"),
    )
}

/// The median of the shortest edges of a sample of the triangles.
fn typical_edge(scene: &Scene) -> Option<f32> {
    let stride = (scene.triangle_count() / 10_000 + 1) as usize;
    let mut edges = Vec::new();
    for prop in scene.props() {
        let Shape::Mesh(mesh) = prop.shape() else { continue };
        edges.extend(mesh.triangles().iter().step_by(stride).map(|triangle| {
            let [a, b, c] = triangle.map(|n| prop.transform().apply(mesh.vertices()[n as usize]));
            a.distance(b).min(b.distance(c)).min(c.distance(a))
        }));
    }
    edges.sort_by(f32::total_cmp);
    edges.get(edges.len() / 2).copied()
}
