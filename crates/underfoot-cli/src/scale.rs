//! Noticing a level that is not in the body's units.

use underfoot::prop::Shape;
use underfoot::{Aabb, Body, Vec3};
use underfoot_formats::{Format, Scene};

use crate::args::{BodyArgs, Reading};
use crate::report::{number, rough};

/// Why the size of the level that the scenes make together is implausible for the body, if it is.
pub fn doubt(scenes: &[&Scene], reading: &Reading, body: &BodyArgs) -> Option<String> {
    let has = |format| scenes.iter().any(|scene| scene.format() == Some(format));
    // Cells and geodata bring their own body, a map is as large as it says, and a voxel map is for flying.
    if scenes
        .iter()
        .any(|it| it.cells().is_some() || it.map().is_some() || !it.sectors().is_empty())
        || has(Format::MovingAi3d)
    {
        return None;
    }
    let height = body.height.unwrap_or(Body::default().height());
    let size = scenes.iter().filter_map(|scene| scene.bounds()).reduce(Aabb::union)?.size();
    let block = scenes.iter().find_map(|scene| scene.voxels()).map(|grid| grid.block_size());
    let across = size.x.max(size.z);
    let [x, y, z] = size.to_array().map(number);
    let spans = format!("the level is {x} x {y} x {z} units and the body is {height} tall");
    let option = if block.is_some() { "--block" } else { "--scale" };

    if across < 1.5 * height {
        return Some(format!("{spans}; if the level is meant to be larger, give {option}"));
    }
    if let Some(block) = block {
        let voxels = height / block;
        // MagicaVoxel scenes are mostly drawn with people about ten voxels tall, or more.
        let is_art = has(Format::Vox) && size.y > 16.0 * block;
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
    let is_tall = size.y > 100.0 * height;
    if !(is_tall || across > 1000.0 * height) || has(Format::Png) {
        return None;
    }
    // A town is wide too, but has detail at the body's scale. A mountain is tall, but has no walls.
    let triangles = sample(scenes);
    let share = |test: &dyn Fn(&[Vec3; 3]) -> bool| {
        triangles.iter().filter(|it| test(it)).count() as f32 / triangles.len() as f32
    };
    let coarse =
        share(&|&[a, b, c]| a.distance(b).min(b.distance(c)).min(c.distance(a)) > 3.0 * height);
    (coarse > 0.5 || is_tall && share(&is_upright) > 0.2).then(|| {
        format!("{spans}; if the file is not in metres, give --scale (0.01 for centimetres)")
    })
}

fn is_upright(&[a, b, c]: &[Vec3; 3]) -> bool {
    let (u, v) = (b - a, c - a);
    (u.z * v.x - u.x * v.z).abs() < 0.01 * u.length() * v.length()
}

/// About 10,000 of the triangles at most, as placed.
fn sample(scenes: &[&Scene]) -> Vec<[Vec3; 3]> {
    let stride =
        (scenes.iter().map(|scene| scene.triangle_count()).sum::<u64>() / 10_000 + 1) as usize;
    let mut sample = Vec::new();
    for prop in scenes.iter().flat_map(|scene| scene.props()) {
        let Shape::Mesh(mesh) = prop.shape() else { continue };
        let place = |n: u32| prop.transform().apply(mesh.vertices()[n as usize]);
        sample.extend(mesh.triangles().iter().step_by(stride).map(|triangle| triangle.map(place)));
    }
    sample
}
