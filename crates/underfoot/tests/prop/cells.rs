use std::collections::BTreeSet;

use underfoot::prop::{Fill, Mesh, Occupancy, Prop};
use underfoot::voxel::{Block, BlockType, GridOptions, VoxelGrid};
use underfoot::{Aabb, Cell, Transform};

use crate::oracle::*;

fn all_cells(size: Cell) -> impl Iterator<Item = Cell> {
    let cell = move |i: i32| Cell::new(i % size.x, i / size.x % size.y, i / size.x / size.y);
    (0..size.x * size.y * size.z).map(cell)
}

#[test]
fn a_surface_fills_exactly_the_cells_that_it_touches() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let prop = random_soup(&mut rng);
        let (grid, doubt, prop) = if seed % 2 == 0 {
            let area = Aabb::new([-5.0; 3], [5.0, 4.0, 6.0]);
            (Occupancy::within(area, &prop, [10, 9, 11], Fill::Surface), 0.0, prop)
        } else {
            let prop = prop.with_transform(random_placing(&mut rng));
            (Occupancy::new(&prop, [(); 3].map(|()| rng.i32(1..14)), Fill::Surface), 1e-5, prop)
        };
        let (grid, triangles) = (grid.unwrap(), triangles(&prop));
        for cell in all_cells(grid.size()) {
            let area = grid.cell_bounds(cell).unwrap();
            assert!(agrees(grid.is_filled(cell), &triangles, area, doubt), "seed {seed}: {cell}");
            // A prop that is a single point has cells finer than an `f32`.
            if wide(area.size()).min_element() > doubt {
                assert_eq!(grid.cell_at((area.min + area.max) * 0.5), Some(cell), "seed {seed}");
            }
        }
        let filled: BTreeSet<Cell> =
            all_cells(grid.size()).filter(|&c| grid.is_filled(c)).collect();
        assert_eq!(grid.filled().collect::<BTreeSet<_>>(), filled, "seed {seed}");
        assert_eq!(grid.filled_count(), filled.len() as u64, "seed {seed}");
    }
}

/// The cube from -1 to 1, with a hollow half as wide.
fn hollow_cube() -> Mesh {
    let [outer, inner] = [1.0, 0.5].map(|r| Mesh::cuboid(Aabb::new([-r; 3], [r; 3])).unwrap());
    let inward = inner.triangles().iter().map(|&[a, b, c]| [a + 8, c + 8, b + 8]);
    let triangles = outer.triangles().iter().copied().chain(inward).collect();
    Mesh::new([outer.vertices(), inner.vertices()].concat(), triangles).unwrap()
}

#[test]
fn a_solid_adds_the_cells_inside_and_leaves_a_hollow_free() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let prop = Prop::mesh(hollow_cube()).with_transform(random_placing(&mut rng));
        let to_local = glam::DMat4::from_cols_array_2d(&prop.transform().to_columns()).inverse();
        let (area, size) = (Aabb::new([-4.0; 3], [4.0; 3]), [(); 3].map(|()| rng.i32(1..30)));
        let [surface, solid, centres] = [Fill::Surface, Fill::Solid, Fill::Centers]
            .map(|fill| Occupancy::within(area, &prop, size, fill).unwrap());
        for cell in all_cells(size.into()) {
            let Aabb { min, max } = solid.cell_bounds(cell).unwrap();
            let centre = to_local.transform_point3((wide(min) + wide(max)) / 2.0);
            let depth = 0.25 - (centre.abs().max_element() - 0.75).abs();
            let inside = centres.is_filled(cell);
            assert!(inside == (depth > 0.0) || depth.abs() < 1e-5, "seed {seed}: {cell}");
            assert_eq!(solid.is_filled(cell), inside || surface.is_filled(cell), "seed {seed}");
        }
    }
}

#[test]
fn blocks_land_where_the_cells_are_and_spare_the_rest() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let prop = Prop::mesh(hollow_cube()).with_transform(random_placing(&mut rng));
        let fill = [Fill::Surface, Fill::Solid, Fill::Centers][rng.usize(..3)];
        let (options, first) = match seed % 2 {
            0 => (GridOptions::dense([21; 3]).with_origin([-5.0; 3]), 0),
            _ => (GridOptions::unbounded(), -10),
        };
        let mut grid = VoxelGrid::new(options.with_block_size(0.5)).unwrap();
        let [old, new] = ["old", "new"].map(|name| grid.add_block(BlockType::new(name)).unwrap());
        grid.fill_box([first; 3], [first + 20; 3], old).unwrap();
        let block = if rng.bool() { new } else { Block::EMPTY };
        grid.fill_prop(&prop, fill, block).unwrap();

        let cells =
            Occupancy::within(Aabb::new([-5.0; 3], [5.5; 3]), &prop, [21; 3], fill).unwrap();
        for cell in all_cells(cells.size()) {
            let expected = if cells.is_filled(cell) { block } else { old };
            assert_eq!(
                grid.get(cell.to_array().map(|i| i + first)),
                expected,
                "seed {seed}: {cell}"
            );
        }
    }
}

#[test]
fn a_box_on_the_lattice_is_its_own_cells_or_all_that_it_touches() {
    for shift in [0.0, -1e5] {
        let cube = Prop::cuboid(Aabb::new([0.0; 3], [6.0; 3]));
        let cube = cube.with_transform(Transform::translation([shift; 3]));
        let counts = [Fill::Centers, Fill::Solid, Fill::Surface].map(|fill| {
            let mut grid = VoxelGrid::unbounded(1.0).unwrap();
            let stone = grid.add_block(BlockType::new("stone")).unwrap();
            grid.fill_prop(&cube, fill, stone).unwrap();
            grid.solid_count()
        });
        assert_eq!(counts, [6 * 6 * 6, 8 * 8 * 8, 8 * 8 * 8 - 4 * 4 * 4]);
    }
}

#[test]
fn a_flat_prop_gets_cells_with_thickness() {
    let rug = Prop::cuboid(Aabb::new([0.0, 2.0, 0.0], [8.0, 2.0, 4.0]));
    let grid = Occupancy::new(&rug, [4, 3, 4], Fill::Solid).unwrap();
    assert_eq!(grid.bounds(), Aabb::new([0.0, -1.0, 0.0], [8.0, 5.0, 4.0]));
    assert!(grid.filled_count() == 16 && grid.filled().all(|cell| cell.y == 1));
    assert_eq!(grid.cell_at([8.0, 5.0, 4.0]), Some(Cell::new(3, 2, 3)));
    assert_eq!((grid.cell_at([8.1, 0.0, 0.0]), grid.cell_at([f32::NAN; 3])), (None, None));
    assert!(!grid.is_filled([4, 1, 0]) && grid.cell_bounds([-1, 0, 0]).is_none());
}
