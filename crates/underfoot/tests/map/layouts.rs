use fastrand::Rng;
use underfoot::map::{Align, Grid, Insets, Line, Rect, Side, Stamp, Track, Tracks};

use crate::seeds::for_seeds;
use crate::{block, picture};

#[test]
fn stamps_combine_at_their_own_sizes() {
    let (a, b, all) = (|| block(2, 1, 'a'), || block(1, 2, 'b'), || block(0, 0, 'c'));
    for (stamp, size, expected) in [
        (a().beside(b()), [3, 2], "aab.. ..b.. ....."),
        (a().above(b()), [2, 3], "aa... b.... b...."),
        (a().beside(all()), [2, 1], "aa... ..... ....."),
        (a().inset(Insets::new(1, 0, 0, 1)).repeat(9), [27, 2], ".aa.a ..... ....."),
        (a().offset(1, 2), [3, 3], "..... ..... .aa.."),
        (
            Stamp::stack([a().offset(-1, 0).aligned(Align::End, Align::End)]),
            [0, 0],
            "..... ..... ..aa.",
        ),
        (a().docked(Align::End, Align::Center, 1), [0, 0], "..... ..aa. ....."),
        (all().at(3, 1), [0, 0], "..... ...cc ...cc"),
        (Stamp::strip(Side::Right, 2, all()), [0, 0], "...cc ...cc ...cc"),
        (Stamp::strip(Side::Top, 0, all()), [0, 0], "..... ..... ....."),
        (Stamp::group(3, 2, [all(), b().at(2, 1)]), [3, 2], "ccc.. ccb.. ....."),
        (Stamp::overlay([a(), b().at(1, 0)]), [2, 1], "abaaa abaaa aaaaa"),
        (Stamp::stack([a().stretch()]).padded(1), [0, 0], "..... .aaa. ....."),
        (Stamp::stack([a().sized(-1, 1)]), [0, 0], "..... ..... ....."),
    ] {
        assert_eq!((stamp.size(), picture(5, 3, &stamp).as_str()), (size, expected));
    }
}

#[test]
fn lines_wrap_justify_and_share_what_is_left() {
    let children = || [block(2, 1, 'a'), block(3, 2, 'b'), block(2, 0, 'c')];
    let line = Line::new().gap(1).wrap().justify(Align::End).align(Align::End);
    assert_eq!(picture(7, 4, &Stamp::row(line, children())), "....bbb .aa.bbb ....... .....cc");
    let centred = Stamp::row(Line::new().justify(Align::Center), children());
    assert_eq!(
        (centred.size(), picture(10, 2, &centred).as_str()),
        ([7, 2], ".aabbbcc.. ...bbbcc..")
    );
    let shared = [block(1, 0, 'a').expand(1), block(1, 1, 'b'), block(1, 1, 'c').expand(2)];
    assert_eq!(picture(1, 7, &Stamp::column(Line::new(), shared)), "a b c c c c c");
}

#[test]
fn tracks_are_fixed_then_fitted_then_shared() {
    let columns = [Track::Fraction(0.25), Track::Auto, Track::Weight(0.5), Track::Weight(1.0)];
    let tracks = Tracks::new().columns(columns).rows([Track::Fixed(1)]).gap(1, 0);
    let grid = Stamp::grid(
        tracks.areas([["a", "b", "c", "d"], [".", "e", "e", "."]]),
        [('a', 0, 0), ('b', 2, 0), ('c', 0, 0), ('d', 0, 0), ('e', 0, 2)]
            .map(|(name, w, h)| block(w, h, name).in_area(&name.to_string())),
    );
    assert_eq!(picture(12, 3, &grid), "aaa.bb.c.ddd ....eeee.... ....eeee....");
    assert_eq!(grid.size(), [5, 1]);
}

#[test]
fn padding_that_uses_up_the_rows_leaves_the_columns_their_width() {
    let padded =
        Stamp::grid(Tracks::new().columns([Track::Weight(1.0); 2]), [block(3, 3, 'a')]).padded(1);
    assert_eq!(picture(7, 1, &padded), ".......");
}

/// Each child's box, in order.
fn boxes(stamp: Stamp<char>, width: i32, height: i32) -> Option<Vec<Rect>> {
    let marks = stamp.paint(&mut Grid::new(width, height).unwrap()).ok()?;
    Some(marks.iter().map(|mark| mark.rect()).collect())
}

fn any_sizes(rng: &mut Rng) -> Vec<[i32; 2]> {
    (0..rng.usize(1..25)).map(|_| [rng.i32(0..5), rng.i32(0..4)]).collect()
}

fn first_free(mut tries: impl Iterator<Item = Rect>, taken: &[Rect]) -> Option<Rect> {
    tries.find(|rect| taken.iter().all(|other| rect.intersection(*other).is_empty()))
}

