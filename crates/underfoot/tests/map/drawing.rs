use underfoot::cell::HexOffset;
use underfoot::map::{DrawList, Map, MapCell, Piece, Rect, Span, Stamp, Tiling};
use underfoot::{Aabb, Transform, Vec3};

use crate::seeds::for_seeds;
use crate::{any_map, block};

/// Where a matrix puts a point of its model.
fn placed(matrix: &[f32; 16], point: [f32; 3]) -> Vec3 {
    let columns = std::array::from_fn(|n| std::array::from_fn(|row| matrix[4 * n + row].into()));
    Transform::from_columns(columns).apply(point)
}

#[test]
fn a_model_is_fitted_to_its_rectangle_with_lift_and_height_in_one_unit() {
    let slab = Piece::new("slab")
        .with_span(Span::Rect(3, 2))
        .with_height(0.25)
        .with_model_size([2., 4., 8.]);
    for (piece, right_back_top) in [
        (slab.clone(), [18.0, 3.5, 6.0]),
        (slab.clone().with_mirror(true), [12.0, 3.5, 6.0]),
        (slab.with_turn(90.0), [18.0, 3.5, 2.0]),
    ] {
        let map = Map::builder(5, 5).tiling(Tiling::squares(2.0).at([10.0, 1.0, 0.0]));
        let map = map.layer("ground", block(0, 0, Piece::new("earth")));
        let map = map.layer("slabs", Stamp::cell(piece).at(1, 1)).build().unwrap();
        let matrix = map.top([3, 2]).unwrap().transform();
        assert_eq!(placed(&matrix, [0.0; 3]), [15.0, 3.0, 4.0].into());
        assert_eq!(placed(&matrix, [1.0, 4.0, 4.0]), right_back_top.into());
    }
}

#[test]
fn what_is_drawn_is_where_the_solid_is() {
    for_seeds(20, 50, |_, rng| {
        let map = any_map(rng, [9, 9]);
        let instances = map.layers().iter().flat_map(|layer| layer.instances());
        let checked = instances.filter(|it| it.value().height() > 0.0).map(|instance| {
            let [min, max] =
                [[-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]].map(|at| placed(&instance.transform(), at));
            for Aabb { min: low, max: high } in
                [instance.bounds(), instance.prop().unwrap().bounds().unwrap()]
            {
                assert!(low.distance(min).max(high.distance(max)) < 1e-4, "{instance:?}");
            }
        });
        checked.count()
    });
}

#[test]
fn a_window_has_every_cell_that_shows_in_it() {
    for_seeds(100, 20, |_, rng| {
        let map = Map::<Piece>::builder(30, 30).tiling(crate::any_tiling(rng)).build().unwrap();
        let min =
            map.tiling().cell_center([rng.i32(-3..20), rng.i32(-3..20)]).map(|at| at + rng.f32());
        let max = min.map(|at| at + 6.0 * map.tiling().size());
        let window = map.window(min, max);
        assert!(window.w <= 10 && window.h <= 10);
        let points = (0..100).map(|_| [0, 1].map(|n| min[n] + (max[n] - min[n]) * rng.f32()));
        let cells = points.chain([min, max]).map(|point| map.tiling().cell_at(point).unwrap());
        cells
            .filter(|&cell| map.rect().contains(cell))
            .map(|cell| assert!(window.contains(cell)))
            .count()
    });
    let map =
        Map::<Piece>::builder(4, 4).tiling(Tiling::hexes(HexOffset::OddRows, 0.5)).build().unwrap();
    assert_eq!(map.window([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]), map.rect());
    assert!(map.window([f32::NAN, 0.0], [1.0; 2]).is_empty());
}

#[test]
fn batches_hold_each_instance_once_and_a_warm_frame_allocates_nothing() {
    let map = any_map(&mut fastrand::Rng::with_seed(1), [40, 40]);
    let mut list = DrawList::default();
    let frame = |list: &mut DrawList, window| {
        list.clear();
        map.layers().iter().for_each(|layer| list.add(layer, window));
    };
    frame(&mut list, None);
    for window in [Some(Rect::new(7, 9, 11, 5)), Some(Rect::default()), None] {
        assert_eq!(allocation_counter::measure(|| frame(&mut list, window)).count_total, 0);
        let mut expected: Vec<(&str, Vec<_>, Vec<f32>)> = Vec::new();
        for instance in
            map.layers().iter().flat_map(|of| of.instances_in(window.unwrap_or(map.rect())))
        {
            let model = instance.value().model();
            if expected.iter().all(|batch| batch.0 != model) {
                expected.push((model, Vec::new(), Vec::new()));
            }
            let batch = expected.iter_mut().find(|batch| batch.0 == model).unwrap();
            batch.1.push(instance.id());
            batch.2.extend(instance.transform());
        }
        let drawn =
            list.batches().map(|it| (it.model(), it.instances().to_vec(), it.floats().to_vec()));
        assert_eq!(drawn.collect::<Vec<_>>(), expected);
    }
    list.clear();
    list.add_with(&map.layers()[1], None, |instance| [instance.rect().w as f32; 16]);
    let widths = list.batches().flat_map(|batch| batch.transforms()).map(|own| own[0] as i32);
    assert_eq!(widths.sum::<i32>(), map.layers()[1].instances().map(|it| it.rect().w).sum());
}
