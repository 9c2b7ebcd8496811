//! Small cases with worked answers.

use underfoot::nearby::{Interest, Nearby};
use underfoot::{Aabb, Layers, Ray, Result};

const ALL: Layers = Layers::ALL;

fn point(x: f32, y: f32, z: f32) -> Aabb {
    Aabb::new([x, y, z], [x, y, z])
}

#[test]
fn edit_3_nearby_after_moves() -> Result<()> {
    for bin in [2.0, 50.0] {
        let (mut index, mut found, mut nearest) = (Nearby::with_bin_size(bin)?, vec![], vec![]);
        let a = index.insert(point(3., 0., 4.), ALL)?;
        let b = index.insert(point(-3., 0., -4.5), ALL)?;
        let c = index.insert(Aabb::new([4., 0., -1.], [60., 1., 1.]), ALL)?;
        index.insert(point(0., 6., 0.), ALL)?;
        index.within([0.; 3], 5.0, ALL, &mut found)?;
        assert_eq!(found, [a, c]);
        index.nearest([0.; 3], 1, f32::INFINITY, ALL, &mut nearest)?;
        assert_eq!((nearest.len(), nearest[0].id, nearest[0].distance), (1, c, 4.0));

        index.update(a, point(100., 0., 0.))?;
        index.remove(c)?;
        index.update(b, point(-1., 0., -1.))?;
        index.within([0.; 3], 5.0, ALL, &mut found)?;
        assert_eq!(found, [b]);
    }
    Ok(())
}

#[test]
fn around_reaches_a_bin_and_a_half_wherever_the_point_is() -> Result<()> {
    let (mut index, mut found) = (Nearby::with_bin_size(50.0)?, vec![]);
    let id = index.insert(Aabb::new([-5., 75., -150.], [5., 125., -50.]), ALL)?;
    for (at, is_near) in [([0., 0., 0.], true), ([80., 0., 25.], true), ([0., -0.01, 0.], false)] {
        index.around(at, ALL, &mut found)?;
        assert_eq!(found.contains(&id), is_near, "{at:?}");
    }
    Ok(())
}

#[test]
fn a_segment_reaches_the_box_that_it_ends_on() -> Result<()> {
    let (mut index, mut found) = (Nearby::new(), vec![]);
    let far = index.insert(Aabb::new([7., 3., 1.], [9., 9., 9.]), ALL)?;
    let near = index.insert(Aabb::new([-1.; 3], [1.; 3]), ALL)?;
    index.along_ray(Ray::between([0.; 3], [7., 3., 1.]), ALL, &mut found)?;
    let found: Vec<_> = found.iter().map(|it| (it.id, it.distance)).collect();
    assert_eq!(found, [(near, 0.0), (far, 59f32.sqrt())]);
    Ok(())
}

#[test]
fn an_interest_set_tells_who_entered_and_left() -> Result<()> {
    let (mut index, mut interest) = (Nearby::new(), Interest::new());
    let [a, b, c] = [1., 9., 11.].map(|x| index.insert(point(x, 0., 0.), ALL).unwrap());
    let mut tick = |index: &Nearby| {
        interest.update_within(index, [0.; 3], 10.0, 12.0, ALL).unwrap();
        [interest.entered(), interest.left(), interest.members()].map(<[_]>::to_vec)
    };
    assert_eq!(tick(&index), [vec![a, b], vec![], vec![a, b]]);

    // The newcomer takes the removed box's index, but is not taken for it.
    index.remove(a)?;
    let d = index.insert(point(1., 0., 0.), ALL)?;
    assert_eq!(d.index(), a.index());
    index.update(b, point(12., 0., 0.))?;
    assert_eq!(tick(&index), [vec![d], vec![a], vec![d, b]]);

    index.update_all(&[b, c], &[point(12.1, 0., 0.), point(10., 0., 0.)])?;
    assert_eq!(tick(&index), [vec![c], vec![b], vec![d, c]]);

    interest.update(&[b, d, b]);
    assert_eq!([interest.entered(), interest.left()], [[b], [c]]);
    Ok(())
}
