//! Hex coordinates against their geometry.

use std::collections::BTreeSet;

use underfoot::Cell;
use underfoot::cell::{Hex, HexOffset, HexStyle};

const OFFSETS: [HexOffset; 4] =
    [HexOffset::OddRows, HexOffset::EvenRows, HexOffset::OddColumns, HexOffset::EvenColumns];

fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn axis_3a_row_minus_one_is_odd() {
    let around = |[column, row]: [i32; 2]| {
        let neighbours = Hex::from_offset(column, row, HexOffset::OddRows).neighbors();
        BTreeSet::from(neighbours.map(|hex| hex.to_offset(HexOffset::OddRows)))
    };
    let expected = BTreeSet::from([[1, -1], [3, -1], [2, -2], [3, -2], [2, 0], [3, 0]]);
    assert_eq!(around([2, -1]), expected);
    assert!(expected.into_iter().all(|other| around(other).contains(&[2, -1])));
}

#[test]
fn offset_maps_are_rectangles_with_every_other_line_pushed_on() {
    for (offset, push) in OFFSETS.into_iter().zip([0.5, -0.5, 0.5, -0.5]) {
        for Hex { q: column, r: row } in Hex::default().range(5) {
            let hex = Hex::from_offset(column, row, offset);
            assert_eq!(hex.to_offset(offset), [column, row]);
            let along = |place: i32, line: i32| place as f32 + push * line.rem_euclid(2) as f32;
            let expected = match offset.style() {
                HexStyle::Pointy => [along(column, row), row as f32 * 0.75_f32.sqrt()],
                HexStyle::Flat => [column as f32 * 0.75_f32.sqrt(), along(row, column)],
            };
            assert!(apart(offset.style().center(hex, 1.0), expected) < 1e-5, "{offset:?} {hex}");
        }
    }
}

#[test]
fn rings_and_ranges_are_what_a_flood_reaches() {
    let centre = Hex::new(-3, 2);
    let mut flooded = BTreeSet::from([centre]);
    for radius in 0..8 {
        let ring: Vec<Hex> = centre.ring(radius).collect();
        assert!(ring.iter().all(|hex| hex.distance(centre) == radius));
        assert!(ring.windows(2).all(|pair| pair[0].neighbors().contains(&pair[1])));
        assert_eq!(centre.range(radius).count(), flooded.len());
        assert_eq!(centre.range(radius).collect::<BTreeSet<_>>(), flooded);
        flooded = flooded.iter().flat_map(|hex| hex.neighbors()).chain([centre]).collect();
    }
}

#[test]
fn lines_are_shortest_straight_and_the_same_both_ways() {
    let from = Hex::new(2, -5);
    for to in from.range(14) {
        let line: Vec<Hex> = from.line(to).collect();
        let steps = from.distance(to);
        assert_eq!((line.len(), line[0], line[steps as usize]), (steps as usize + 1, from, to));
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1), "{line:?}");
        assert!(to.line(from).eq(line.iter().rev().copied()), "{line:?}");
        let [start, end] = [from, to].map(|hex| HexStyle::Pointy.center(hex, 1.0));
        for (step, &hex) in line.iter().enumerate() {
            let share = step as f32 / steps.max(1) as f32;
            let ideal = [0, 1].map(|axis| start[axis] + share * (end[axis] - start[axis]));
            assert!(apart(HexStyle::Pointy.center(hex, 1.0), ideal) < 0.501, "{line:?}");
        }
    }
}

#[test]
fn a_point_is_in_the_hex_with_the_nearest_centre() {
    let mut rng = fastrand::Rng::with_seed(1);
    for style in [HexStyle::Pointy, HexStyle::Flat] {
        for _ in 0..5000 {
            let point = [(); 2].map(|()| rng.f32() * 60.0 - 30.0);
            let hex = style.hex_at(point, 2.5).unwrap();
            let distance = |hex| apart(style.center(hex, 2.5), point);
            let corners = style.corners(hex, 2.5);
            for (n, other) in hex.neighbors().into_iter().enumerate() {
                assert!(distance(hex) <= distance(other) + 1e-4, "{style:?} {point:?}");
                let theirs = style.corners(other, 2.5);
                assert!(theirs.contains(&corners[n]) && theirs.contains(&corners[(n + 1) % 6]));
            }
        }
        assert!(style.hex_at([f32::NAN, 0.0], 1.0).is_err());
        assert!(style.hex_at([1.0, 0.0], 0.0).is_err());
    }
}

#[test]
fn the_ends_of_the_coordinates_do_not_wrap() {
    let [least, most] = [i32::MIN, i32::MAX].map(|end| Hex::new(end, end));
    assert_eq!(least.distance(most), u32::MAX);
    assert_eq!((most + most, -least, least.line(most).next()), (most, most, Some(least)));
    assert!(most.ring(2).all(|hex| hex.q > 0 && hex.r > 0));
    assert_eq!(Cell::from(Hex::new(-1, 2)), Cell::new(-1, 0, 2));
}
