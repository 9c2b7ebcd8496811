//! Styles that paint at random. A seed gives the same cells on every platform and in every release.

use super::random::Subtractive;
use super::{Brush, Style};

impl<T: Clone + Send + Sync + 'static> Style<T> {
    /// `count` cells of the box at random. Some may be the same cell.
    pub fn noise(count: u32, seed: i32, value: T) -> Self {
        Self::noise_by(count, seed, move |_, _| value.clone())
    }

    /// [Noise](Self::noise) with a value for each x and y.
    pub fn noise_by(
        count: u32,
        seed: i32,
        kernel: impl Fn(i32, i32) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::seeded(count, seed, move |brush, random| {
            let [x, y] = brush.size().map(|length| random.below(length));
            brush.set([x, y], kernel(x, y));
        })
    }

    /// Another style `count` times, each in the box from a random cell to the far corner.
    pub fn clumps(count: u32, seed: i32, clump: Self) -> Self {
        Self::seeded(count, seed, move |brush, random| {
            brush.paint_from(brush.size().map(|length| random.below(length)), &clump);
        })
    }

    /// `count` cells of the box's outline at random.
    pub fn scatter_border(count: u32, seed: i32, value: T) -> Self {
        Self::seeded(count, seed, move |brush, random| {
            let [w, h] = brush.size();
            let cell = match random.below(4) {
                0 => [random.below(w), 0],
                1 => [random.below(w), h - 1],
                2 => [0, random.below(h)],
                _ => [w - 1, random.below(h)],
            };
            brush.set(cell, value.clone());
        })
    }

    /// `count` cells at random on the way from one cell to another, or none if those are the same.
    /// It is cut to the grid, not to the box.
    pub fn scatter_line(count: u32, seed: i32, from: [i32; 2], to: [i32; 2], value: T) -> Self {
        let (from, to) = (from.map(i64::from), to.map(i64::from));
        Self::seeded(if from == to { 0 } else { count }, seed, move |brush, random| {
            let part = random.unit();
            let along = |axis: usize| from[axis] + ((to[axis] - from[axis]) as f64 * part) as i64;
            brush.plot([along(0), along(1)], value.clone());
        })
    }

    /// Paints `new` over each `old` in the box, with a chance from 0 to 1.
    pub fn weather(old: T, new: T, chance: f32, seed: i32) -> Self
    where
        T: PartialEq,
    {
        Self::custom(move |brush| {
            let (mut random, whole) = (Subtractive::new(seed), brush.whole());
            if !brush.afford(SEEDING + whole.area()) {
                return;
            }
            for cell in whole.columns().flat_map(|x| whole.rows().map(move |y| [x, y])) {
                if brush.get(cell) == Some(&old) && (random.unit() as f32) < chance {
                    brush.set(cell, new.clone());
                }
            }
        })
    }

    fn seeded(
        count: u32,
        seed: i32,
        once: impl Fn(&mut Brush<'_, T>, &mut Subtractive) + Send + Sync + 'static,
    ) -> Self {
        Self::custom(move |brush| {
            let mut random = Subtractive::new(seed);
            if brush.afford(SEEDING + u64::from(count)) {
                for _ in 0..count {
                    if brush.afford(1) {
                        once(brush, &mut random);
                    }
                }
            }
        })
    }
}

/// What it costs to start a generator, in cells painted.
const SEEDING: u64 = 64;
