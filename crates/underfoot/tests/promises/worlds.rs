//! Small seeded levels, and the bodies and points to try on them.

#[path = "../common/wedge.rs"]
mod wedge;

use fastrand::Rng;
use underfoot::prop::{Mesh, Prop};
use underfoot::voxel::{Block, BlockType, GridOptions, VoxelGrid};
use underfoot::{
    Aabb, Area, Body, Edit, Result, Snapshot, Space, Traits, Transform, Vec3, World, WorldBuilder,
};

use crate::oracle::faces::{Faces, narrow};

pub const SMALL: Body = Body::new(0.2, 0.9).step(0.25);
pub const PERSON: Body = Body::new(0.3, 1.8);
pub const LARGE: Body = Body::new(0.7, 2.4);

pub const MUD: Area = Area::new(1);
pub const WATER: Area = Area::new(2);

pub const STONE: Block = Block::from_index(1);
pub const SLAB: Block = Block::from_index(2);
pub const GLASS: Block = Block::from_index(3);
pub const POND: Block = Block::from_index(4);

/// Levels reach this far from zero along X and Z.
pub const HALF: f32 = 8.0;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Prop {
    Prop::cuboid(Aabb::new(min, max))
}

#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    Cost(Aabb, f32),
    Area(Aabb, Area),
}

impl Stroke {
    /// Its sides are on quarters, so that moving it far away rounds nothing.
    pub fn random(rng: &mut Rng) -> Self {
        let mut quarters = |low: i32, high: i32| rng.i32(4 * low..4 * high) as f32 / 4.0;
        let min = Vec3::new(quarters(-9, 6), quarters(-4, 0) + 0.125, quarters(-9, 6));
        let volume =
            Aabb::new(min, min + Vec3::new(quarters(1, 7), quarters(4, 9), quarters(1, 7)));
        match rng.u8(..4) {
            0 => Self::Area(volume, one_of(rng, &[MUD, WATER])),
            _ => Self::Cost(volume, one_of(rng, &[1.0, 1.5, 2.0, 4.0, 10.0])),
        }
    }

    pub fn apply(self, edit: &mut Edit, offset: Vec3) -> Result<()> {
        let moved = |volume: Aabb| Aabb::new(volume.min + offset, volume.max + offset);
        match self {
            Self::Cost(volume, cost) => edit.paint_cost(moved(volume), cost),
            Self::Area(volume, area) => edit.paint_area(moved(volume), area),
        }
    }
}

/// What a world is made from.
#[derive(Clone, Default)]
pub struct Level {
    pub cell: f32,
    pub tile_cells: u32,
    /// Boxes of blocks of size 1, each over the ones before.
    pub fills: Vec<([i32; 3], [i32; 3], Block)>,
    pub props: Vec<Prop>,
    pub paint: Vec<Stroke>,
    /// Whole world units by which all of it is moved.
    pub offset: [i32; 3],
}

impl Level {
    /// Voxels for even seeds and meshes for odd ones.
    pub fn any(seed: u64, rng: &mut Rng) -> Self {
        if seed.is_multiple_of(2) { Self::voxels(rng) } else { Self::meshes(rng) }
    }

    fn bare(rng: &mut Rng, cells: &[f32]) -> Self {
        Self { cell: one_of(rng, cells), tile_cells: 8 << rng.u32(..4), ..Self::default() }
    }

