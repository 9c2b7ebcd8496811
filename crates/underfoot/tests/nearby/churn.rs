//! Every query equals a scan while boxes come, move and go.

use fastrand::Rng;
use underfoot::nearby::{BoxId, Cone, Nearby, Neighbor};
use underfoot::{Aabb, Layers, Ray, Result, Vec3};

use crate::scan::{Scan, squared_distance, wide};
use crate::scenes::{KINDS, layers, offset, some_box};
use crate::seeds::for_seeds;

const BIN: f32 = 2.0;

fn drifted(bounds: Aabb, rng: &mut Rng) -> Aabb {
    let step = offset(rng, (bounds.size().x * 0.5).clamp(1e-37, 1e6));
    Aabb::new(bounds.min + step, bounds.max + step)
}

fn change(index: &mut Nearby, scan: &mut Scan, kind: u64, rng: &mut Rng) -> Result<()> {
    let (share, at_once) = ([0.02, 0.3, 0.9, 1.0][rng.usize(..4)], rng.bool());
    let mut ids: Vec<BoxId> = scan.0.keys().copied().filter(|_| rng.f32() < share).collect();
    rng.shuffle(&mut ids);
    match rng.u8(..12) {
        0..4 if scan.0.len() < 2000 => {
            let count = [3, 40, 400, 1500][rng.usize(..4)];
            let boxes: Vec<_> = (0..count).map(|_| some_box(kind, rng)).collect();
            let layers: Vec<_> = (0..count).map(|_| layers(rng)).collect();
            let items = boxes.iter().copied().zip(layers.iter().copied());
            if at_once {
                index.insert_all(&boxes, &layers, &mut ids)?;
            } else {
                ids = items.clone().map(|it| index.insert(it.0, it.1)).collect::<Result<_>>()?;
            }
            scan.0.extend(ids.into_iter().zip(items));
        }
        4 | 5 => {
            ids.iter().for_each(|id| _ = scan.0.remove(id));
            if at_once {
                index.remove_all(&ids)?;
            } else {
                ids.iter().try_for_each(|&id| index.remove(id))?;
            }
        }
        6 => {
            for id in ids {
                scan.0.entry(id).and_modify(|it| it.1 = layers(rng));
                index.set_layers(id, scan.0[&id].1)?;
            }
        }
        choice => {
            let mut place = |id: &BoxId| {
                let bounds = &mut scan.0.get_mut(id).unwrap().0;
                *bounds = if choice < 9 { some_box(kind, rng) } else { drifted(*bounds, rng) };
                *bounds
            };
            let boxes: Vec<_> = ids.iter().map(&mut place).collect();
            if at_once {
                index.update_all(&ids, &boxes)?;
            } else {
                ids.iter().zip(boxes).try_for_each(|(&id, bounds)| index.update(id, bounds))?;
            }
        }
    }
    Ok(())
}

fn plain(found: &[Neighbor]) -> Vec<(BoxId, f32)> {
    found.iter().map(|it| (it.id, it.distance)).collect()
}

