//! Moving boxes.

use glam::DVec3;
use underfoot::voxel::{BlockType, Face, GridOptions};
use underfoot::{Aabb, Vec3};

use crate::model::{Model, stone_grid};

/// When the box first overlaps any solid block by more than `depth`, counted in cells.
fn first_overlap(model: &Model, min: DVec3, max: DVec3, motion: DVec3, depth: f64) -> f64 {
    let stops = |block| model.grid.block_type(block).unwrap().traits().stops_bodies();
    let times = model.map.iter().filter(|&(_, &block)| stops(block)).filter_map(|(at, &block)| {
        let low = DVec3::from(at.map(f64::from));
        let high = low + DVec3::new(1.0, model.height(block), 1.0);
        let (a, b) = ((low + depth - max) / motion, (high - depth - min) / motion);
        let (start, end) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (start < end).then_some(start)
    });
    times.fold(f64::INFINITY, f64::min)
}

#[test]
fn a_sweep_stops_at_the_first_block() {
    let mut stopped = 0;
    for seed in 0..30 {
        let mut model = Model::after_edits(seed, 5);
        for _ in 0..100 {
            let focus = DVec3::from(model.focus.map(f64::from));
            let mut random = || DVec3::from([(); 3].map(|()| model.rng.f64()));
            let min = focus + random() * 60.0 - 30.0;
            let max = min + random() * 3.0 + 0.1;
            let mut motion = (focus - min + random() * 20.0 - 10.0) * random().x * 3.0;
            motion[model.rng.usize(..3)] *= f64::from(model.rng.u8(0..2));
            let moving = Aabb::new(model.world(min.into()), model.world(max.into()));
            let world_motion = motion.as_vec3() * model.grid.block_size();
            let hit = model.grid.sweep_box(moving, world_motion.to_array()).unwrap();

            let [min, max] = [moving.min, moving.max].map(|at| model.local(at.to_array()).into());
            let [near, deep] =
                [-1.0 / 256.0, 1.0 / 256.0].map(|d| first_overlap(&model, min, max, motion, d));
            let context = format!("seed {seed}, {moving:?}, {motion}, {hit:?}, {near} to {deep}");
            assert_eq!(hit.is_some(), deep <= 1.0, "{context}");
            if let Some(hit) = hit {
                assert!((near - 1e-5..=deep + 1e-5).contains(&hit.fraction().into()), "{context}");
                assert_eq!(hit.block(), model.get(hit.cell().to_array()), "{context}");
                assert_eq!(hit.face().is_none(), deep == 0.0, "{context}");
                stopped += usize::from(deep > 0.0);
            }
        }
    }
    assert!(stopped > 300, "only {stopped} were stopped");
}

#[test]
fn a_character_lands_slides_and_stops_far_from_the_origin() {
    for place in [0.0, 30_000.0] {
        let options = GridOptions::unbounded().with_block_size(0.3).with_origin([place; 3]);
        let (mut grid, stone) = stone_grid(options);
        let slab = grid.add_block(BlockType::new("slab").with_height(0.5)).unwrap();
        let water = grid.add_block(BlockType::new("water").with_liquid(true)).unwrap();
        grid.fill_box([0, 0, 0], [99, 0, 99], slab).unwrap();
        grid.fill_box([0, 1, 0], [99, 3, 99], water).unwrap();
        grid.fill_box([50, 0, 0], [50, 9, 99], stone).unwrap();
        let mut feet = Vec3::new(3.0, 5.0, 3.0) + grid.origin();
        let mut slide = |motion: [f32; 3]| {
            let body = Aabb::new(feet, feet + Vec3::new(0.6, 1.8, 0.6));
            let hit = grid.sweep_box(body, motion).unwrap();
            feet = feet + Vec3::from(motion) * hit.map_or(1.0, |hit| hit.fraction());
            hit.map(|hit| hit.face().unwrap())
        };
        assert_eq!(slide([0.0, -9.0, 0.0]), Some(Face::PosY));
        assert_eq!(slide([0.0, -1.0, 0.0]), Some(Face::PosY));
        assert_eq!(slide([20.0, 0.0, 0.0]), Some(Face::NegX));
        assert_eq!(slide([0.0, 0.0, 10.0]), None);
        assert!((feet - grid.origin()).distance(Vec3::new(14.4, 0.15, 13.0)) < 0.005, "{feet}");
    }
}

#[test]
fn a_point_does_not_fall_through_a_seam() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.fill_box([-2, 0, -2], [1, 0, 1], stone).unwrap();
    let point = Aabb::new([0.0, 3.0, 0.0], [0.0, 3.0, 0.0]);
    let hit = grid.sweep_box(point, [0.0, -4.0, 0.0]).unwrap().unwrap();
    assert_eq!((hit.fraction(), hit.face()), (0.5, Some(Face::PosY)));
}
