//! Generated boxes, and how they move.

use anyhow::Result;
use fastrand::Rng;
use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Layers, Vec3};

/// Boxes to a unit of volume, or in a flat world of area.
const DENSITY: f32 = 0.02;
const SPEED: f32 = 0.2;
const CLUSTER: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Sides of 0.5 to 1.5.
    Uniform,
    /// Gaussian groups with a sigma of 5.
    Clustered,
    /// Standing on one plane.
    Flat,
    /// A tenth are tiny, one in a hundred has sides up to 15, ten span a quarter of the world, and
    /// one in a thousand is up to a thousand worlds away.
    Mixed,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Clustered, Self::Flat, Self::Mixed];

    pub fn name(self, count: usize) -> String {
        let kind = ["uniform", "clustered", "flat", "mixed"][self as usize];
        match count {
            ..1000 => format!("{count} {kind}"),
            1000..1_000_000 => format!("{}k {kind}", count / 1000),
            _ => format!("{}M {kind}", count / 1_000_000),
        }
    }
}

#[derive(Clone)]
pub struct Scene {
    pub name: String,
    pub boxes: Vec<Aabb>,
    velocities: Vec<Vec3>,
}

fn even(rng: &mut Rng) -> Vec3 {
    [(); 3].map(|()| rng.f32() - 0.5).into()
}

fn gaussian(rng: &mut Rng) -> Vec3 {
    let mut draw =
        || (-2.0 * (1.0 - rng.f32()).ln()).sqrt() * (rng.f32() * std::f32::consts::TAU).cos();
    Vec3::new(draw(), draw(), draw())
}

impl Scene {
    pub fn new(kind: Kind, count: usize) -> Self {
        let (rng, room) = (&mut Rng::with_seed(1), count as f32 / DENSITY);
        let side = if kind == Kind::Flat { room.sqrt() } else { room.cbrt() };
        let clusters: Vec<_> = (0..count.div_ceil(CLUSTER)).map(|_| even(rng) * side).collect();
        let mut place = |number: usize| {
            let (mut at, mut size) = (even(rng) * side, even(rng) + Vec3::new(1.0, 1.0, 1.0));
            let mut heading = gaussian(rng);
            match kind {
                Kind::Uniform => {}
                Kind::Clustered => at = clusters[rng.usize(..clusters.len())] + gaussian(rng) * 5.0,
                Kind::Flat => (at.y, heading.y) = (size.y * 0.5, 0.0),
                Kind::Mixed => match rng.u32(..1000) {
                    _ if number.is_multiple_of(count / 10) => size = size * (side / 4.0),
                    0 => at = at * 1000f32.powf(rng.f32()),
                    1..=10 => size = size * (1.0 + 9.0 * rng.f32()),
                    11..=110 => size = size * 0.01,
                    _ => {}
                },
            }
            (Aabb::new(at - size * 0.5, at + size * 0.5), heading * (SPEED / heading.length()))
        };
        let (boxes, velocities) = (0..count).map(&mut place).unzip();
        Self { name: kind.name(count), boxes, velocities }
    }

    pub fn index(&self) -> Result<(Nearby, Vec<BoxId>)> {
        let (mut index, mut ids) = (Nearby::new(), Vec::new());
        index.insert_all(&self.boxes, &[Layers::DEFAULT], &mut ids)?;
        Ok((index, ids))
    }

    pub fn advance(&mut self, number: usize) -> Aabb {
        let (Aabb { min, max }, step) = (self.boxes[number], self.velocities[number]);
        self.boxes[number] = Aabb::new(min + step, max + step);
        self.boxes[number]
    }

    pub fn advance_all(&mut self) {
        (0..self.boxes.len()).for_each(|number| _ = self.advance(number));
    }

    /// The centres of boxes picked at random.
    pub fn points(&self, count: usize) -> Vec<Vec3> {
        let mut rng = Rng::with_seed(2);
        (0..count).map(|_| centre(self.boxes[rng.usize(..self.boxes.len())])).collect()
    }
}

pub fn centre(bounds: Aabb) -> Vec3 {
    (bounds.min + bounds.max) * 0.5
}

/// As a game would write it.
#[inline]
pub fn squared_distance(bounds: &Aabb, at: Vec3) -> f32 {
    let gap = |low: f32, high: f32, at: f32| {
        let raised = if at < low { low } else { at };
        (if raised > high { high } else { raised }) - at
    };
    let (x, y) = (gap(bounds.min.x, bounds.max.x, at.x), gap(bounds.min.y, bounds.max.y, at.y));
    let z = gap(bounds.min.z, bounds.max.z, at.z);
    x * x + y * y + z * z
}
