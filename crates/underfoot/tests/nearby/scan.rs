//! Every query, by a look at every box.

use std::collections::BTreeMap;

use underfoot::nearby::BoxId;
use underfoot::{Aabb, Layers, Ray, Vec3};

pub fn wide(point: Vec3) -> [f64; 3] {
    point.to_array().map(f64::from)
}

pub fn squared_distance(bounds: Aabb, at: Vec3) -> f64 {
    let (min, max, at) = (wide(bounds.min), wide(bounds.max), wide(at));
    let [x, y, z] = [0, 1, 2].map(|axis| (at[axis].clamp(min[axis], max[axis]) - at[axis]).powi(2));
    x + z + y
}

#[derive(Default)]
pub struct Scan(pub BTreeMap<BoxId, (Aabb, Layers)>);

impl Scan {
    fn on(&self, layers: Layers) -> impl Iterator<Item = (BoxId, Aabb)> {
        let counted = self.0.iter().filter(move |(_, it)| it.1.overlaps(layers));
        counted.map(|(&id, it)| (id, it.0))
    }

    pub fn passing(&self, layers: Layers, test: impl Fn(Aabb) -> bool) -> Vec<BoxId> {
        self.on(layers).filter(|&(_, bounds)| test(bounds)).map(|(id, _)| id).collect()
    }

    fn ranked(&self, layers: Layers, rank: impl Fn(Aabb) -> Option<f64>) -> Vec<(BoxId, f64)> {
        let mut all: Vec<_> =
            self.on(layers).filter_map(|(id, it)| Some((id, rank(it)?))).collect();
        all.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
        all
    }

    pub fn nearest(&self, at: Vec3, within: f32, layers: Layers) -> Vec<(BoxId, f32)> {
        let limit = f64::from(within).powi(2);
        let rank = |bounds| Some(squared_distance(bounds, at)).filter(|&square| square <= limit);
        self.ranked(layers, rank).into_iter().map(|(id, it)| (id, it.sqrt() as f32)).collect()
    }

    pub fn along(&self, ray: Ray, layers: Layers) -> Vec<(BoxId, f32)> {
        let (from, step) = (wide(ray.origin()), wide(ray.direction()));
        let length = step.iter().map(|it| it * it).sum::<f64>().sqrt();
        let rank = |bounds: Aabb| {
            let (min, max, mut span) = (wide(bounds.min), wide(bounds.max), [0.0, f64::INFINITY]);
            for axis in 0..3 {
                let [a, b] = [min, max].map(|side| (side[axis] - from[axis]) / step[axis]);
                if step[axis] != 0.0 {
                    span = [a.min(b).max(span[0]), a.max(b).min(span[1])];
                } else if !(min[axis]..=max[axis]).contains(&from[axis]) {
                    return None;
                }
            }
            let distance = span[0] * length;
            (span[0] <= span[1] && distance as f32 <= ray.max_distance()).then_some(distance)
        };
        self.ranked(layers, rank).into_iter().map(|(id, it)| (id, it as f32)).collect()
    }

    pub fn pairs(&self, layers: Layers) -> Vec<[BoxId; 2]> {
        let (all, mut pairs): (Vec<_>, Vec<_>) = (self.on(layers).collect(), Vec::new());
        for (place, a) in all.iter().enumerate() {
            pairs.extend(all[place + 1..].iter().filter(|b| a.1.touches(b.1)).map(|b| [a.0, b.0]));
        }
        pairs
    }
}
