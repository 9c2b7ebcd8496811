//! A warm index allocates nothing, and a large one is small.

use allocation_counter::measure;
use fastrand::Rng;
use underfoot::nearby::{Cone, Interest, Nearby};
use underfoot::{Aabb, Layers, Ray, Result};

use crate::scenes::{offset, some_box};

const ALL: Layers = Layers::ALL;

#[test]
fn a_warm_index_allocates_nothing() {
    for kind in [0, 1, 2, 4] {
        let (mut rng, mut index) = (Rng::with_seed(kind), Nearby::with_bin_size(2.0).unwrap());
        let mut boxes: Vec<_> = (0..1500).map(|_| some_box(kind, &mut rng)).collect();
        let (mut ids, mut interest) = (Vec::new(), Interest::new());
        index.insert_all(&boxes, &[ALL], &mut ids).unwrap();
        let (mut found, mut ranked, mut pairs) = (vec![], vec![], Vec::with_capacity(1 << 20));
        let mut tick = |reach: f32| -> Result<()> {
            // Enough change for many rebuilds.
            for _ in 0..300 {
                let (moved, reborn) = (rng.usize(..ids.len()), rng.usize(..ids.len()));
                boxes[moved] = some_box(kind, &mut rng);
                index.update(ids[moved], boxes[moved])?;
                index.remove(ids[reborn])?;
                ids[reborn] = index.insert(boxes[reborn], ALL)?;
            }
            for bounds in &mut boxes {
                let step = offset(&mut rng, bounds.size().x.min(1.0) * 0.1);
                *bounds = Aabb::new(bounds.min + step, bounds.max + step);
            }
            index.update_all(&ids, &boxes)?;
            let at = boxes[0].min;
            index.within(at, reach, ALL, &mut found)?;
            index.around(at, ALL, &mut found)?;
            index.in_cone(Cone::new(at, [1., 0., 0.], 40.0, reach), ALL, &mut found)?;
            index.nearest(at, reach as usize, f32::INFINITY, ALL, &mut ranked)?;
            index.along_ray(Ray::new(at, [1., 0., 0.]), ALL, &mut ranked)?;
            index.pairs(ALL, &mut pairs)?;
            interest.update_within(&index, at, reach, reach, ALL)?;
            interest.update(&[]);
            Ok(())
        };
        let mut allocations = |reach| measure(|| (0..60).for_each(|_| tick(reach).unwrap()));
        assert!(allocations(f32::INFINITY).count_total > 0, "the counter counts nothing");
        assert_eq!(allocations(8.0).count_total, 0, "kind {kind}");
    }
}

#[test]
fn a_box_takes_under_a_hundred_bytes() {
    const COUNT: u64 = 50_000;
    for kind in [0, 2, 3, 4] {
        let (mut rng, mut index) = (Rng::with_seed(kind), Nearby::new());
        let used =
            measure(|| (0..COUNT).for_each(|_| _ = index.insert(some_box(kind, &mut rng), ALL)));
        assert_eq!(index.len() as u64, COUNT);
        assert!(used.bytes_current < 100 * COUNT as i64, "kind {kind}: {used:?}");
    }
}
