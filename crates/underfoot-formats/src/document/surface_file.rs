//! A surface as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use underfoot::cell::HexOffset;
use underfoot::map::{Piece, Span, Tiling};
use underfoot::{Result, Traits};

use super::diagnostic::unknown;
use super::surface::Surface;
use crate::error::{ensure, error};
use crate::io::{decode_text, in_file, quoted, read_file};
use crate::json::{self, Whole};
use crate::pieces::{check, parse_colour, tiling};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    spans: Option<bool>,
    #[serde(default)]
    grid: Shape,
    cell_size: Option<f32>,
    #[serde(default)]
    origin: [f32; 3],
    #[serde(deserialize_with = "json::table")]
    words: BTreeMap<String, Word>,
    #[serde(default, deserialize_with = "json::table")]
    kernels: BTreeMap<String, Vec<String>>,
    #[serde(default, deserialize_with = "json::table")]
    elements: BTreeMap<String, Element>,
    #[serde(default, rename = "game")]
    _game: IgnoredAny,
    #[serde(default, rename = "$schema")]
    _schema: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    #[default]
    Square,
    #[serde(alias = "pointy")]
    OddRows,
    EvenRows,
    #[serde(alias = "flat")]
    OddColumns,
    EvenColumns,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Word {
    height: Option<f32>,
    span: Option<[Whole; 2]>,
    radius: Option<Whole>,
    #[serde(alias = "color")]
    colour: Option<serde_json::Value>,
    model: Option<String>,
    model_size: Option<[f32; 3]>,
    solid: Option<bool>,
    opaque: Option<bool>,
    cost: Option<f32>,
    clearance: Option<f32>,
    #[serde(default, rename = "game")]
    _game: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Element {
    extent: Option<[Whole; 2]>,
    #[serde(default)]
    body: String,
}

impl Surface<Piece> {
    /// Reads a surface file, whose keys the manual lists.
    ///
    /// # Errors
    /// The file cannot be read, or is not a surface. The message names the file, the place or the
    /// entry, and the cause.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_file(path).and_then(Self::from_json).map_err(|error| in_file(error, path))
    }

    /// [`read`](Self::read) for the text or bytes of a file.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self> {
        let file: File = json::parse(&decode_text(text.as_ref()))?;
        let (tiling, has_spans) = (file.tiling()?, file.spans.unwrap_or(true));
        let (mut builder, mut words) = (Surface::builder(), BTreeMap::new());
        for (name, word) in &file.words {
            let piece =
                word.piece(name).map_err(|it| it.at(format!("the word {}", quoted(name))))?;
            let piece = if has_spans { piece } else { piece.with_span(Span::One) };
            builder = builder.word(name, piece.clone());
            words.insert(name.as_str(), piece);
        }
        for (name, rows) in &file.kernels {
            let rows = pattern(rows, &words);
            let rows = rows.map_err(|it| it.at(format!("the kernel {}", quoted(name))))?;
            builder =
                builder.kernel(name, move |x, y| repeated(&repeated(&rows, y)[..], x).clone());
        }
        for (name, element) in &file.elements {
            builder =
                builder.element(name, element.extent.map(|it| it.map(i32::from)), &element.body);
        }
        let builder = if has_spans { builder.span_writer(Piece::with_span) } else { builder };
        Ok(builder.build()?.with_tiling(tiling))
    }
}

impl File {
    fn tiling(&self) -> Result<Tiling> {
        let size = self.cell_size.unwrap_or(1.0);
        ensure!(
            (1e-3..=5e3).contains(&size),
            InvalidInput,
            "`cell_size` is {size:?}, but must be from 0.001 to 5000"
        );
        let is_near = self.origin.iter().all(|part| part.abs() <= 1e9);
        ensure!(
            is_near,
            InvalidInput,
            "`origin` is {:?}, but must be within 1e9 of 0",
            self.origin
        );
        let offset = match self.grid {
            Shape::Square => None,
            Shape::OddRows => Some(HexOffset::OddRows),
            Shape::EvenRows => Some(HexOffset::EvenRows),
            Shape::OddColumns => Some(HexOffset::OddColumns),
            Shape::EvenColumns => Some(HexOffset::EvenColumns),
        };
        Ok(tiling(offset, size).at(self.origin))
    }
}

impl Word {
    fn piece(&self, name: &str) -> Result<Piece> {
        let span = match (self.span.map(|it| it.map(i32::from)), self.radius.map(i32::from)) {
            (None, None) => Span::One,
            (Some([across, deep]), None) if across.min(deep) >= 1 => Span::Rect(across, deep),
            (None, Some(radius @ 0..)) => Span::Radius(radius),
            _ => {
                return Err(error!(
                    InvalidInput,
                    "it may have a `span` from 1 or a `radius` from 0"
                ));
            }
        };
        let solid = self.solid.unwrap_or(true);
        let mut piece = Piece::new(name)
            .with_span(span)
            .with_height(self.height.unwrap_or(1.0))
            .with_clearance(self.clearance.unwrap_or(0.0))
            .with_cost(self.cost.unwrap_or(1.0))
            .with_traits(Traits::stopping(solid, self.opaque.unwrap_or(solid)));
        piece = self.model.as_deref().into_iter().fold(piece, Piece::with_model);
        piece = self.model_size.into_iter().fold(piece, Piece::with_model_size);
        let colour = self.colour.as_ref().map(colour).transpose()?;
        check(colour.into_iter().fold(piece, Piece::with_color))
    }
}

/// From `"#rrggbb"` and the like, or from a list of whole numbers to 255 or of fractions to 1.
fn colour(value: &serde_json::Value) -> Result<[u8; 4]> {
    let listed = || {
        let parts = value.as_array().filter(|parts| matches!(parts.len(), 3 | 4))?;
        let numbers: Vec<f64> = parts.iter().map(|it| it.as_f64()).collect::<Option<_>>()?;
        let most = if numbers.iter().all(|&it| it <= 1.0) { 1.0 } else { 255.0 };
        let byte = |n| numbers.get(n).map_or(255, |part: &f64| (part * 255.0 / most).round() as u8);
        numbers.iter().all(|it| (0.0..=most).contains(it)).then(|| [0, 1, 2, 3].map(byte))
    };
    value.as_str().and_then(parse_colour).or_else(listed).ok_or_else(|| {
        let value = value.to_string();
        error!(
            InvalidInput,
            "its colour is {value:.60}, but must be like \"#4a8f3c\" or [74, 143, 60]"
        )
    })
}

fn pattern(rows: &[String], words: &BTreeMap<&str, Piece>) -> Result<Vec<Vec<Piece>>> {
    let is_full = !rows.is_empty() && rows.iter().all(|row| !row.trim().is_empty());
    ensure!(is_full, InvalidInput, "it needs at least one row, and a word in each");
    let piece = |word: &str| {
        let missing = || unknown("word", word, words.keys().copied());
        words.get(word).cloned().ok_or_else(|| error!(InvalidInput, "{} [unknown-word]", missing()))
    };
    rows.iter().map(|row| row.split_whitespace().map(piece).collect()).collect()
}

fn repeated<T>(list: &[T], index: i32) -> &T {
    &list[i64::from(index).rem_euclid(list.len() as i64) as usize]
}
