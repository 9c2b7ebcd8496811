//! What the names in a document stand for.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use underfoot::cell::HexOffset;
use underfoot::map::{MapCell, Span, Tiling};
use underfoot::{Error, Result};

use super::expand::Expander;
use super::kdl;
use super::lists::LISTS;
use super::statement::{Body, STATEMENTS};
use crate::error::error;
use crate::io::quoted;
use crate::pieces::{SQRT_3, tiling};
use crate::place::Lines;

type Kernel<T> = Arc<dyn Fn(i32, i32) -> T + Send + Sync>;
type SpanWriter<T> = Box<dyn Fn(T, Span) -> T + Send + Sync>;

/// The names that statements use.
pub(super) struct Vocabulary<T> {
    pub words: BTreeMap<String, T>,
    pub kernels: BTreeMap<String, Kernel<T>>,
    pub span_writer: Option<SpanWriter<T>>,
}

pub(super) struct Element<T> {
    pub extent: Option<[i32; 2]>,
    pub body: Body<T>,
}

/// The words, kernels and elements that a game offers its documents, and the shape of their cells.
/// Clones share them.
///
/// ```
/// use underfoot::map::Piece;
/// use underfoot_formats::document::Surface;
///
/// let [grass, moss] = ["grass", "moss"].map(Piece::new);
/// let surface = Surface::builder()
///     .word("wall", Piece::new("wall").with_height(3.0))
///     .kernel("meadow", move |x, y| if (x + y) % 3 == 0 { &moss } else { &grass }.clone())
///     .element("yard", Some([5, 4]), "generate meadow; border wall")
///     .build()?;
/// assert_eq!(surface.elements().collect::<Vec<_>>(), ["yard"]);
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Surface<T> {
    vocabulary: Arc<Vocabulary<T>>,
    elements: Arc<BTreeMap<String, Element<T>>>,
    tiling: Tiling,
}

impl<T: MapCell> Surface<T> {
    /// Starts a surface with no names in it.
    pub fn builder() -> SurfaceBuilder<T> {
        let vocabulary =
            Vocabulary { words: BTreeMap::new(), kernels: BTreeMap::new(), span_writer: None };
        SurfaceBuilder { vocabulary, elements: BTreeMap::new() }
    }

    /// The same surface for maps with other cells than squares of size 1 from the origin.
    #[must_use]
    pub fn with_tiling(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// The same surface for maps of hexes. Where a square was 1 wide, a hex is 1 from its centre to
    /// a corner, and heights stay as they are.
    #[must_use]
    pub fn on_hexes(self, offset: HexOffset) -> Self {
        let (size, level) = (self.tiling.size(), self.tiling.at([0.0; 3]).elevation(1.0));
        let size = if self.tiling.hex_offset().is_some() { size / SQRT_3 } else { size };
        let tiling = tiling(Some(offset), size).level(level).at(self.tiling.origin());
        self.with_tiling(tiling)
    }

    /// The shape, size and origin of its maps' cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The cell that a word stands for.
    pub fn word(&self, name: &str) -> Option<&T> {
        self.vocabulary.words.get(name)
    }

    /// Its words, sorted.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.vocabulary.words.keys().map(String::as_str)
    }

    /// The names of its kernels, sorted.
    pub fn kernels(&self) -> impl Iterator<Item = &str> {
        self.vocabulary.kernels.keys().map(String::as_str)
    }

    /// The names of its elements, sorted.
    pub fn elements(&self) -> impl Iterator<Item = &str> {
        self.elements.keys().map(String::as_str)
    }

    pub(super) fn vocabulary(&self) -> &Vocabulary<T> {
        &self.vocabulary
    }

    pub(super) fn element(&self, name: &str) -> Option<&Element<T>> {
        self.elements.get(name)
    }
}

impl<T> fmt::Debug for Surface<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface")
            .field("words", &self.vocabulary.words.keys())
            .field("kernels", &self.vocabulary.kernels.keys())
            .field("elements", &self.elements.keys())
            .field("tiling", &self.tiling)
            .finish()
    }
}

/// A [`Surface`] in the making. Names may come in any order, and a later one replaces its namesake.
#[must_use]
pub struct SurfaceBuilder<T> {
    vocabulary: Vocabulary<T>,
    elements: BTreeMap<String, (Option<[i32; 2]>, String)>,
}

impl<T: MapCell> SurfaceBuilder<T> {
    /// Adds a name for one cell. If the cell has a span, only `set` can use it.
    pub fn word(mut self, name: &str, cell: T) -> Self {
        self.vocabulary.words.insert(name.into(), cell);
        self
    }

    /// Adds a pattern for `generate`. It is given `x` and `y` from the corner of the container.
    pub fn kernel(
        mut self,
        name: &str,
        cell_at: impl Fn(i32, i32) -> T + Send + Sync + 'static,
    ) -> Self {
        self.vocabulary.kernels.insert(name.into(), Arc::new(cell_at));
        self
    }

    /// Adds a container that paints `body`, which is statements in KDL. Without an `extent` its
    /// size is what they paint, or all the room that it is given.
    pub fn element(mut self, name: &str, extent: Option<[i32; 2]>, body: &str) -> Self {
        self.elements.insert(name.into(), (extent, body.into()));
        self
    }

    /// Lets `set` take `spanX` and `spanZ`, by saying how a cell is given another span.
    pub fn span_writer(mut self, write: impl Fn(T, Span) -> T + Send + Sync + 'static) -> Self {
        self.vocabulary.span_writer = Some(Box::new(write));
        self
    }

    /// Checks the elements.
    ///
    /// # Errors
    /// An element has a reserved name, or its body has a fault, whose place in it is given.
    pub fn build(self) -> Result<Surface<T>> {
        let (mut elements, mut expander) = (BTreeMap::new(), Expander::default());
        for (name, (extent, text)) in self.elements {
            check_not_reserved(&name)
                .map_err(|why| error!(InvalidInput, "{why} [reserved-name]"))?;
            let text = kdl::plain_line_ends(&text);
            let body = kdl::parse(&text).and_then(|it| expander.body(&it, &self.vocabulary));
            let body = body.map_err(|fault| {
                let place = format!("the body of the element {}", quoted(&name));
                Error::from(fault.located(&Lines::new(&text))).at(place)
            })?;
            elements.insert(name, Element { extent, body });
        }
        let (vocabulary, elements) = (Arc::new(self.vocabulary), Arc::new(elements));
        Ok(Surface { vocabulary, elements, tiling: Tiling::default() })
    }
}

impl<T> fmt::Debug for SurfaceBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SurfaceBuilder").finish_non_exhaustive()
    }
}

pub(super) fn check_not_reserved(name: &str) -> Result<(), String> {
    let structure = ["map", "layer", "element", "style", "repeat"];
    match structure.iter().chain(&LISTS).chain(&STATEMENTS).any(|&reserved| reserved == name) {
        true => Err(format!("`{name}` is reserved, so no element may have that name")),
        false => Ok(()),
    }
}
