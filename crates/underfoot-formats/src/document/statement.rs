//! Statements as styles, and the size that a body of them implies.

use underfoot::map::{Align, MapCell, Rect, Span, Style};

use super::diagnostic::{Checked, unknown};
use super::node::{Node, Slots};
use super::properties::ALIGNMENTS;
use super::surface::Vocabulary;
use crate::io::quoted;

pub(super) const STATEMENTS: [&str; 6] = ["fill", "fillRect", "set", "border", "rect", "generate"];
const RECTANGLE: [&str; 4] = ["x", "y", "w", "h"];

/// Statements in order.
#[derive(Clone)]
pub(super) struct Body<T> {
    pub styles: Vec<Style<T>>,
    /// The far corner of what they paint, or `None` if that depends on the box.
    reach: Option<[i32; 2]>,
    pub has_span: bool,
}

impl<T> Default for Body<T> {
    fn default() -> Self {
        Self { styles: Vec::new(), reach: Some([0, 0]), has_span: false }
    }
}

impl<T: MapCell> Body<T> {
    fn whole_box(style: Style<T>) -> Self {
        Self { styles: vec![style], reach: None, has_span: false }
    }

    fn within(Rect { x, y, w, h }: Rect, style: Style<T>) -> Self {
        Self { reach: Some([x.saturating_add(w), y.saturating_add(h)]), ..Self::whole_box(style) }
    }

    /// Adds `more`. Whatever goes wrong in painting it will be blamed on the node `blamed`.
    pub fn extend(&mut self, more: &Self, blamed: &Node) {
        self.styles.extend(more.styles.iter().map(|it| it.clone().source_id(blamed.offset as u32)));
        self.reach = self.reach.zip(more.reach).map(|(a, b)| [a[0].max(b[0]), a[1].max(b[1])]);
        self.has_span |= more.has_span;
    }

    pub fn measure(&self) -> Option<[i32; 2]> {
        self.reach.filter(|[width, _]| *width > 0)
    }
}

impl<T: MapCell> Vocabulary<T> {
    /// The body of the one statement `node`.
    pub(super) fn statement(&self, node: &Node) -> Checked<Body<T>> {
        let mut slots = node.slots();
        let has_rectangle = node.has_any(&["x", "y"]) || node.arguments.len() >= 2;
        let mut rectangle_then = |last: &str| {
            node.allow_properties(&["x", "y", "w", "h", last])?;
            slots.integers(RECTANGLE).map(|[x, y, w, h]| Rect::new(x, y, w, h))
        };
        let body = match (node.kind.as_str(), has_rectangle) {
            ("fillRect", _) => {
                let area = rectangle_then("cell")?;
                Body::within(area, Style::fill_rect(area, self.paint(node, &mut slots, "cell")?))
            }
            ("border", true) => {
                let area = rectangle_then("cell")?;
                Body::within(area, Style::border_rect(area, self.paint(node, &mut slots, "cell")?))
            }
            ("generate", true) => {
                let area = rectangle_then("kernel")?;
                Body::within(area, Style::texture_rect(area, self.kernel(node, &mut slots)?))
            }
            (kind @ ("fill" | "border"), _) => {
                node.allow_properties(&["cell"])?;
                let cell = self.paint(node, &mut slots, "cell")?;
                Body::whole_box(if kind == "fill" {
                    Style::fill(cell)
                } else {
                    Style::border(cell)
                })
            }
            ("generate", _) => {
                node.allow_properties(&["kernel"])?;
                Body::whole_box(Style::texture(self.kernel(node, &mut slots)?))
            }
            ("rect", _) => {
                node.allow_properties(&["edge", "floor"])?;
                let edge = self.paint(node, &mut slots, "edge")?;
                Body::whole_box(Style::rect(edge, self.paint(node, &mut slots, "floor")?))
            }
            ("set", _) => self.set(node, &mut slots)?,
            (kind, _) => {
                let missing = unknown("statement", kind, STATEMENTS);
                let message = format!("an element holds only statements, and {missing}");
                return Err(node.fault("unknown-statement", message));
            }
        };
        slots.finish().map(|()| body)
    }

    fn word(&self, node: &Node, word: &str) -> Checked<T> {
        self.words.get(word).cloned().ok_or_else(|| {
            node.fault("unknown-word", unknown("word", word, self.words.keys().map(String::as_str)))
        })
    }

