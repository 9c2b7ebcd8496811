//! The scene of `README.md` beside this file, whose hash every binding must reproduce.

use underfoot::cell::{CellGrid, Moves};
use underfoot::crowd::{Agent, Crowd};
use underfoot::nearby::Nearby;
use underfoot::prop::{Mesh, Prop};
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Aabb, Body, Cell, Layers, Ray, Result, Space, Transform, Vec3, World};

const MODULUS: i64 = 4_294_967_291;

#[derive(Default)]
struct Hash(i64);

impl Hash {
    fn integer(&mut self, integer: i64) {
        self.0 = (self.0 * 65_599 + integer.rem_euclid(MODULUS)) % MODULUS;
    }

    fn number(&mut self, number: f32) {
        self.integer((f64::from(number) * 16_777_216.0).floor() as i64);
    }

    fn name(&mut self, name: &str) {
        name.bytes().for_each(|byte| self.integer(byte.into()));
    }

    fn point(&mut self, point: Vec3) {
        point.to_array().into_iter().for_each(|part| self.number(part));
    }

    fn cell(&mut self, cell: Cell) {
        cell.to_array().into_iter().for_each(|part| self.integer(part.into()));
    }

    /// It also serves for something that may be missing, which is a list of at most one.
    fn list<T: Copy + std::fmt::Debug>(&mut self, items: &[T], add: impl Fn(&mut Self, T)) {
        self.integer(items.len() as i64);
        items.iter().for_each(|&item| add(self, item));
        println!("{:10} after {items:?}", self.0);
    }
}

fn body() -> Body {
    Body::new(0.375, 1.75).step(0.5)
}

fn start(n: u8) -> Vec3 {
    Vec3::new(1.5 + 0.75 * f32::from(n), 0.0, 2.25 + 3.5 * f32::from(n))
}

fn end(n: u8) -> Vec3 {
    Vec3::new(29.5 - 2.25 * f32::from(n), 3.0 * f32::from(n == 6), 3.5 + 3.25 * f32::from(n))
}

fn build() -> Result<World> {
    let mut grid = VoxelGrid::unbounded(1.0)?;
    let stone = grid.add_block(BlockType::new("stone"))?;
    let glass = grid.add_block(BlockType::new("glass").with_transparent(true))?;
    grid.fill_box([0, -1, 0], [31, -1, 31], stone)?;
    grid.fill_box([8, 0, 0], [8, 2, 23], stone)?;
    grid.fill_box([20, 0, 20], [27, 0, 27], stone)?;
    grid.fill_box([8, 1, 10], [8, 1, 13], glass)?;
    let cart = Prop::cuboid(Aabb::new([-2., 0., -0.5], [2., 2., 0.5]))
        .with_transform(Transform::turn(30.0).then(Transform::translation([16., 0., 12.])));
    let corners = [[14., 0., 22.], [14., 0., 26.], [20., 1., 26.], [20., 1., 22.]];
    let ramp = Mesh::new(corners.map(Vec3::from).to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
    World::builder().cell(0.25).voxels(grid).props([cart, Prop::mesh(ramp)]).build()
}

fn ask_world(world: &World, hash: &mut Hash) -> Result<()> {
    let raised = |place: Vec3| place + Vec3::new(0.0, 1.5, 0.0);
    for n in 0..8 {
        let path = world.path(start(n), end(n), &body())?;
        hash.name(path.status().name());
        if path.is_complete() {
            hash.list(path.points(), Hash::point);
            hash.number(path.length());
        }
        hash.integer(world.line_of_sight(raised(start(n)), raised(end(n)))?.into());
        let hit = world.raycast(Ray::new(raised(start(n)), [4.0, -0.25, f32::from(n) - 3.0]))?;
        hash.list(hit.as_slice(), |hash, hit| {
            hash.point(hit.point());
            hash.number(hit.distance());
        });
        let ground = world.ground_below([13.25 + 1.5 * f32::from(n), 5.0, 23.5])?;
        hash.list(ground.map(|hit| hit.point()).as_slice(), Hash::point);
    }
    Ok(())
}

fn ask_cells(hash: &mut Hash) -> Result<()> {
    let mut grid = CellGrid::new([24, 1, 24])?;
    grid.fill_box([10, 0, 0], [10, 0, 19], true)?;
    grid.fill_cost([8, 20], [12, 21], 3.0)?;
    let path = grid.path([2, 0, 2], [21, 0, 3], &Moves::eight())?;
    hash.list(path.cells(), Hash::cell);
    hash.number(path.cost());
    Ok(())
}

fn ask_nearby(hash: &mut Hash) -> Result<()> {
    let standing = |x: f32, z: f32| Aabb::new([x, 0.0, z], [x + 1.0, 2.0, z + 1.0]);
    let (mut index, mut ids) = (Nearby::new(), Vec::new());
    for n in 0..64_u16 {
        ids.push(
            index.insert(standing((7 * n % 32).into(), (11 * n % 29).into()), Layers::DEFAULT)?,
        );
    }
    index.update(ids[5], standing(15.0, 15.0))?;
    index.remove(ids[6])?;
    index.within([16., 1., 16.], 6.0, Layers::ALL, &mut ids)?;
    hash.list(&ids, |hash, id| hash.integer(id.to_bits() as i64));
    index.in_box(Aabb::new([0., 0., 0.], [9., 1., 9.]), Layers::ALL, &mut ids)?;
    hash.list(&ids, |hash, id| hash.integer(id.to_bits() as i64));
    let mut nearest = Vec::new();
    index.nearest([3., 1., 20.], 5, f32::INFINITY, Layers::ALL, &mut nearest)?;
    hash.list(&nearest, |hash, neighbour| {
        hash.integer(neighbour.id.to_bits() as i64);
        hash.number(neighbour.distance);
    });
    Ok(())
}

fn ask_crowd(world: &World, hash: &mut Hash) -> Result<()> {
    let (mut crowd, mut ids) = (Crowd::new(), Vec::new());
    for n in 0..8 {
        let id = crowd.add(world, start(n), &Agent::new(&body(), 3.0))?;
        crowd.set_goal(id, start(7 - n))?;
        ids.push(id);
    }
    for _ in 0..3 {
        (0..20).try_for_each(|_| crowd.step(world, 0.0625))?;
        for &id in &ids {
            hash.point(crowd.position(id)?);
            hash.name(crowd.state(id)?.name());
        }
        println!("{:10} after {:?}", hash.0, crowd.positions());
    }
    Ok(())
}

#[test]
fn the_scene_has_its_stored_hash() -> Result<()> {
    let (mut world, mut hash) = (build()?, Hash::default());
    ask_world(&world, &mut hash)?;
    let changes = world.edit(|edit| {
        edit.fill_box([8, 0, 4], [8, 1, 5], Block::EMPTY)?;
        edit.add(Prop::cuboid(Aabb::new([8., 0., 24.], [9., 3., 32.])))
    })?;
    hash.list(changes.chunks(), Hash::cell);
    ask_world(&world, &mut hash)?;
    ask_cells(&mut hash)?;
    ask_nearby(&mut hash)?;
    ask_crowd(&world, &mut hash)?;
    let stored = include_str!("hash.txt").trim();
    assert_eq!(hash.0.to_string(), stored, "the left one goes in bindings/scene/hash.txt");
    Ok(())
}
