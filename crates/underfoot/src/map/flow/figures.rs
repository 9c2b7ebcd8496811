//! Styles that draw lines, circles and polygons.

use super::{Brush, Style};

impl<T: Clone + Send + Sync + 'static> Style<T> {
    /// Bresenham's line, with both ends. It is cut to the grid, not to the box.
    pub fn line(from: [i32; 2], to: [i32; 2], value: T) -> Self {
        Self::custom(move |brush| line(brush, from, to, &value))
    }

    /// The outline of a circle, whose radius is in cells. It is cut to the grid, not to the box.
    pub fn circle(center: [i32; 2], radius: i32, value: T) -> Self {
        Self::custom(move |brush| {
            circle(brush, center, radius, |brush, [left, right], y| {
                brush.plot([left, y], value.clone());
                brush.plot([right, y], value.clone());
            });
        })
    }

    /// A [circle](Self::circle) and all that is in it.
    pub fn filled_circle(center: [i32; 2], radius: i32, value: T) -> Self {
        Self::custom(move |brush| {
            circle(brush, center, radius, |brush, [left, right], y| {
                let grid = brush.painted.grid.bounds();
                brush.cover_within(grid, [left, y], [right - left + 1, 1], |_| value.clone());
            });
        })
    }

    /// A closed chain of [lines](Self::line).
    pub fn polygon(corners: impl IntoIterator<Item = [i32; 2]>, value: T) -> Self {
        let edges = edges(corners);
        Self::custom(move |brush| {
            edges.iter().for_each(|&[from, to]| line(brush, from, to, &value))
        })
    }

    /// The inside of a polygon, by the even-odd rule. Its bottom row stays empty, so that polygons
    /// which share an edge there do not overlap.
    pub fn filled_polygon(corners: impl IntoIterator<Item = [i32; 2]>, value: T) -> Self {
        let edges = edges(corners);
        Self::custom(move |brush| {
            let mut crossings = Vec::new();
            for y in brush.whole().rows() {
                if !brush.afford(edges.len() as u64) {
                    return;
                }
                crossings.clear();
                crossings.extend(edges.iter().filter_map(|&edge| crossing(edge, y)));
                crossings.sort_unstable();
                for pair in crossings.chunks_exact(2) {
                    let (start, size) = ([pair[0], y.into()], [pair[1] - pair[0] + 1, 1]);
                    brush.cover_within(brush.frame, start, size, |_| value.clone());
                }
            }
        })
    }
}

fn edges(corners: impl IntoIterator<Item = [i32; 2]>) -> Vec<[[i32; 2]; 2]> {
    let corners: Vec<_> = corners.into_iter().collect();
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
}

/// The x at which an edge crosses a row, toward zero.
fn crossing([from, to]: [[i32; 2]; 2], y: i32) -> Option<i64> {
    let ([x0, y0], [x1, y1]) = (from.map(i128::from), to.map(i128::from));
    let y = i128::from(y);
    (y0.min(y1)..y0.max(y1))
        .contains(&y)
        .then(|| ((x0 * (y1 - y0) + (y - y0) * (x1 - x0)) / (y1 - y0)) as i64)
}

fn line<T: Clone>(brush: &mut Brush<'_, T>, from: [i32; 2], to: [i32; 2], value: &T) {
    let (mut at, to) = (from.map(i64::from), to.map(i64::from));
    let [run, rise] = [to[0] - at[0], to[1] - at[1]];
    let (dx, dy) = (run.abs(), -rise.abs());
    let mut error = dx + dy;
    if !brush.afford(dx.max(-dy) as u64) {
        return;
    }
    loop {
        brush.plot(at, value.clone());
        if at == to {
            return;
        }
        let twice = 2 * error;
        if twice >= dy {
            at[0] += run.signum();
            error += dy;
        }
        if twice <= dx {
            at[1] += rise.signum();
            error += dx;
        }
    }
}

/// Gives `row` the two cells that mirror each other in a row, for each of the midpoint circle's.
fn circle<T: Clone>(
    brush: &mut Brush<'_, T>,
    center: [i32; 2],
    radius: i32,
    row: impl Fn(&mut Brush<'_, T>, [i64; 2], i64),
) {
    let [center_x, center_y] = center.map(i64::from);
    let (mut x, mut y, mut error) = (i64::from(radius), 0, 1 - i64::from(radius));
    if !brush.afford(x.max(0) as u64 * 4) {
        return;
    }
    while x >= y {
        for (half, down) in [(x, y), (x, -y), (y, x), (y, -x)] {
            row(brush, [center_x - half, center_x + half], center_y + down);
        }
        y += 1;
        if error < 0 {
            error += 2 * y + 1;
        } else {
            x -= 1;
            error += 2 * (y - x) + 1;
        }
    }
}
