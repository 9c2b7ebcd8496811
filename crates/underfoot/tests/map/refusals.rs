use underfoot::cell::HexOffset;
use underfoot::map::{
    Align, Grid, InstanceId, Line, MAX_DEPTH, Map, MapWorld, Piece, Problem, Rect, Span, Stamp,
    Style, Tiling, Track, Tracks,
};
use underfoot::{Area, ErrorKind, Traits};

use crate::block;

fn stone() -> Piece {
    Piece::new("stone")
}

fn set(cell: [i32; 2], span: Span, source: u32) -> Style<Piece> {
    Style::cell(cell, stone().with_span(span)).source_id(source)
}

fn build(stamp: Stamp<Piece>) -> Result<Map<Piece>, Problem> {
    Map::builder(8, 8).work_limit(1 << 20).layer("main", stamp).build()
}

#[test]
fn a_problem_has_a_code_and_a_source() {
    let child = || block(3, 3, stone()).source_id(7);
    let grid = |child| Stamp::grid(Tracks::new().columns([Track::Fixed(2)]), [child]);
    let painted = |style| Stamp::canvas().with(set([0, 0], Span::Rect(2, 2), 1)).with(style);
    for (stamp, code) in [
        (grid(child()), "flow-no-fit"),
        (grid(child().in_area("hall")).at(99, 99), "unknown-area"),
        (grid(child().in_tracks([1, 0], [1, 1])).at(99, 99), "bad-slot"),
        (grid(child().in_tracks([0, i32::MAX], [1, i32::MAX])), "too-large"),
        (grid(child().sized(1, i32::MAX)), "too-large"),
        (Stamp::grid(Tracks::new().rows([Track::Weight(f32::NAN)]), []).source_id(7), "bad-list"),
        (Stamp::scatter(0, vec![child(); 5]), "scatter-no-fit"),
        (Stamp::stack([child().expand(1)]), "misplaced-expand"),
        (child().named("gate").repeat(2), "duplicate-name"),
        (painted(set([1, 1], Span::Rect(2, 1), 7)), "span-overlap"),
        (painted(set([4, 4], Span::Rect(i32::MAX, 1), 7)), "span-off-grid"),
        (painted(set([4, 4], Span::Radius(1), 7)), "span-geometry"),
        (painted(set([4, 4], Span::Rect(0, 2), 7)), "bad-span"),
        (painted(Style::cell([4, 4], stone().with_height(f32::NAN)).source_id(7)), "bad-value"),
        (painted(Style::line([i32::MIN; 2], [i32::MAX; 2], stone()).source_id(7)), "too-large"),
        (painted(Style::filled_circle([0, 0], i32::MAX, stone()).source_id(7)), "too-large"),
        (painted(Style::noise(u32::MAX, 0, stone()).source_id(7)), "too-large"),
    ] {
        let problem = build(stamp).unwrap_err();
        assert_eq!((problem.code(), problem.source_id()), (code, Some(7)), "{problem}");
    }
    let overlap = build(painted(set([1, 1], Span::Rect(2, 1), 7))).unwrap_err().to_string();
    assert_eq!(overlap, r#"layer "main": "stone" at (1, 1) overlaps the span at (0, 0) in (1, 1)"#);
}

#[test]
fn size_depth_and_work_are_limited() {
    let nested = |depth| (0..depth).fold(block(0, 0, stone()), |inner, _| Stamp::stack([inner]));
    assert_eq!(build(nested(MAX_DEPTH)).unwrap().layers()[0].occupancy().len(), 64);
    let doubled = (0..60).fold(Stamp::canvas(), |inner, _| Stamp::stack([inner.clone(), inner]));
    for stamp in [nested(MAX_DEPTH + 1), nested(100_000), doubled] {
        assert_eq!(build(stamp).unwrap_err().code(), "too-large");
    }
    let map = Map::<Piece>::builder;
    let twice = |names: [&str; 2], side| {
        map(side, side).layer(names[0], Stamp::canvas()).layer(names[1], Stamp::canvas())
    };
    for (builder, code) in [
        (map(0, 4), "bad-value"),
        (map(i32::MAX, i32::MAX), "too-large"),
        (twice(["a", "b"], 8192), "too-large"),
        (twice(["a", "a"], 4), "duplicate-layer"),
        (map(4, 4).tiling(Tiling::hexes(HexOffset::OddRows, 0.0)), "bad-value"),
        (map(4, 4).grid("a", Grid::new(4, 5).unwrap()), "bad-value"),
    ] {
        assert_eq!(builder.build().unwrap_err().code(), code);
    }
}

#[test]
fn extreme_numbers_are_cut_and_never_overflow() {
    let extremes = [i32::MIN, -1, 0, 1, i32::MAX];
    for [a, b] in extremes.into_iter().flat_map(|a| extremes.map(|b| [a, b])) {
        let rect = Rect::new(a, b, b, a);
        let child = Stamp::canvas().sized(a, b).with_all([
            Style::fill_rect(rect, stone()),
            Style::border_rect(rect, stone()),
            Style::filled_polygon([[a, b], [b, a], [b, b]], stone()),
            Style::scatter_line(3, a, [a, b], [b, a], stone()),
            Style::cell([a, b], stone()),
        ]);
        let children =
            || [child.clone(), child.clone().offset(a, b), child.clone().inset(a).repeat(b as u32)];
        let tracks = Tracks::new().columns([Track::Fixed(i32::MAX), Track::Auto]).gap(a, b);
        let all = Stamp::stack([
            Stamp::stack(children()).padded(a),
            Stamp::overlay(children()).docked(Align::End, Align::Center, b),
            Stamp::row(Line::new().gap(a).wrap(), children()),
            Stamp::grid(tracks, children().map(|child| child.in_tracks([0, 1], [2, 2]))),
        ]);
        build(all.at(1, 1)).unwrap();
    }
}

#[test]
fn doubtful_cells_are_warned_of_once() {
    let ragged = Tracks::new().columns([Track::Fixed(1); 2]).areas([["a", "a"], ["a", "."]]);
    let automatic = Tracks::new().columns([Track::Auto]);
    let stamp = Stamp::stack([
        Stamp::new(1, 1).with(set([1, 0], Span::One, 1)).repeat(3).at(0, 7),
        Stamp::grid(ragged, [Stamp::new(3, 1).in_area("a").source_id(2)]),
        Stamp::grid(automatic, [Stamp::canvas().source_id(3)]),
        Stamp::canvas().with_all([set([0, 0], Span::Rect(2, 2), 4), set([1, 1], Span::One, 5)]),
        Stamp::canvas().with_all([set([4, 4], Span::Rect(2, 2), 6), set([4, 4], Span::One, 7)]),
    ]);
    let map = Map::builder(8, 8).layer("low", Stamp::cell(stone()).at(0, 0)).layer("high", stamp);
    let map = map.build().unwrap();
    let found: Vec<_> =
        map.warnings().iter().map(|it| (it.source_id().unwrap(), it.code())).collect();
    let expected = [
        (1, "set-outside-box"),
        (2, "area-not-rectangular"),
        (2, "cut-by-tracks"),
        (3, "track-collapsed"),
        (6, "anchor-painted-over"),
        (5, "hidden-by-span"),
        (4, "uneven-feet"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_failed_edit_changes_nothing() {
    let mud = |cost| stone().with_traits(Traits::SOLID.with_area(Area::new(1))).with_cost(cost);
    let map = build(block(0, 0, mud(2.0)).with(set([2, 2], Span::Rect(2, 2), 0))).unwrap();
    let mut level = MapWorld::new(map).unwrap();
    let before = level.snapshot();
    for (layer, cell, piece, kind) in [
        (1, [0, 0], stone(), ErrorKind::NotFound),
        (0, [8, 0], stone(), ErrorKind::InvalidInput),
        (0, [3, 3], stone(), ErrorKind::InvalidInput),
        (0, [1, 1], stone().with_span(Span::Rect(2, 2)), ErrorKind::InvalidInput),
        (0, [0, 0], stone().with_clearance(2.0), ErrorKind::InvalidInput),
        (0, [0, 0], mud(3.0), ErrorKind::InvalidInput),
    ] {
        let edited = level.edit(|edit| {
            edit.remove(InstanceId::new(0, [7, 7]))?;
            edit.place(layer, cell, piece)
        });
        assert_eq!(edited.unwrap_err().kind(), kind);
    }
    assert_eq!(level.remove(InstanceId::new(0, [3, 3])).unwrap_err().kind(), ErrorKind::NotFound);
    assert!(level.map().layers()[0].grid() == before.map().layers()[0].grid());
    assert_eq!((level.cells(), level.world().version()), (before.cells(), 0));

    let costs = Style::texture(|x, _| stone().with_cost(2.0 + x as f32));
    let dear = Map::builder(256, 1).layer("main", Stamp::canvas().with(costs)).build().unwrap();
    assert_eq!(dear.to_world().unwrap_err().kind(), ErrorKind::TooLarge);
}
