use crate::geom::{Aabb, Vec3};
use crate::prop::Mesh;

type Soup = Vec<[Vec3; 3]>;

fn cuboid(min: [f32; 3], max: [f32; 3]) -> Soup {
    let mesh = Mesh::cuboid(Aabb::new(min, max)).unwrap();
    (0..12).map(|triangle| mesh.corners(triangle)).collect()
}

fn cube(min: f32, max: f32) -> Soup {
    cuboid([min; 3], [max; 3])
}

fn flipped(soup: Soup) -> Soup {
    soup.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

/// Unit squares at height zero that face up, from -1 to 2.
fn sheet() -> Soup {
    let square = |i: i32| {
        let (x, z) = ((i % 3 - 1) as f32, (i / 3 - 1) as f32);
        cuboid([x, -1.0, z], [x + 1.0, 0.0, z + 1.0])[6..8].to_vec()
    };
    (0..9).flat_map(square).collect()
}

/// Checks that each piece is closed or not as stated, in any order of triangles.
#[track_caller]
fn check(pieces: &[(Soup, bool)]) {
    let mut all: Vec<([Vec3; 3], bool)> =
        pieces.iter().flat_map(|(soup, closed)| soup.iter().map(|&t| (t, *closed))).collect();
    for seed in 0..20 {
        let vertices = all.iter().flat_map(|(corners, _)| *corners).collect();
        let triangles = (0..all.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
        let expected: Vec<bool> = all.iter().map(|&(_, closed)| closed).collect();
        assert_eq!(Mesh::new(vertices, triangles).unwrap().closed(), expected, "seed {seed}");
        fastrand::Rng::with_seed(seed).shuffle(&mut all);
    }
}

#[test]
fn a_box_is_closed_once_or_twice_but_not_with_a_hole() {
    check(&[]);
    check(&[(cube(0.0, 1.0), true)]);
    check(&[(cube(0.0, 1.0), true), (cube(-0.0, 1.0), true)]);
    check(&[(cube(0.0, 1.0)[1..].to_vec(), false)]);
    check(&[(cube(0.0, 1.0), true), (vec![[Vec3::ZERO, Vec3::ZERO, [1.0; 3].into()]], false)]);
}

#[test]
fn sheets_enclose_nothing() {
    check(&[(sheet(), false)]);
    check(&[(sheet(), false), (sheet(), false)]);
    check(&[(sheet(), false), (flipped(sheet()), false)]);
}

#[test]
fn an_inward_shell_counts_only_as_a_hollow() {
    check(&[(flipped(cube(0.0, 9.0)), false), (cube(1.0, 2.0), true)]);
    check(&[(cube(0.0, 9.0), true), (flipped(cube(10.0, 12.0)), false)]);
    check(&[
        (cube(0.0, 9.0), true),
        (flipped(cube(1.0, 8.0)), true),
        (flipped(cube(2.0, 7.0)), false),
        (cube(3.0, 6.0), true),
        (flipped(cube(4.0, 5.0)), true),
    ]);
}

#[test]
fn boxes_stay_closed_where_they_touch_sheets_or_each_other() {
    check(&[(cube(0.0, 1.0), true), (sheet(), false)]);
    check(&[(cuboid([2.0, 0.0, 0.0], [3.0, 1.0, 1.0]), true), (sheet(), false)]);
    check(&[(cube(0.0, 1.0), true), (cuboid([1.0, 0.0, 0.0], [2.0, 1.0, 1.0]), true)]);
    check(&[(cube(0.0, 1.0), true), (flipped(cuboid([1.0, 0.0, 1.0], [9.0, 1.0, 9.0])), false)]);
}
