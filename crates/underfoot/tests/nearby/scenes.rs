//! Populations that each strain a grid in their own way.

use fastrand::Rng;
use underfoot::{Aabb, Layers, Vec3};

pub const KINDS: u64 = 12;

pub fn offset(rng: &mut Rng, reach: f32) -> Vec3 {
    [(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach).into()
}

pub fn layers(rng: &mut Rng) -> Layers {
    Layers::from_bits([1, 1, 2, 3, 1 << 31, u32::MAX, u32::MAX, 0][rng.usize(..8)])
}

fn power(rng: &mut Rng, exponents: std::ops::Range<i32>) -> f32 {
    10f32.powi(rng.i32(exponents))
}

pub fn some_box(kind: u64, rng: &mut Rng) -> Aabb {
    let (mut at, mut size) = (offset(rng, 30.0), offset(rng, 1.0) + Vec3::new(1.0, 1.0, 1.0));
    match kind % KINDS {
        // Even.
        0 => {}
        // Flat.
        1 => (at.y, size.y) = (0.0, 0.0),
        // Of all sizes, with far outliers.
        2 => {
            size = size * power(rng, -3..4);
            at = at * if rng.u8(..20) == 0 { power(rng, 1..36) } else { 1.0 };
        }
        // All on one spot.
        3 => (at, size) = (Vec3::new(7.0, -3.0, 2.0), Vec3::ZERO),
        // Clusters within clusters.
        4 => {
            let centre = offset(&mut Rng::with_seed(rng.u64(..3)), 500.0);
            (at, size) = (centre + at * power(rng, -4..1), size * 1e-3);
        }
        // On whole numbers, so that boxes touch exactly and distances tie.
        5 => {
            let round = |it: Vec3| Vec3::from(it.to_array().map(f32::round));
            (at, size) = (round(at * 0.3), round(size));
        }
        // Where an `f32` is coarse.
        6 => at = at + Vec3::new(3e7, 0.0, -3e4),
        // Along a line.
        7 => at = Vec3::new(at.x * 100.0, 1.0, 1.0),
        // Columns as tall as can be.
        8 => {
            let top = at + size;
            return Aabb::new([at.x, f32::MIN, at.z], [top.x, f32::MAX, top.z]);
        }
        // Minute.
        9 => (at, size) = (at * 1e-36, size * 1e-36),
        // Vast.
        10 => (at, size) = (at * 1e37, size * 1e37),
        // Of every magnitude.
        _ => {
            let scale = power(rng, -30..30);
            (at, size) = (at * scale, size * scale);
        }
    }
    Aabb::new(at, at + size)
}
