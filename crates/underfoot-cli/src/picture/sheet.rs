//! Laying out panels, their rulers and a legend on one page.

use std::ops::Range;
use std::path::Path;

use underfoot::Result;
use underfoot_formats::io::write_atomically;

use super::canvas::{Canvas, SAMPLES, Spot, text_width};
use super::colour::{self, Colour, FAINT_INK, INK, PAPER};
use super::frame::Frame;
use crate::report::number;

const MARGIN: f32 = 24.0;
const TEXT: f32 = 16.0;
const SMALL_TEXT: f32 = 13.0;
const LINE: f32 = 26.0;
const SYMBOL: f32 = 34.0;

pub enum Symbol {
    Fill(Colour),
    Stripes(&'static [Colour]),
    /// From dark to light.
    Shades(Colour),
    Line {
        colour: Colour,
        dotted: bool,
    },
    Marker(char),
    Ramp(&'static [Colour]),
    /// From a little dear to the dearest.
    Hatch,
    Arrow,
}

/// A picture under its caption.
pub fn captioned(caption: &str, picture: &Canvas) -> Canvas {
    let [width, height] = picture.size();
    let mut panel = Canvas::new([width.max(text_width(caption, TEXT)), height + LINE]);
    panel.text([0.0, LINE / 2.0], caption, TEXT, INK);
    panel.paste([0.0, LINE], picture);
    panel
}

/// A plan with world coordinates along its edges and a scale bar below.
pub fn with_rulers(plan: &Canvas, frame: &Frame) -> Canvas {
    let [width, height] = plan.size();
    let pixels = frame.scale / SAMPLES as f64;
    let spacing = round_length(70.0 / pixels);
    let ticks = |axis: usize| -> Vec<(f32, String)> {
        let first = (frame.corner[axis] / spacing).ceil();
        let places = (0..100).map(|n| (first + f64::from(n)) * spacing);
        let ticks = places.map(|at| (((at - frame.corner[axis]) * pixels) as f32, number(at)));
        ticks.take_while(|(offset, _)| *offset < plan.size()[axis]).collect()
    };
    let widest =
        ticks(1).iter().map(|(_, label)| text_width(label, SMALL_TEXT)).fold(16.0, f32::max);
    let (left, below) = ((widest + 9.0).round(), height + 2.0);
    let mut canvas = Canvas::new([left + width + 20.0, below + 46.0]);
    canvas.rectangle([left - 1.0, 0.0], [width + 2.0, below], colour::BARE);
    canvas.paste([left, 1.0], plan);
    for (x, label) in ticks(0) {
        canvas.rectangle([left + x, below], [1.0, 4.0], FAINT_INK);
        canvas.centred_text([left + x, below + 13.0], &label, SMALL_TEXT, FAINT_INK);
    }
    for (y, label) in ticks(1).into_iter().filter(|(y, _)| *y > 5.0) {
        canvas.rectangle([left - 5.0, y + 1.0], [4.0, 1.0], FAINT_INK);
        canvas.text([widest - text_width(&label, SMALL_TEXT), y], &label, SMALL_TEXT, FAINT_INK);
    }
    let bar = (spacing * pixels) as f32;
    canvas.rectangle([left, below + 31.0], [bar, 5.0], INK);
    let label = format!("{} units   x → z ↓", number(spacing));
    canvas.text([left + bar + 8.0, below + 33.0], &label, SMALL_TEXT, INK);
    canvas
}

/// The least of 1, 2, 5, 10, 20 and so on that is not under `length`.
fn round_length(length: f64) -> f64 {
    let power = libm::exp10(libm::log10(length).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|it| it * power)
        .find(|&it| it >= length)
        .unwrap_or(10.0 * power)
}

/// A lettered disc, pale where it is on another storey.
pub fn marker(canvas: &mut Canvas, at: Spot, letter: char, pale: bool) {
    canvas.disc(at, 11.0, PAPER);
    canvas.disc(at, 9.5, if pale { colour::mix(INK, PAPER, 0.65) } else { INK });
    canvas.centred_text(at, &letter.to_string(), 15.0, PAPER);
}

/// An arrow that reaches `[x, y]` pixels each way from its middle.
pub fn arrow(canvas: &mut Canvas, middle: Spot, [x, y]: Spot) {
    let at = |along: f32, aside: f32| {
        [middle[0] + along * x - aside * y, middle[1] + along * y + aside * x]
    };
    canvas.line(&[at(-1.0, 0.0), at(1.0, 0.0)], 1.2, INK, false);
    canvas.line(&[at(0.3, -0.5), at(1.0, 0.0), at(0.3, 0.5)], 1.2, INK, false);
}

/// Panels in rows of equal length, on a page that is not much wider than high.
pub fn in_rows(panels: Vec<Canvas>) -> Vec<Vec<Canvas>> {
    let [width, height] = panels.last().map_or([1.0; 2], Canvas::size);
    let most = ((1.7 * panels.len() as f32 * height / width).sqrt().round() as usize).max(1);
    let rows = panels.len().div_ceil(most);
    let (length, mut panels) = (panels.len().div_ceil(rows.max(1)), panels.into_iter());
    (0..rows).map(|_| panels.by_ref().take(length).collect()).collect()
}

pub struct Sheet {
    pub title: String,
    pub notes: Vec<String>,
    pub rows: Vec<Vec<Canvas>>,
    pub legend: Vec<(Symbol, String)>,
}

impl Sheet {
    pub fn save(&self, path: &Path) -> Result<()> {
        write_atomically(path, |out| out.write_all(&self.draw().to_png()?))
    }

    fn draw(&self) -> Canvas {
        let row_width =
            |row: &Vec<Canvas>| row.iter().map(|it| it.size()[0] + MARGIN).sum::<f32>() - MARGIN;
        let row_height = |row: &Vec<Canvas>| row.iter().map(|it| it.size()[1]).fold(0.0, f32::max);
        let widths = self.notes.iter().map(|note| text_width(note, TEXT));
        let width = widths.chain(self.rows.iter().map(row_width)).fold(640.0, f32::max);

        let widest =
            self.legend.iter().map(|(_, label)| text_width(label, TEXT)).fold(0.0, f32::max);
        let column_width = SYMBOL + widest + MARGIN;
        let columns = (((width + MARGIN) / column_width) as usize).max(1);
        let legend_lines = self.legend.len().div_ceil(columns);
        let top = MARGIN + LINE * (1.4 + self.notes.len() as f32);
        let rows: f32 = self.rows.iter().map(|row| row_height(row) + MARGIN / 2.0).sum();
        let height = top + rows + LINE * legend_lines as f32;

        let mut canvas = Canvas::new([width + 2.0 * MARGIN, height + MARGIN]);
        canvas.text([MARGIN, MARGIN + 6.0], &self.title, 24.0, INK);
        for (line, note) in self.notes.iter().enumerate() {
            canvas.text([MARGIN, MARGIN + LINE * (1.3 + line as f32)], note, TEXT, FAINT_INK);
        }
        let mut y = top;
        for row in &self.rows {
            row.iter().fold(MARGIN, |x, panel| {
                canvas.paste([x, y], panel);
                x + panel.size()[0] + MARGIN
            });
            y += row_height(row) + MARGIN / 2.0;
        }
        for (n, (symbol, label)) in self.legend.iter().enumerate() {
            let x = MARGIN + (n / legend_lines) as f32 * column_width;
            let y = y + ((n % legend_lines) as f32 + 0.5) * LINE;
            symbol.draw(&mut canvas, x..x + SYMBOL - 8.0, y);
            canvas.text([x + SYMBOL, y], label, TEXT, INK);
        }
        canvas
    }
}

impl Symbol {
    fn draw(&self, canvas: &mut Canvas, Range { start, end }: Range<f32>, y: f32) {
        let width = end - start;
        match *self {
            Self::Fill(colour) => canvas.rectangle([start, y - 8.0], [width, 16.0], colour),
            Self::Stripes(colours) => (0u8..).zip(colours).for_each(|(n, &colour)| {
                let x = (width * f32::from(n) / colours.len() as f32).round();
                canvas.rectangle([start + x, y - 8.0], [width - x, 16.0], colour);
            }),
            Self::Shades(colour) => (0..width as u8).map(f32::from).for_each(|x| {
                canvas.rectangle(
                    [start + x, y - 8.0],
                    [1.0, 16.0],
                    colour::by_height(colour, x / width),
                );
            }),
            Self::Line { colour, dotted } => {
                canvas.line(&[[start + 2.0, y], [end - 2.0, y]], 3.5, colour, dotted)
            }
            Self::Ramp(colours) => (0..width as u8).map(f32::from).for_each(|x| {
                canvas.rectangle(
                    [start + x, y - 8.0],
                    [1.0, 16.0],
                    colour::ramp(colours, x / width),
                );
            }),
            Self::Hatch => {
                for [x, down] in
                    (0..width as u8).flat_map(|x| (0..16).map(move |y| [x, y].map(f32::from)))
                {
                    let colour = colour::hatched(colour::UNREACHED, (x + 1.0) / width, [x, down]);
                    canvas.rectangle([start + x, y - 8.0 + down], [1.0; 2], colour);
                }
            }
            Self::Arrow => arrow(canvas, [start + width / 2.0, y], [8.0, 0.0]),
            Self::Marker(letter) => marker(canvas, [start + width / 2.0, y], letter, false),
        }
    }
}
