//! The built-in level: a hall and a vault, each of two storeys, with a bridge over the yard.

use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Result, Vec3};

pub const START: Vec3 = Vec3::new(4.0, 0.0, 12.5);
pub const GOAL: Vec3 = Vec3::new(23.5, 0.0, 10.0);
/// Fills the vault's doorway.
pub const DOOR: Aabb = Aabb { min: Vec3::new(18.0, 0.0, 9.0), max: Vec3::new(18.25, 2.75, 11.5) };

/// The height of the upper floors.
const UPPER: f32 = 3.25;

/// Each has a name and its range along X, Y and Z.
#[rustfmt::skip]
const BOXES: &[(&str, [[f32; 2]; 3])] = &[
    ("ground",           [[0.0, 28.0],   [-0.5, 0.0],  [0.0, 16.0]]),

    ("hall, north wall", [[1.0, 11.0],   [0.0, 5.5],   [1.0, 1.25]]),
    ("hall, south wall", [[1.0, 11.0],   [0.0, 5.5],   [14.75, 15.0]]),
    ("hall, west wall",  [[1.0, 1.25],   [0.0, 5.5],   [1.0, 15.0]]),
    ("hall, east wall",  [[10.75, 11.0], [0.0, 3.0],   [1.0, 10.5]]),
    ("hall, east wall",  [[10.75, 11.0], [0.0, 3.0],   [13.0, 15.0]]),
    ("hall, east wall",  [[10.75, 11.0], [3.0, 5.5],   [1.0, 5.5]]),
    ("hall, east wall",  [[10.75, 11.0], [3.0, 5.5],   [8.0, 15.0]]),
    ("hall, pillar",     [[3.5, 4.25],   [0.0, 3.0],   [7.5, 8.25]]),
    ("hall, pillar",     [[7.5, 8.25],   [0.0, 3.0],   [7.5, 8.25]]),
    ("hall, loft",       [[1.25, 11.0],  [3.0, UPPER], [3.75, 14.75]]),
    ("hall, landing",    [[8.75, 10.75], [3.0, UPPER], [1.25, 3.75]]),

    ("bridge",           [[11.0, 18.0],  [3.0, UPPER], [5.5, 8.0]]),
    ("bridge, rail",     [[11.0, 18.0],  [3.0, 4.25],  [5.25, 5.5]]),
    ("bridge, rail",     [[11.0, 18.0],  [3.0, 4.25],  [8.0, 8.25]]),
    ("bridge, pier",     [[14.25, 14.75],[0.0, 3.0],   [5.5, 8.0]]),
    ("cart",             [[13.5, 15.75], [0.0, 1.25],  [10.25, 12.5]]),

    ("vault, north wall",[[18.0, 27.0],  [0.0, 5.5],   [3.0, 3.25]]),
    ("vault, east wall", [[26.75, 27.0], [0.0, 5.5],   [3.0, 13.0]]),
    ("vault, south wall",[[18.0, 24.5],  [0.0, 1.0],   [12.75, 13.0]]),
    ("vault, south wall",[[25.25, 27.0], [0.0, 1.0],   [12.75, 13.0]]),
    ("vault, south wall",[[18.0, 27.0],  [1.0, 5.5],   [12.75, 13.0]]),
    ("vault, west wall", [[18.0, 18.25], [0.0, 3.0],   [3.0, 9.0]]),
    ("vault, west wall", [[18.0, 18.25], [0.0, 3.0],   [11.5, 13.0]]),
    ("vault, west wall", [[18.0, 18.25], [3.0, 5.5],   [3.0, 5.5]]),
    ("vault, west wall", [[18.0, 18.25], [3.0, 5.5],   [8.0, 13.0]]),
    ("vault, loft",      [[18.0, 26.75], [3.0, UPPER], [5.5, 12.75]]),
    ("vault, landing",   [[18.25, 20.5], [3.0, UPPER], [3.25, 5.5]]),
];

fn cuboid(name: &str, ranges: [[f32; 2]; 3]) -> Prop {
    let [min, max] = [0, 1].map(|end| ranges.map(|range| range[end]));
    Prop::cuboid(Aabb::new(min, max)).with_name(name)
}

/// Everything but the door.
pub fn props() -> Result<Vec<Prop>> {
    let mut props: Vec<_> = BOXES.iter().map(|&(name, ranges)| cuboid(name, ranges)).collect();
    props.extend((1..=12u8).map(f32::from).map(|step| {
        let along = [20.5 + (step - 1.0) / 3.0, 20.5 + step / 3.0];
        cuboid("vault, stairs", [along, [0.0, UPPER - 0.25 * step], [3.25, 5.5]])
    }));
    let side = |z| [[3.25, 0.0, z], [8.75, 0.0, z], [8.75, UPPER, z]].map(Vec3::from);
    let wedge = vec![
        [0, 2, 1],
        [3, 4, 5],
        [0, 1, 4],
        [0, 4, 3],
        [1, 2, 5],
        [1, 5, 4],
        [0, 3, 5],
        [0, 5, 2],
    ];
    props.push(
        Prop::mesh(Mesh::new([side(1.25), side(3.75)].concat(), wedge)?).with_name("hall, ramp"),
    );
    Ok(props)
}
