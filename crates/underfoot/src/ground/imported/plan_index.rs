//! A grid of squares over convex shapes in plan, each square listing the shapes that touch it.

use glam::{DVec2, IVec2};

use crate::lists::Lists;

#[derive(Debug, Default)]
pub(crate) struct PlanIndex {
    origin: DVec2,
    /// A square's width.
    pub side: f64,
    pub squares: IVec2,
    /// The shapes that touch each square.
    listed: Lists,
}

impl PlanIndex {
    /// Lists each shape in the squares within `margin` of it. `corners` appends a shape's corners.
    pub fn new(count: usize, margin: f64, corners: impl Fn(usize, &mut Vec<DVec2>)) -> Self {
        let (mut shape, mut min, mut max) = (Vec::new(), DVec2::MAX, DVec2::MIN);
        let mut lengths = 0.0;
        for index in 0..count {
            shape.clear();
            corners(index, &mut shape);
            let low = shape.iter().copied().fold(DVec2::MAX, DVec2::min);
            let high = shape.iter().copied().fold(DVec2::MIN, DVec2::max);
            (min, max, lengths) =
                (min.min(low), max.max(high), lengths + (high - low).max_element());
        }
        if count == 0 {
            return Self {
                side: 1.0,
                squares: IVec2::ONE,
                listed: Lists::new(1, &[]),
                ..Self::default()
            };
        }
        // About two squares to a shape, but few enough that long slivers cross some eight each.
        let (origin, size, count_of) = (min - margin, max - min + 2.0 * margin, count as f64);
        let side = (size.x * size.y / (2.0 * count_of)).sqrt();
        let side = side.max(size.max_element() / (2.0 * count_of)).max(lengths / (8.0 * count_of));
        let squares = (size / side).as_ivec2() + 1;
        let mut index = Self { origin, side, squares, ..Self::default() };
        let mut touching = Vec::with_capacity(6 * count);
        for number in 0..count {
            shape.clear();
            corners(number, &mut shape);
            index.each_square(&shape, margin, |square| {
                touching.push([square as u32, number as u32])
            });
        }
        index.listed = Lists::new((squares.x * squares.y) as usize, &touching);
        index
    }

    /// The square that holds a place, or the nearest.
    #[inline]
    pub fn square_at(&self, at: DVec2) -> IVec2 {
        ((at - self.origin) / self.side).as_ivec2().clamp(IVec2::ZERO, self.squares - 1)
    }

    #[inline]
    pub fn in_square(&self, square: IVec2) -> &[u32] {
        self.listed.get((square.y * self.squares.x + square.x) as usize)
    }

    /// The shapes that may hold a place, in order.
    #[inline]
    pub fn at(&self, at: DVec2) -> &[u32] {
        self.in_square(self.square_at(at))
    }

    /// Visits the shapes that may touch a segment, some of them several times.
    #[inline]
    pub fn along(&self, from: DVec2, to: DVec2, mut visit: impl FnMut(u32)) {
        self.each_square(&[from, to], 0.0, |square| {
            self.listed.get(square).iter().copied().for_each(&mut visit)
        });
    }

    #[inline]
    fn each_square(&self, shape: &[DVec2], margin: f64, mut visit: impl FnMut(usize)) {
        let rows = shape
            .iter()
            .fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at.y), high.max(at.y)]);
        let [first, last] =
            [rows[0] - margin, rows[1] + margin].map(|z| self.square_at(DVec2::new(0.0, z)).y);
        for row in first..=last {
            let near = self.origin.y + f64::from(row) * self.side - margin;
            let far = near + self.side + 2.0 * margin;
            let (mut low, mut high) = (f64::MAX, f64::MIN);
            for (&p, &q) in shape.iter().zip(shape.iter().cycle().skip(1)) {
                if p.y.max(q.y) >= near && p.y.min(q.y) <= far {
                    for end in [p, q] {
                        let z = end.y.clamp(near, far);
                        let x = if z == end.y {
                            end.x
                        } else {
                            p.x + (q.x - p.x) * (z - p.y) / (q.y - p.y)
                        };
                        (low, high) = (low.min(x), high.max(x));
                    }
                }
            }
            if low <= high {
                let [from, to] =
                    [low - margin, high + margin].map(|x| self.square_at(DVec2::new(x, 0.0)).x);
                (from..=to).for_each(|column| visit((row * self.squares.x + column) as usize));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.listed.bytes()
    }
}
