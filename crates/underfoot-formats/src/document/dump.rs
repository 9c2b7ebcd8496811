//! A map as text.

use std::fmt::{self, Display, Write};

use underfoot::map::{Layer, Map, Piece, Rect};

/// All of a map as lines of text, to compare or to keep under version control: for each layer its
/// cells, its instances, its landmarks and the height that it stands on.
pub fn dump(map: &Map<Piece>) -> String {
    let mut text = format!("map {} {}\n", map.width(), map.height());
    for (index, layer) in map.layers().iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write_layer(layer, index > 0, &mut text);
    }
    text
}

fn write_layer(layer: &Layer<Piece>, has_feet: bool, text: &mut String) -> fmt::Result {
    let (grid, occupancy) = (layer.grid(), layer.occupancy());
    let size = [grid.width(), grid.height()];
    writeln!(text, "layer {}\ncells", one_line(layer.name()))?;
    write_rows(size, |cell| grid.get(cell).map_or(".", Piece::name), text)?;
    writeln!(text, "instances {} claimed {}", occupancy.len(), occupancy.claimed())?;
    let spans = layer.instances().map(|it| it.rect()).take_while(|it| it.w > 1 || it.h > 1);
    for Rect { x, y, w, h } in spans {
        writeln!(text, "span {x} {y} {w} {h}")?;
    }
    let mut marks: Vec<_> = layer.landmarks().iter().collect();
    marks.sort_by(|a, b| a.tag().cmp(b.tag()));
    for mark in marks {
        let Rect { x, y, w, h } = mark.rect();
        writeln!(text, "mark {} {x} {y} {w} {h}", one_line(mark.tag()))?;
    }
    if has_feet {
        text.push_str("feet\n");
        write_rows(size, |cell| layer.feet(cell), text)?;
    }
    Ok(())
}

fn write_rows<T: Display>(
    [width, height]: [i32; 2],
    at: impl Fn([i32; 2]) -> T,
    text: &mut String,
) -> fmt::Result {
    for y in 0..height {
        for x in 0..width {
            write!(text, "{}{}", at([x, y]), if x + 1 < width { ' ' } else { '\n' })?;
        }
    }
    Ok(())
}

fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