    /// Hills or caves, with storeys, stairs, slabs, posts and ponds.
    pub fn voxels(rng: &mut Rng) -> Self {
        let mut level = Self::bare(rng, &[1.0, 1.0, 0.5, 0.25]);
        let (half, caves) = (HALF as i32, rng.u8(..3) == 0);
        let fills = &mut level.fills;
        fills.push(([-half, -2, -half], [half - 1, if caves { 5 } else { -1 }, half - 1], STONE));
        for _ in 0..if caves { 36 } else { 0 } {
            let [x, y, z] = [rng.i32(-half..half), rng.i32(-1..3), rng.i32(-half..half)];
            let end = [x + rng.i32(0..7), y + rng.i32(1..4), z + rng.i32(0..6)];
            fills.push(([x, y, z], end, Block::EMPTY));
        }
        for _ in 0..rng.u32(8..28) {
            let [x, z] = [rng.i32(-half..half), rng.i32(-half..half)];
            let (far_x, far_z, y) = (x + rng.i32(0..5), z + rng.i32(0..5), rng.i32(1..4));
            match rng.u8(..9) {
                0 => fills.push(([x, 0, z], [x, y, z], STONE)),
                1 => fills.push(([x, 0, z], [far_x, y, z], one_of(rng, &[STONE, GLASS]))),
                2 => fills.push(([x, 0, z], [x, y, far_z], STONE)),
                3 => {
                    fills.push(([x, y, z], [far_x + 2, y, far_z + 2], one_of(rng, &[STONE, SLAB])))
                }
                4 | 5 => fills.push(([x, 0, z], [far_x, 0, far_z], one_of(rng, &[STONE, SLAB]))),
                6 => fills.push(([x, -1, z], [far_x, -1, z + 1], one_of(rng, &[POND, SLAB]))),
                _ => {
                    let [dx, dz] = one_of(rng, &[[1, 0], [-1, 0], [0, 1], [0, -1]]);
                    let (halves, width) = (rng.i32(1..3), rng.i32(0..3));
                    for stair in 0..7 / halves {
                        let (x, z, rise) = (x + dx * stair, z + dz * stair, (stair + 1) * halves);
                        let (far_x, far_z) = (x + width * dz.abs(), z + width * dx.abs());
                        let (y, top) = ((rise - 1) / 2, [STONE, SLAB][rise as usize % 2]);
                        fills.push(([x, y, z], [far_x, y, far_z], top));
                        fills.push(([x, y + 1, z], [far_x, y + 3, far_z], Block::EMPTY));
                    }
                }
            }
        }
        level
    }

    /// Level or rolling ground under things that are turned, tilted and off the lattice.
    pub fn meshes(rng: &mut Rng) -> Self {
        let mut level = Self::bare(rng, &[0.25, 0.25, 0.125, 1.0 / 12.0]);
        level.props.push(match rng.u8(..3) {
            0 => block([-HALF, -1.0, -HALF], [HALF, 0.0, HALF]),
            _ => terrain(rng),
        });
        for _ in 0..rng.u32(5..14) {
            let thing = thing(rng);
            for _ in 0..rng.u32(1..3) {
                let placing = placing(rng);
                level.props.extend(thing.iter().map(|part| placed(part, placing)));
            }
        }
        level
    }

    /// A flat floor with tall obstacles, where lengths in plan and in 3D are the same.
    pub fn yard(rng: &mut Rng) -> Self {
        let mut level = Self::bare(rng, &[0.25]);
        level.props.push(block([-HALF, -1.0, -HALF], [HALF, 0.0, HALF]));
        for _ in 0..rng.u32(3..14) {
            let wall =
                block([0.0, -0.5, 0.0], [between(rng, 0.3, 5.0), 9.0, between(rng, 0.2, 0.9)]);
            level.props.push(placed(&wall, placing(rng)));
        }
        level
    }

    pub fn painted(mut self, rng: &mut Rng) -> Self {
        self.paint.extend((0..rng.u32(3..10)).map(|_| Stroke::random(rng)));
        self
    }

    pub fn shift(&self) -> Vec3 {
        self.offset.map(|by| by as f32).into()
    }

