use underfoot::map::{Align, Rect, Stamp, Style};

use crate::picture;

/// A box of 4 x 3, one cell in from the corner of a grid of 6 x 5.
fn boxed<const N: usize>(styles: [Style<char>; N]) -> String {
    picture(6, 5, &Stamp::new(4, 3).with_all(styles).at(1, 1))
}

fn whole(width: i32, height: i32, style: Style<char>) -> String {
    picture(width, height, &Stamp::canvas().with(style))
}

#[test]
fn rectangles_are_cut_to_the_box_and_cells_are_not() {
    let digit = |x: i32, y: i32| char::from(b'0' + (x + 4 * y) as u8 % 10);
    let over = Rect::new(2, -1, 5, 3);
    for (painted, expected) in [
        (boxed([Style::rect('#', 'o')]), "...... .####. .#oo#. .####. ......"),
        (boxed([Style::fill_rect(over, 'a')]), "...... ...aa. ...aa. ...... ......"),
        (boxed([Style::border_rect(over, 'a')]), "...... ...a.. ...aa. ...... ......"),
        (boxed([Style::texture_rect(over, digit)]), "...... ...23. ...67. ...... ......"),
        (boxed([Style::checker_border('a', 'b')]), "...... .abab. .b..a. .abab. ......"),
        (boxed([Style::corners('c')]), "...... .c..c. ...... .c..c. ......"),
        (
            boxed([Style::repeat_x(9, 'x'), Style::repeat_y(2, 'y')]),
            "...... .yxxx. .y.... ...... ......",
        ),
        (
            boxed([Style::cell([-1, 3], 'a'), Style::cell([9, 0], 'b')]),
            "...... ...... ...... ...... a.....",
        ),
        (
            boxed([Style::cell_aligned(Align::Center, Align::End, 'a')]),
            "...... ...... ...... ..a... ......",
        ),
        (
            boxed([Style::border_rect(Rect::new(1, 1, 0, 2), 'a')]),
            "...... ...... ...... ...... ......",
        ),
    ] {
        assert_eq!(painted, expected);
    }
}

#[test]
fn styles_rewrite_what_is_there() {
    let painted = Stamp::stack([Stamp::new(1, 1).with(Style::clear())]).with_all([
        Style::fill_rect(Rect::new(0, 0, 3, 1), 'a'),
        Style::cell_if_empty([2, 0], 'x'),
        Style::cell_if_empty([3, 0], 'b'),
        Style::replace('b', 'c'),
        Style::map(char::to_ascii_uppercase),
        Style::custom(|brush| brush.set([brush.size()[0] - 1, 0], *brush.get([3, 0]).unwrap())),
    ]);
    assert_eq!(picture(6, 1, &painted), ".AAC.C");
}

#[test]
fn figures_follow_their_rules() {
    assert_eq!(whole(5, 3, Style::line([0, 0], [4, 2], '#')), "#.... .##.. ...##");
    assert_eq!(whole(5, 5, Style::circle([2, 2], 2, '#')), ".###. #...# #...# #...# .###.");
    assert_eq!(whole(4, 3, Style::filled_circle([1, 0], 2, '#')), "#### #### ###.");
    let triangle = [[0, 0], [3, 0], [0, 3]];
    assert_eq!(whole(4, 4, Style::polygon(triangle, '#')), "#### #.#. ##.. #...");
    assert_eq!(whole(4, 4, Style::filled_polygon(triangle, '#')), "#### ###. ##.. ....");
}

/// With the seed 42, the first numbers below 10 are 6 1 1 5 1 2 7 5.
#[test]
fn seeded_styles_draw_in_a_fixed_order() {
    let marked = |painted: String| -> Vec<usize> {
        painted.replace(' ', "").match_indices('#').map(|(index, _)| index).collect()
    };
    assert_eq!(marked(whole(10, 10, Style::noise(4, 42, '#'))), [16, 21, 51, 57]);
    let pair = Style::fill_rect(Rect::new(0, 0, 2, 1), '#');
    assert_eq!(marked(whole(10, 10, Style::clumps(2, 42, pair))), [16, 17, 51, 52]);
    assert_eq!(marked(whole(10, 10, Style::scatter_border(2, 42, '#'))), [5, 10]);
    assert_eq!(marked(whole(10, 1, Style::scatter_line(4, 42, [0, 0], [10, 0], '#'))), [1, 5, 6]);
    let worn = Stamp::canvas().with(Style::fill('a')).with(Style::weather('a', '#', 0.3, 42));
    assert_eq!(picture(4, 2, &worn), "a##a #a#a");
}
