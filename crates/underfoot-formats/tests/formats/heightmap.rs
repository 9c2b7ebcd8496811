use png::{BitDepth, ColorType};
use underfoot::{ErrorKind, Vec3};
use underfoot_formats::{Import, read, read_bytes};

use crate::common::*;

pub fn png(size: [u32; 2], colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn axis_2b_sixteen_bit_samples_keep_their_low_byte() {
    let samples = [32768, 32868].map(u16::to_be_bytes).concat();
    let bytes = png([2, 1], ColorType::Grayscale, BitDepth::Sixteen, &samples);
    let scene = read_bytes(&bytes, &Import::new().heights(0.0, 65.535)).unwrap();
    assert_bounds(scene.bounds(), [0.0, 32.768, 0.0], [2.0, 32.868, 1.0]);
}

#[test]
fn rows_run_along_z_and_the_surface_faces_up() {
    let bytes = png([2, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 51, 255, 0]);
    let scene = read_bytes(&bytes, &Import::new().heights(-1.0, 4.0).scale(4.0)).unwrap();
    let triangles = triangles(scene.props());
    for centre in [[2., -1., 2.], [6., 0., 2.], [2., 4., 6.], [6., -1., 6.]] {
        assert!(triangles.as_flattened().contains(&Vec3::from(centre)), "{centre:?}");
    }
    assert!(triangles.iter().all(|&triangle| area_vector(triangle).y > 0.0));
    assert_eq!(triangles.iter().map(|&triangle| area_vector(triangle).y).sum::<f32>(), 64.0);
    assert_eq!(scene.suggested_cell(), Some(2.0));
}

#[test]
fn a_heightmap_must_be_grey() {
    let bytes = png([2, 1], ColorType::Rgb, BitDepth::Eight, &[9, 9, 9, 1, 2, 3]);
    let result = read_bytes(&bytes, &Import::new().heights(0.0, 1.0));
    assert_refused(result, ErrorKind::InvalidInput, "column 1, row 0");
}

#[test]
fn grey_images_of_every_depth_give_their_samples() {
    let Some(folder) = data("png") else { return };
    let grey: Vec<_> = reference_rows(&folder).into_iter().filter(|row| row[2] == "grey").collect();
    assert!(grey.len() >= 10);
    for row in grey {
        let white = ((1 << row[3].parse::<u32>().unwrap()) - 1) as f32;
        let scene = read(folder.join(&row[0]), &Import::new().heights(0.0, white)).unwrap();
        let vertices = mesh_of(&scene.props()[0]).vertices().iter();
        let centres = vertices.filter(|at| at.x.fract() == 0.5 && at.z.fract() == 0.5);
        assert_eq!(centres.map(|at| at.y.round() as u64).sum::<u64>().to_string(), row[5]);
    }
}
