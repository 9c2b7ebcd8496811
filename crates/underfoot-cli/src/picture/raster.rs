//! Triangles to pixels.

/// Calls `visit` with the index and depth of each pixel whose centre is inside the triangle. A
/// corner is a column, a row and a depth. Of two triangles that share an edge, one gets each pixel.
pub fn fill(size: [usize; 2], mut corners: [[f64; 3]; 3], mut visit: impl FnMut(usize, f32)) {
    corners.sort_by(|a, b| a[1].total_cmp(&b[1]));
    let [top, middle, bottom] = corners;
    let pixel = |at: f64, axis: usize| ((at - 0.5).ceil() as usize).min(size[axis]);
    for row in pixel(top[1], 1)..pixel(bottom[1], 1) {
        let y = row as f64 + 0.5;
        let crossing = |from: [f64; 3], to: [f64; 3]| {
            let share = (y - from[1]) / (to[1] - from[1]);
            [0, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]))
        };
        let short = if y < middle[1] { crossing(top, middle) } else { crossing(middle, bottom) };
        let long = crossing(top, bottom);
        let (left, right) = if short[0] < long[0] { (short, long) } else { (long, short) };
        let slope = (right[1] - left[1]) / (right[0] - left[0]);
        for column in pixel(left[0], 0)..pixel(right[0], 0) {
            let depth = left[1] + (column as f64 + 0.5 - left[0]) * slope;
            visit(row * size[0] + column, depth as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_triangles_cover_each_pixel_once_even_past_the_edge() {
        let square = [[-3.5, -3.5, 0.0], [20.5, -3.5, 24.0], [20.5, 20.5, 24.0], [-3.5, 20.5, 0.0]];
        let mut visits = [0; 64];
        for triangle in [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|n| square[n])) {
            fill([8, 8], triangle, |pixel, depth| {
                visits[pixel] += 1;
                assert!((depth - (pixel % 8 + 4) as f32).abs() < 1e-4);
            });
        }
        assert_eq!(visits, [1; 64]);
    }
}