    /// A word to paint an area with.
    fn paint(&self, node: &Node, slots: &mut Slots<'_>, slot: &str) -> Checked<T> {
        let word = slots.word(slot)?;
        Some(self.word(node, word)?).filter(|cell| cell.span().is_one()).ok_or_else(|| {
            let message = format!("{} spans several cells, so only `set` can use it", quoted(word));
            node.fault("span-in-area", message)
        })
    }

    fn kernel(
        &self,
        node: &Node,
        slots: &mut Slots<'_>,
    ) -> Checked<impl Fn(i32, i32) -> T + Send + Sync + use<T>> {
        let name = slots.word("kernel")?;
        let kernel = self.kernels.get(name).cloned().ok_or_else(|| {
            let known = self.kernels.keys().map(String::as_str);
            node.fault("unknown-kernel", unknown("kernel", name, known))
        })?;
        Ok(move |x, y| kernel(x, y))
    }

    fn set(&self, node: &Node, slots: &mut Slots<'_>) -> Checked<Body<T>> {
        let axes = [["hplace", "halign"], ["vplace", "valign"]];
        let others = ["x", "y", "cell", "spanX", "spanZ"];
        node.allow_properties(&[&others, axes.as_flattened()].concat())?;
        let is_exact = node.has_any(&["x", "y"]) || node.arguments.len() == 3;
        let is_aligned = node.has_any(axes.as_flattened());
        let named_cells = usize::from(node.has_any(&["cell"]));
        let twice = axes.iter().find(|names| names.iter().all(|name| node.has_any(&[name])));
        let refuse = |why: String| Err(node.fault("set-form", why));
        if let Some([name, synonym]) = twice {
            return refuse(format!("`{name}` and `{synonym}` are the same; give one"));
        } else if is_exact && is_aligned {
            return refuse("`set` takes a position or an alignment, but not both".into());
        } else if !is_exact && !is_aligned && node.arguments.len() + named_cells != 1 {
            return refuse("`set` takes `x y cell`, `hplace= vplace= cell` or `cell` alone".into());
        }

        let at = is_exact.then(|| slots.integers(["x", "y"])).transpose()?;
        let mut aligns = [Align::Start; 2];
        for (align, [name, synonym]) in aligns.iter_mut().zip(axes).filter(|_| is_aligned) {
            let has_spare = slots.unused.len() + named_cells > 1;
            let named = node.property(synonym).or(node.property(name));
            if let Some(value) = named.or_else(|| has_spare.then(|| slots.optional(name))?) {
                *align = node.choice(name, value, &ALIGNMENTS)?;
            }
        }
        let cell = self.resized(node, self.word(node, slots.word("cell")?)?)?;
        let [w, h] = sides(cell.span());
        let body = match at {
            Some([x, y]) => Body::within(Rect::new(x, y, w, h), Style::cell([x, y], cell)),
            None => Body::whole_box(Style::cell_aligned(aligns[0], aligns[1], cell)),
        };
        Ok(Body { has_span: [w, h] != [1, 1], ..body })
    }

    /// `cell` with any span that the statement gives it.
    fn resized(&self, node: &Node, cell: T) -> Checked<T> {
        let side = |name| node.property(name).map(|value| node.integer(name, value)).transpose();
        let why = match (side("spanX")?, side("spanZ")?, &self.span_writer) {
            (None, None, _) => return Ok(cell),
            (.., None) => "this surface does not let a statement size a cell",
            (None, ..) | (_, None, _) => "`spanX` and `spanZ` go together",
            (Some(..1), ..) | (_, Some(..1), _) => "`spanX` and `spanZ` must be at least 1",
            _ if matches!(cell.span(), Span::Radius(1..)) => "a word with a radius has no sides",
            (Some(1), Some(1), Some(write)) => return Ok(write(cell, Span::One)),
            (Some(x), Some(z), Some(write)) => return Ok(write(cell, Span::Rect(x, z))),
        };
        Err(node.fault("bad-span", why))
    }
}

fn sides(span: Span) -> [i32; 2] {
    match span {
        Span::Rect(across, deep) => [across, deep],
        Span::Radius(radius) => [radius.saturating_mul(2).saturating_add(1); 2],
        _ => [1, 1],
    }
}
