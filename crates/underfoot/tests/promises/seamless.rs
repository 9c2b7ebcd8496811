//! Seamless: tile size, load order and moving by whole cells change no yes or no, nor an exact length.

use underfoot::{Space, Vec3, Walk, World};

use crate::oracle::faces::Faces;
use crate::plan_length;
use crate::seeds::for_seeds_and;
use crate::worlds::{Level, one_of, points_on, stances};

/// Compares a level with the same after `rearrange`. With `settling`, lengths count even between
/// points that first move sideways.
fn compare(hard: &[u64], settling: bool, rearrange: impl Fn(&mut Level, &mut fastrand::Rng)) {
    for_seeds_and(50, hard, 10, |seed, rng| {
        let mut level = Level::any(seed, rng);
        let (world, body) = (level.build(), level.body(rng));
        rearrange(&mut level, rng);
        let other = level.build();
        let mut points = stances(&world, &body, rng, 20);
        points.extend(points_on(&Faces::of(&world), rng, 20));
        // On a grid that `f32` holds 30 km away.
        let coarse = |at: Vec3| Vec3::from(at.to_array().map(|it| (it * 64.0).round() / 64.0));
        let points: Vec<Vec3> = points.into_iter().map(coarse).collect();
        let rounding = 4.0 * level.shift().length() * f32::EPSILON;
        let mut checked = 0;
        for &[from, to] in points.as_chunks().0 {
            // Far away a query forgives a larger rounding, so points that near a border may differ.
            let is_clear = |at: Vec3| {
                let around = [[1., 0., 1.], [1., 0., -1.], [-1., 0., 1.], [-1., 0., -1.]];
                let walkable = |by| world.walkable(at + Vec3::from(by) * rounding, &body).unwrap();
                rounding == 0.0 || around.into_iter().all(walkable)
            };
            if !is_clear(from) || !is_clear(to) {
                continue;
            }
            let ask = |world: &World, shift: Vec3| {
                let (from, to) = (from + shift, to + shift);
                let path = world.path(from, to, &Walk::new(&body).exact()).unwrap();
                let answers = (
                    world.walkable(from, &body).unwrap(),
                    world.reachable(from, to, &body).unwrap(),
                    world.straight_walk(from, to, &body).unwrap(),
                    path.status(),
                );
                (answers, path)
            };
            let [(here, path), (there, twin)] =
                [ask(&world, Vec3::ZERO), ask(&other, level.shift())];
            assert_eq!(here, there, "{body:?} from {from} to {to}");
            if !(settling || (here.0 && world.walkable(to, &body).unwrap())) {
                continue;
            }
            let [length, twins] = [&path, &twin].map(|path| plan_length(path.points()));
            let allowed = 1e-4 + f64::from(rounding) * path.points().len() as f64 / 4.0;
            assert!(
                (length - twins).abs() <= allowed,
                "{body:?} from {from} to {to}\n{:?}\n{:?}",
                path.points(),
                twin.points()
            );
            checked += 2;
        }
        checked
    });
}

fn retile(level: &mut Level, rng: &mut fastrand::Rng) {
    level.tile_cells = 8 << ((level.tile_cells.ilog2() - 3 + rng.u32(1..4)) % 4);
    rng.shuffle(&mut level.props);
}

#[test]
fn tile_size_and_load_order_change_nothing() {
    compare(&[85], false, retile);
}

#[test]
fn tile_size_does_not_change_where_a_point_settles() {
    compare(&[277, 379, 483], true, retile);
}

#[test]
fn moving_by_whole_cells_changes_nothing() {
    compare(&[453], true, |level, rng| {
        let most = one_of(rng, &[40, 1000, 30_000]);
        level.offset = [rng.i32(-most..most), rng.i32(-20..20), rng.i32(-most..most)];
    });
}
