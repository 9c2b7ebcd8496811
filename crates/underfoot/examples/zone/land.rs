//! The generated zone: hills, woods, and a town of tall houses in each sector.

use fastrand::Rng;
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Result, Vec3};

use crate::SHRINK;

/// The sectors along the zone's side.
const SECTORS: usize = if cfg!(test) { 2 } else { 8 };
const SECTOR: f32 = 256.0;
pub const SIDE: f32 = SECTORS as f32 * SECTOR;
/// The terrain's squares along a sector's side.
const SQUARES: u32 = 128;
const DOORS: usize = 200 / SHRINK;
const TREES: usize = 20_000 / SHRINK;
const STOREY: f32 = 4.0;

/// The town where the fighting is, and the top of a plinth in it that nobody can get onto.
pub const SIEGE: Vec3 = Vec3::new(0.5 * (SIDE - SECTOR), 0.0, 0.5 * (SIDE + SECTOR));
pub const LEDGE: Vec3 = Vec3::new(SIEGE.x, 5.0, SIEGE.z);

pub struct Land {
    pub props: Vec<Prop>,
    /// What fills each doorway when its door is shut.
    pub doors: Vec<Aabb>,
    /// The box of each house.
    pub houses: Vec<Aabb>,
    pub trees: Vec<Vec3>,
}

fn town_distance(x: f32, z: f32) -> f32 {
    let [x, z] = [x, z].map(|at| at % SECTOR - 0.5 * SECTOR);
    x.hypot(z)
}

/// Hills between level towns and valley floors.
pub fn height(x: f32, z: f32) -> f32 {
    let wave = |a: f32, b: f32, length: f32| libm::sinf((a * x + b * z) / length + a);
    let hills = 9.0 * wave(1.0, 0.3, 70.0) * wave(-0.4, 1.0, 90.0) + 4.0 * wave(0.7, -0.7, 31.0);
    let rise = ((town_distance(x, z) - 64.0) / 48.0).clamp(0.0, 1.0);
    (hills + 0.6 * wave(0.9, 0.5, 6.0) + 2.0).max(0.0) * rise * rise * (3.0 - 2.0 * rise)
}

fn terrain(corner: [f32; 2]) -> Result<Prop> {
    let row = SQUARES + 1;
    let vertex = |index: u32| {
        let [x, z] = [index % row, index / row].map(|it| it as f32 * SECTOR / SQUARES as f32);
        Vec3::new(corner[0] + x, height(corner[0] + x, corner[1] + z), corner[1] + z)
    };
    let squares = (0..SQUARES * SQUARES).map(|square| square / SQUARES * row + square % SQUARES);
    let faces = squares.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
    Mesh::new((0..row * row).map(vertex).collect(), faces.collect()).map(Prop::mesh)
}

impl Land {
    pub fn generate(rng: &mut Rng) -> Result<Self> {
        let mut land = Self { props: vec![], doors: vec![], houses: vec![], trees: vec![] };
        let corners = (0..SECTORS * SECTORS)
            .map(|sector| [sector % SECTORS, sector / SECTORS].map(|it| it as f32 * SECTOR));
        for corner in corners.clone() {
            land.props.push(terrain(corner)?);
        }
        let plots = [[-34.0, -26.0], [12.0, -30.0], [-12.0, 18.0], [24.0, 10.0]];
        let plots = plots.iter().flat_map(|plot| corners.clone().map(move |it| (it, plot)));
        for (corner, [x, z]) in plots.take(DOORS) {
            let at = Vec3::new(corner[0] + 0.5 * SECTOR + x, 0.0, corner[1] + 0.5 * SECTOR + z);
            land.add_house(at, rng.u32(2..=4));
        }
        land.add_box(SIEGE, [-2.5, 0.0, -2.5], [2.5, LEDGE.y, 2.5]);
        while land.trees.len() < TREES {
            let [x, z, half] = [rng.f32() * SIDE, rng.f32() * SIDE, 0.3 + rng.f32().powi(4) * 2.0];
            if town_distance(x, z) > 48.0 {
                let foot = Vec3::new(x, height(x, z), z);
                land.add_box(foot, [-half, -2.0, -half], [half, 7.0, half]);
                land.trees.push(foot);
            }
        }
        Ok(land)
    }

    fn add_box(&mut self, at: Vec3, min: [f32; 3], max: [f32; 3]) {
        self.props.push(Prop::cuboid(Aabb::new(at + min.into(), at + max.into())));
    }

    /// A house of 20 by 14 with one door, two rooms to a storey and stairs along the back wall.
    fn add_house(&mut self, at: Vec3, storeys: u32) {
        let top = storeys as f32 * STOREY;
        self.add_box(at, [-0.5, 0.0, -0.5], [20.5, top, 0.0]);
        self.add_box(at, [-0.5, 0.0, 0.0], [0.0, top, 14.0]);
        self.add_box(at, [20.0, 0.0, 0.0], [20.5, top, 14.0]);
        self.add_box(at, [-0.5, 0.0, 14.0], [4.0, top, 14.5]);
        self.add_box(at, [7.0, 0.0, 14.0], [20.5, top, 14.5]);
        self.add_box(at, [4.0, 3.5, 14.0], [7.0, top, 14.5]);
        self.add_box(at, [10.0, 0.0, 7.0], [10.5, top, 14.0]);
        for storey in 1..storeys {
            let floor = at + Vec3::new(0.0, storey as f32 * STOREY, 0.0);
            self.add_box(floor, [0.0, -0.25, 3.0], [20.0, 0.0, 14.0]);
            self.add_box(floor, [0.0, -0.25, 0.0], [5.0, 0.0, 3.0]);
            self.add_box(floor, [14.0, -0.25, 0.0], [20.0, 0.0, 3.0]);
            for stair in 0..16 {
                let (x, y) = (6.0 + 0.5 * stair as f32, 0.25 * stair as f32 - STOREY);
                self.add_box(floor, [x, y, 0.0], [x + 0.5, y + 0.25, 3.0]);
            }
        }
        self.doors.push(Aabb::new(at + [4.0, 0.0, 14.0].into(), at + [7.0, 3.5, 14.5].into()));
        self.houses.push(Aabb::new(at, at + Vec3::new(20.0, top, 14.0)));
    }

    /// A point near some floor: in the open, or one time in four on any storey of a house.
    pub fn anywhere(&self, rng: &mut Rng) -> Vec3 {
        if rng.u8(..4) > 0 {
            let [x, z] = [rng.f32() * SIDE, rng.f32() * SIDE];
            return Vec3::new(x, height(x, z), z);
        }
        let house = self.houses[rng.usize(..self.houses.len())];
        let storey = (rng.f32() * house.size().y / STOREY).floor();
        house.min + Vec3::new(rng.f32() * 20.0, storey * STOREY, 4.0 + rng.f32() * 9.0)
    }
}
