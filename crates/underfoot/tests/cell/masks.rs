//! Pictures laid over grids.

use underfoot::cell::{CellGrid, Mask};

fn blocked(grid: &CellGrid) -> Vec<[i32; 2]> {
    let (min, max) = (grid.min(), grid.max());
    let columns = (min.z..=max.z).flat_map(|z| (min.x..=max.x).map(move |x| [x, z]));
    columns.filter(|&[x, z]| !grid.is_walkable([x, min.y, z])).collect()
}

#[test]
fn axis_2a_a_pixel_covers_its_cells_and_flips_with_the_mask() {
    let greys = [255, 255, 255, 127, 128, 255, 255, 255];
    let mask = Mask::from_colors(4, 2, greys.map(|grey| [grey; 3]), 128).unwrap();
    let mut grid = CellGrid::new([8, 1, 4]).unwrap();
    for (mask, x, z) in [(mask.clone(), 6, 0), (mask.clone().flip_z(), 6, 2), (mask.flip_x(), 0, 0)]
    {
        grid.fill_from_mask(&mask);
        assert_eq!(blocked(&grid), [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]]);
    }
}

#[test]
fn a_pixel_blocks_only_if_all_three_colours_are_dark() {
    let pixels = [[0, 0, 255, 255], [9, 9, 9, 0], [10, 0, 0, 255], [0, 10, 0, 0], [0, 0, 0, 255]];
    let mut grid = CellGrid::new([5, 1, 1]).unwrap();
    grid.fill_from_mask(&Mask::from_rgba(5, 1, pixels.as_flattened(), 10).unwrap());
    assert_eq!(blocked(&grid), [[1, 0], [4, 0]]);
}

#[test]
fn any_picture_fits_any_grid() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [width, height, x_cells, z_cells] = [(); 4].map(|()| rng.i32(1..150));
        let pixels: Vec<bool> = (0..width * height).map(|_| rng.bool()).collect();
        let mask = Mask::new(width as u32, height as u32, pixels.iter().copied()).unwrap();
        let flips = [rng.bool(), rng.bool()];
        let mask = if flips[0] { mask.flip_x() } else { mask };
        let mask = if flips[1] { mask.flip_z() } else { mask };

        let mut grid = CellGrid::between([-7, -1, 3], [x_cells - 8, 1, z_cells + 2]).unwrap();
        grid.fill_cost([-7, 3], [200, 200], 2.0).unwrap();
        grid.fill_from_mask(&mask);
        grid.cost_from_mask(&mask, 5.0).unwrap();
        let pixel = |cell: i32, cells: i32, pixels: i32, flip: bool| {
            let share = (f64::from(cell) + 0.5) / f64::from(cells);
            ((if flip { 1.0 - share } else { share }) * f64::from(pixels) + 1e-9) as i32
        };
        for (x, z) in (0..x_cells).flat_map(|x| (0..z_cells).map(move |z| (x, z))) {
            let row = pixel(z, z_cells, height, flips[1]);
            let blocks = pixels[(row * width + pixel(x, x_cells, width, flips[0])) as usize];
            assert!((-1..=1).all(|y| grid.is_walkable([x - 7, y, z + 3]) != blocks), "seed {seed}");
            assert_eq!(grid.cost(x - 7, z + 3), if blocks { 2.0 } else { 5.0 }, "seed {seed}");
        }
    }
}

#[test]
fn bad_pictures_and_costs_are_refused() {
    assert!(Mask::new(0, 3, []).is_err());
    assert!(Mask::new(2, 2, [true; 3]).unwrap_err().to_string().contains("3 were given"));
    assert!(Mask::new(2, 2, std::iter::repeat(true)).is_err());
    assert!(Mask::from_rgba(1, 1, &[0; 5], 128).is_err());
    let mut grid = CellGrid::new([2, 1, 2]).unwrap();
    assert!(grid.cost_from_mask(&Mask::new(1, 1, [false]).unwrap(), f32::NAN).is_err());
    assert!(!grid.has_costs());
}