/// Asks each query once, and says how many boxes they found.
fn compare(index: &Nearby, scan: &Scan, kind: u64, rng: &mut Rng) -> Result<usize> {
    let corner = |rng: &mut Rng| match scan.0.values().nth(rng.usize(..=scan.0.len() * 5 / 4)) {
        Some((bounds, _)) => [bounds.min, bounds.max][rng.usize(..2)],
        None => some_box(kind + rng.u64(..2), rng).min,
    };
    let (at, other, mask) = (corner(rng), corner(rng), layers(rng));
    let (mut ids, mut ranked, all) = (vec![], vec![], scan.nearest(at, f32::INFINITY, mask));

    // Reaching exactly to some box is where rounding would show.
    let radius =
        all.get(rng.usize(..60)).map_or([0.0, 3.0, f32::INFINITY][rng.usize(..3)], |it| it.1);
    index.within(at, radius, mask, &mut ids)?;
    let limit = f64::from(radius).powi(2);
    assert_eq!(ids, scan.passing(mask, |it| squared_distance(it, at) <= limit), "within");
    let mut found = ids.len();

    let area = Aabb::around([at, other]).unwrap();
    index.in_box(area, mask, &mut ids)?;
    assert_eq!(ids, scan.passing(mask, |it| it.touches(area)), "in_box");

    index.around(at, mask, &mut ids)?;
    let in_cube = |it: Aabb| {
        let (min, max, at, reach) = (wide(it.min), wide(it.max), wide(at), 1.5 * f64::from(BIN));
        (0..3).all(|axis| min[axis] <= at[axis] + reach && max[axis] >= at[axis] - reach)
    };
    assert_eq!(ids, scan.passing(mask, in_cube), "around");

    let count = [0, 1, 8, 70, usize::MAX][rng.usize(..5)];
    let within = if rng.bool() { radius } else { f32::INFINITY };
    index.nearest(at, count, within, mask, &mut ranked)?;
    let mut expected = scan.nearest(at, within, mask);
    expected.truncate(count);
    assert_eq!(plain(&ranked), expected, "nearest");

    let toward = other * 0.5 - at * 0.5;
    let facing =
        if toward == Vec3::ZERO || rng.u8(..4) == 0 { Vec3::new(-1., 0., 0.) } else { toward };
    let ray = Ray::new(at, facing).up_to(within);
    index.along_ray(ray, mask, &mut ranked)?;
    assert_eq!(plain(&ranked), scan.along(ray, mask), "along_ray");
    found += ranked.len();

    // The test of one box is held to account elsewhere.
    let angle = [0.0, 20.0, 45.0, 90.0, 150.0][rng.usize(..5)];
    index.in_cone(Cone::new(at, facing, angle, radius), mask, &mut ids)?;
    let mut alone = Nearby::new();
    let id = alone.insert(area, Layers::ALL)?;
    let alone = std::cell::RefCell::new((alone, Vec::new()));
    let in_cone = |bounds: Aabb| {
        let (alone, found) = &mut *alone.borrow_mut();
        squared_distance(bounds, at) <= limit && {
            alone.update(id, bounds).unwrap();
            alone.in_cone(Cone::new(at, facing, angle, radius), Layers::ALL, found).unwrap();
            !found.is_empty()
        }
    };
    assert_eq!(ids, scan.passing(mask, in_cone), "in_cone");
    Ok(found)
}

#[test]
fn every_query_equals_a_scan_under_churn() {
    for_seeds(3 * KINDS, 1000, |seed, rng| {
        let (mut index, mut scan) = (Nearby::with_bin_size(BIN).unwrap(), Scan::default());
        let (mut kind, mut found, mut pairs) = (seed, 0, Vec::new());
        for round in 0..40 {
            // Two runs in three change their nature as they go.
            if !(seed / KINDS).is_multiple_of(3) && rng.u8(..6) == 0 {
                kind = rng.u64(..KINDS);
            }
            change(&mut index, &mut scan, kind, rng).unwrap();
            assert!(index.len() == scan.0.len() && index.ids().eq(scan.0.keys().copied()));
            found += (0..5).map(|_| compare(&index, &scan, kind, rng).unwrap()).sum::<usize>();
            if round % 8 == 7 {
                let mask = layers(rng);
                index.pairs(mask, &mut pairs).unwrap();
                assert!(pairs == scan.pairs(mask), "pairs");
            }
        }
        found
    });
}

#[test]
fn threads_that_ask_at_once_all_get_the_truth() {
    let (mut index, mut scan) = (Nearby::with_bin_size(BIN).unwrap(), Scan::default());
    let mut rng = Rng::with_seed(5);
    while index.len() < 1500 {
        change(&mut index, &mut scan, 2, &mut rng).unwrap();
    }
    std::thread::scope(|scope| {
        for mut rng in [(); 4].map(|()| rng.fork()) {
            let (index, scan) = (&index, &scan);
            scope.spawn(move || {
                (0..50).for_each(|_| _ = compare(index, scan, 2, &mut rng).unwrap())
            });
        }
    });
}
