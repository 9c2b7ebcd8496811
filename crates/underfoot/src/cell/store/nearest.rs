//! The nearest open cell.

use super::CellGrid;
use crate::geom::Cell;

/// The values from `low` to `high`, in two runs that each lead away from `centre`.
fn outward(centre: i32, low: i32, high: i32) -> [impl Iterator<Item = i32>; 2] {
    let start = centre.clamp(low, high);
    let run = |first: i32, step: i32, count: i32| (0..count).map(move |n| first + n * step);
    [run(start, 1, high - start + 1), run(start - 1, -1, start - low)]
}

impl CellGrid {
    /// The walkable cell nearest to `cell`, which may be outside the grid, if one is at most
    /// `radius` cells from it.
    ///
    /// Distance is a straight line between centres, in cells, and takes no notice of what is
    /// between. On hexes it is the number of steps, and then the straight line. Of equally near
    /// cells it gives the least, as [`Cell`]s sort.
    pub fn nearest_walkable(&self, cell: impl Into<Cell>, radius: u32) -> Option<Cell> {
        self.nearest_between(cell.into(), radius, self.min(), self.max())
    }

    /// [`Self::nearest_walkable`] among the cells of the same y.
    pub fn nearest_walkable_in_layer(&self, cell: impl Into<Cell>, radius: u32) -> Option<Cell> {
        let from = cell.into();
        let [min, max] = [self.min(), self.max()].map(|corner| Cell { y: from.y, ..corner });
        self.in_bounds(min).then(|| self.nearest_between(from, radius, min, max))?
    }

    fn nearest_between(&self, from: Cell, radius: u32, min: Cell, max: Cell) -> Option<Cell> {
        let square = |a: i32, b: i32| (i128::from(a) - i128::from(b)).pow(2);
        let mut limit = i128::from(radius).pow(2);
        let mut best: Option<([i128; 2], Cell)> = None;
        for ys in outward(from.y, min.y, max.y) {
            for y in ys {
                if square(y, from.y) > limit {
                    break;
                }
                for zs in outward(from.z, min.z, max.z) {
                    for z in zs {
                        let left = limit - square(y, from.y);
                        if square(z, from.z) > left {
                            break;
                        }
                        for found in self.nearest_in_row(from, y, z, left.isqrt() as i64) {
                            let candidate = (self.squared_distances(from, found), found);
                            if candidate.0[0] <= limit && best.is_none_or(|best| candidate < best) {
                                (limit, best) = (candidate.0[0], Some(candidate));
                            }
                        }
                    }
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// The first open cell each way from where a row passes closest to `from`.
    fn nearest_in_row(&self, from: Cell, y: i32, z: i32, reach: i64) -> impl Iterator<Item = Cell> {
        let slant = self.hex_style.map_or(0, |_| (i64::from(from.z) - i64::from(z)) >> 1);
        let middle = i64::from(from.x) + slant;
        let (min, max) = (i64::from(self.min().x), i64::from(self.max().x));
        let open = move |x: i64| Some(!self.row_bits(x as i32, y, z)).filter(|&open| open != 0);
        let before = ((middle - reach).max(min)..=middle.min(max))
            .rev()
            .step_by(64)
            .find_map(|x| Some(x - i64::from(open(x - 63)?.leading_zeros())));
        let after = ((middle + 1).max(min)..=(middle + reach + 1).min(max))
            .step_by(64)
            .find_map(|x| Some(x + i64::from(open(x)?.trailing_zeros())));
        before.into_iter().chain(after).map(move |x| Cell::new(x as i32, y, z))
    }

    fn squared_distances(&self, from: Cell, to: Cell) -> [i128; 2] {
        let [x, y, z] =
            [0, 1, 2].map(|n| i128::from(to.to_array()[n]) - i128::from(from.to_array()[n]));
        match self.hex_style {
            Some(_) => {
                [x.abs().max(z.abs()).max((x + z).abs()).pow(2) + y * y, x * x + x * z + z * z]
            }
            None => [x * x + y * y + z * z, 0],
        }
    }
}