    /// All but the paint.
    pub fn builder(&self) -> WorldBuilder {
        let mut grid = VoxelGrid::new(GridOptions::unbounded()).unwrap();
        let kinds = [
            BlockType::new("stone"),
            BlockType::new("slab").with_height(0.5),
            BlockType::new("glass").with_traits(Traits::stopping(true, false)),
            BlockType::new("pond").with_traits(Traits::stopping(false, false).with_area(WATER)),
        ];
        grid.set_palette(kinds).unwrap();
        let moved = |cell: [i32; 3]| [0, 1, 2].map(|axis| cell[axis] + self.offset[axis]);
        for &(min, max, block) in &self.fills {
            grid.fill_box(moved(min), moved(max), block).unwrap();
        }
        let props =
            self.props.iter().map(|prop| placed(prop, Transform::translation(self.shift())));
        World::builder().cell(self.cell).tile_cells(self.tile_cells).voxels(grid).props(props)
    }

    pub fn paint(&self, mut world: World) -> World {
        if !self.paint.is_empty() {
            let paint = |edit: &mut Edit| {
                edit.define_area(MUD, "mud", 3.0)?;
                self.paint.iter().try_for_each(|stroke| stroke.apply(edit, self.shift()))
            };
            world.edit(paint).unwrap();
        }
        world
    }

    pub fn build(&self) -> World {
        self.paint(self.builder().build().unwrap())
    }

    /// A body that can get about here.
    pub fn body(&self, rng: &mut Rng) -> Body {
        let odd = Body::new(between(rng, 0.0, 0.9), between(rng, 1.3, 2.6));
        if self.fills.is_empty() {
            let odd = odd.step(between(rng, 0.2, 0.6)).slope(between(rng, 25.0, 60.0));
            one_of(rng, &[SMALL, PERSON, LARGE, odd, odd])
        } else {
            let [snug, point] = [0.5, 0.0].map(|radius| Body::new(radius, 2.0).step(1.0));
            one_of(
                rng,
                &[PERSON, PERSON.step(1.0), LARGE.step(1.0), snug, point, odd, odd.step(1.0)],
            )
        }
    }
}

pub fn placed(prop: &Prop, placing: Transform) -> Prop {
    prop.clone().with_transform(prop.transform().then(placing))
}

/// Somewhere on the level: often turned, and sometimes mirrored.
pub fn placing(rng: &mut Rng) -> Transform {
    let [x, z, turn] = [HALF - 1.0, HALF - 1.0, 180.0].map(|most| between(rng, -most, most));
    let mirror = Transform::scale([one_of(rng, &[1.0, 1.0, -1.0]), 1.0, 1.0]);
    let turn = Transform::turn(one_of(rng, &[0.0, 90.0, 45.0, turn, turn, turn]));
    let [x, z] = if rng.u8(..4) == 0 { [x.round(), z.round()] } else { [x, z] };
    mirror.then(turn).then(Transform::translation([x, 0.0, z]))
}

/// An open sheet of hills.
fn terrain(rng: &mut Rng) -> Prop {
    let (side, swell) = (rng.u32(5..14), between(rng, 0.1, 0.9));
    let [a, b, c, d] = [0.8, 0.8, 6.0, 6.0].map(|most| between(rng, 0.2, most));
    let mut vertices = Vec::new();
    for index in 0..(side + 1) * (side + 1) {
        let [x, z] = [index % (side + 1), index / (side + 1)]
            .map(|line| HALF * (2.0 * line as f32 / side as f32 - 1.0));
        let hills = libm::sinf(a * x + c) * libm::sinf(b * z + d) + between(rng, -0.25, 0.25);
        vertices.push(Vec3::new(x, swell * hills, z));
    }
    let corners = (0..side * side).map(|square| square / side * (side + 1) + square % side);
    let triangles = corners
        .flat_map(|at| [[at, at + side + 1, at + 1], [at + 1, at + side + 1, at + side + 2]]);
    Prop::mesh(Mesh::new(vertices, triangles.collect()).unwrap())
}

/// A closed ramp that rises along X from zero, with its base sunk into the ground.
pub fn wedge(length: f32, height: f32, width: f32) -> Prop {
    let sunk = -0.5 * length / height;
    wedge::wedge_between([sunk, -0.5], [length, height], [0.0, width])
}