#[test]
fn a_scatter_takes_the_first_free_place_in_its_order() {
    for_seeds(200, 4, |_, rng| {
        let (seed, width, height) = (rng.i32(..), rng.i32(1..90), rng.i32(1..9));
        let scatter = |sizes: &[[i32; 2]]| {
            let children = sizes.iter().map(|&[w, h]| Stamp::new(w, h).tagged("child"));
            boxes(Stamp::scatter(seed, children), width, height)
        };
        // Single cells never collide, so they show the order itself.
        let order = scatter(&vec![[1, 1]; (width * height) as usize]).unwrap();
        let sizes = any_sizes(rng);
        let expected = sizes.iter().try_fold(Vec::new(), |mut taken, &[w, h]| {
            let tries = order.iter().map(|at| Rect::new(at.x, at.y, w.max(1), h.max(1)));
            let inside = tries.filter(|at| at.x + at.w <= width && at.y + at.h <= height);
            taken.push(first_free(inside, &taken)?);
            Some(taken)
        });
        assert_eq!(scatter(&sizes), expected);
        expected.map_or(0, |placed| placed.len())
    });
}

#[test]
fn a_grid_gives_each_child_the_first_free_tracks_that_hold_it() {
    for_seeds(300, 4, |_, rng| {
        let [columns, rows] = [rng.usize(1..70), 80]
            .map(|count| (0..count).map(|_| rng.i32(1..4)).collect::<Vec<_>>());
        let sizes = any_sizes(rng);
        let held = Rect::new(rng.i32(0..columns.len() as i32), rng.i32(0..3), 1, 2);
        let needed = |tracks: &[i32], first: i32, size: i32| {
            let holds =
                |count: &usize| tracks[first as usize..][..*count].iter().sum::<i32>() >= size;
            (1..=tracks.len() - first as usize).find(holds).map(|count| count as i32)
        };
        let expected = sizes.iter().try_fold(vec![held], |mut taken, &[w, h]| {
            let tries = Rect::new(0, 0, columns.len() as i32, 77).cells().filter_map(|[x, y]| {
                Some(Rect::new(x, y, needed(&columns, x, w)?, needed(&rows, y, h)?))
            });
            taken.push(first_free(tries, &taken)?);
            Some(taken)
        });
        let in_cells = |block: &Rect| {
            let before = |tracks: &[i32], index: i32| tracks[..index as usize].iter().sum::<i32>();
            let (x, y) = (before(&columns, block.x), before(&rows, block.y));
            Rect::new(
                x,
                y,
                before(&columns, block.x + block.w) - x,
                before(&rows, block.y + block.h) - y,
            )
        };
        let fixed = |lengths: &[i32]| lengths.iter().map(|&n| Track::Fixed(n)).collect::<Vec<_>>();
        let child = |&[w, h]: &[i32; 2]| {
            Stamp::new(w, h).aligned(Align::Stretch, Align::Stretch).tagged("child")
        };
        let children =
            sizes.iter().map(child).chain([Stamp::canvas().in_tracks([held.x, held.y], [1, 2])]);
        let grid = Stamp::grid(Tracks::new().columns(fixed(&columns)).rows(fixed(&rows)), children);
        let expected = expected.map(|blocks| blocks[1..].iter().map(in_cells).collect::<Vec<_>>());
        assert_eq!(boxes(grid, 210, 240), expected);
        expected.map_or(0, |placed| placed.len())
    });
}

#[test]
fn landmarks_know_boxes_and_painters() {
    let yard =
        Stamp::stack([block(1, 1, 't').tagged("tree").at(1, 0), Stamp::new(9, 1).named("spawn")]);
    let level = Stamp::stack([
        Stamp::overlay([block(0, 0, 'g'), yard]).sized(3, 2).tagged("yard").at(63, 0),
        block(1, 1, 't').tagged("tree").at(2, 2),
        block(1, 1, 'x').at(65, 1),
    ]);
    let mut grid = Grid::new(70, 3).unwrap();
    let mut marks = level.paint(&mut grid).unwrap();
    assert_eq!(
        marks.rects("tree").collect::<Vec<_>>(),
        [Rect::new(2, 2, 1, 1), Rect::new(64, 0, 1, 1)]
    );
    assert_eq!((marks.named("spawn"), marks.named("exit")), (Some(Rect::new(63, 0, 3, 1)), None));
    let painters =
        [[63, 0], [64, 0], [65, 1], [0, 0]].map(|at| marks.painter(at).map(|it| it.tag()));
    assert_eq!(painters, [Some("yard"), Some("tree"), None, None]);

    marks.tag_cells(&grid, |_, &value| (value == 'x').then_some("tree"));
    let tagged =
        |tag| Rect::new(-70, -1, 200, 5).cells().filter(|&at| marks.is_tagged(tag, at)).count();
    assert_eq!(["yard", "tree", "exit"].map(tagged), [6, 3, 0]);
    assert_eq!(marks.mask("tree").unwrap().position(|tagged| tagged), Some(64));
    assert!(marks.mask("exit").is_none() && marks.rects("tree").count() == 2);
}
