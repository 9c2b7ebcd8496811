use underfoot::ErrorKind;

use crate::common::*;

const FACET: &str =
    "facet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 1 0 0\nendloop\nendfacet\n";

#[test]
fn each_solid_of_a_text_file_is_a_prop() {
    let text =
        format!("solid left foot\n{FACET}endsolid\r\n\nSOLID\n{}ENDSOLID", FACET.to_uppercase());
    let scene = parse(text).unwrap();
    assert_eq!(names(&scene), ["left foot", "mesh"]);
    assert_bounds(scene.bounds(), [0., 0., 0.], [1., 0., 2.]);
    assert_refused(parse(format!("solid\n{FACET}")), ErrorKind::Corrupt, "cut short");
}

#[test]
fn a_binary_file_may_begin_with_solid() {
    let mut bytes = format!("{:80}", "solid facet").into_bytes();
    bytes.extend(1u32.to_le_bytes());
    bytes.extend([0., 1., 0., 0., 0., 0., 0., 0., 2., 1., 0., 0.].map(f32::to_le_bytes).concat());
    bytes.extend([0, 0]);
    assert_bounds(parse(bytes).unwrap().bounds(), [0., 0., 0.], [1., 0., 2.]);
}