/// An open quad from an edge along Z at the origin's X to another.
fn sheet(from: f32, to: [f32; 2], width: f32) -> Prop {
    let corners =
        [[0.0, from, 0.0], [0.0, from, width], [to[0], to[1], width], [to[0], to[1], 0.0]];
    Prop::mesh(Mesh::new(corners.map(Vec3::from).into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap())
}

/// The parts of one piece of scenery, at the origin.
pub fn thing(rng: &mut Rng) -> Vec<Prop> {
    let [length, height, width] = [5.0, 3.0, 3.5].map(|most| between(rng, 0.1 * most, most));
    let as_mesh = rng.bool();
    let solid = |min: [f32; 3], max: [f32; 3]| match as_mesh {
        true => Prop::mesh(Mesh::cuboid(Aabb::new(min, max)).unwrap()),
        false => block(min, max),
    };
    match rng.u8(..10) {
        0 => vec![solid([0.0, -1.0, 0.0], [length, height, 0.3 * width])],
        1 => vec![solid([0.0, -1.0, 0.0], [length, 0.25 * height, width])],
        2 => vec![solid([0.0, height, 0.0], [length, height + 0.2, width])],
        3 => vec![wedge(length, height, width)],
        4 => {
            let (ramp, width) = (height + length, width + 1.0);
            let deck = solid([ramp, height - 0.2, 0.0], [ramp + 4.0, height, width]);
            vec![wedge(ramp, height, width), deck]
        }
        5 => {
            let (rise, tread) = (between(rng, 0.1, 0.5), between(rng, 0.25, 0.8));
            let stair =
                |n: f32| solid([n * tread, -1.0, 0.0], [9.0 * tread, n * rise, width + 1.0]);
            (0..7).map(|n| stair(n as f32)).collect()
        }
        6 => vec![sheet(-0.5, [length + 2.0, height], width + 1.0)],
        7 => vec![sheet(-1.0, [0.0, height], length)],
        8 => {
            let tilt =
                Transform::rotation([0.6, 1.0, 0.6, 1.0].map(|most| between(rng, -most, most)));
            let lift = Transform::translation([0.0, height - 1.0, 0.0]);
            vec![solid([0.0; 3], [0.6 * length, 0.7, 0.6 * width]).with_transform(tilt.then(lift))]
        }
        _ => {
            let traits = one_of(rng, &[(true, false), (false, true), (false, false)]);
            let traits = Traits::stopping(traits.0, traits.1).with_area(WATER);
            vec![solid([0.0, -1.0, 0.0], [0.5 * length, height, 0.5 * width]).with_traits(traits)]
        }
    }
}

/// Points on the source's upward faces, buried or not, on every storey.
pub fn points_on(faces: &Faces, rng: &mut Rng, count: usize) -> Vec<Vec3> {
    let corners = faces.all.iter().map(|face| [face.min, face.max]);
    let [min, max] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap();
    let mut points = Vec::new();
    while points.len() < count {
        let mut at = min + (max - min) * glam::DVec3::new(rng.f64(), 0.0, rng.f64());
        if rng.u8(..4) == 0 {
            // Lattices are where ties and collinear corners are.
            at = (at * 2.0).round() / 2.0;
        }
        let tops: Vec<_> = faces.tops(glam::DVec2::new(at.x, at.z), min.y, max.y).collect();
        points.extend(rng.choice(tops).map(|(height, _)| narrow(at.with_y(height))));
    }
    points
}

/// Up to `count` points at which a body has settled.
pub fn stances(world: &Snapshot, body: &Body, rng: &mut Rng, count: usize) -> Vec<Vec3> {
    let points = points_on(&Faces::of(world), rng, 6 * count);
    points.into_iter().filter_map(|at| world.settle(at, body).unwrap()).take(count).collect()
}
