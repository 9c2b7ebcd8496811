//! Authored maps: KDL and XML documents, whose names a [`Surface`] gives their meaning.
//!
//! ```
//! use underfoot_formats::document::{Document, Surface};
//!
//! let surface = Surface::from_json(r#"{"words": {"grass": {"height": 0.5}, "wall": {"height": 3}}}"#)?;
//! let yard = Document::build("map 8 6 { rect wall grass }", &surface)?;
//! assert_eq!((yard.map().surface([0, 0]), yard.map().surface([3, 3])), (Some(3.0), Some(0.5)));
//!
//! let fault = Document::build(r#"<map w="8" h="6"><fill cell="gras"/></map>"#, &surface).unwrap_err();
//! assert_eq!((fault.line(), fault.column(), fault.code()), (1, 18, "unknown-word"));
//! # Ok::<(), underfoot::Error>(())
//! ```

mod declarations;
mod diagnostic;
mod dump;
mod expand;
mod kdl;
mod kdl_literal;
mod lists;
mod node;
mod properties;
mod resolve;
mod statement;
mod surface;
mod surface_file;
mod xml;

use std::path::Path;

use underfoot::map::{Map, MapCell, Problem};

pub use self::diagnostic::Diagnostic;
use self::diagnostic::{Checked, Fault};
pub use self::dump::dump;
use self::resolve::Plan;
pub use self::surface::{Surface, SurfaceBuilder};
use crate::error::error;
use crate::io::{decode_text, in_file, read_file};
use crate::place::Lines;
use crate::scene::SceneBuilder;

/// The most bytes in a document.
const MAX_BYTES: usize = 1 << 27;

/// The map that a document builds, and what there is to warn of.
#[derive(Clone, Debug)]
pub struct Document<T> {
    map: Map<T>,
    warnings: Vec<Diagnostic>,
}

impl<T: MapCell> Document<T> {
    /// Builds the text or bytes of a document. It is XML if it starts with `<`, and otherwise KDL.
    ///
    /// # Errors
    /// The first fault, with its place. Nothing is built, so a game that reloads its maps keeps
    /// the one that it had.
    pub fn build(text: impl AsRef<[u8]>, surface: &Surface<T>) -> Result<Self, Diagnostic> {
        if text.as_ref().len() > MAX_BYTES {
            let fault = Fault::new("too-large", 0, format!("it is over {MAX_BYTES} bytes long"));
            return Err(fault.located(&Lines::new("")));
        }
        let text = kdl::plain_line_ends(&decode_text(text.as_ref()));
        let lines = Lines::new(&text);
        Self::of_text(&text, surface, &lines).map_err(|fault| fault.located(&lines))
    }

    /// Builds the document in a file.
    ///
    /// # Errors
    /// The file cannot be read, or has a fault. The message starts with `path:line:column`.
    pub fn read(path: impl AsRef<Path>, surface: &Surface<T>) -> underfoot::Result<Self> {
        let path = path.as_ref();
        let document = read_file(path).and_then(|bytes| Ok(Self::build(bytes, surface)?));
        document.map_err(|error| in_file(error, path))
    }

    fn of_text(text: &str, surface: &Surface<T>, lines: &Lines<'_>) -> Checked<Self> {
        let is_xml = text.trim_start().starts_with('<');
        let nodes = if is_xml { xml::parse(text) } else { kdl::parse(text) }?;
        let Plan { offset, size: [w, h], layers, mut warnings } =
            resolve::resolve(&nodes, surface)?;
        drop(nodes);

        let builder = Map::builder(w, h).tiling(surface.tiling());
        let builder = layers.into_iter().fold(builder, |map, (name, it)| map.layer(&name, it));
        let place = |problem: &Problem| problem.source_id().map_or(offset, |at| at as usize);
        let map =
            builder.build().map_err(|it| Fault::new(it.code(), place(&it), it.to_string()))?;
        for problem in map.warnings() {
            warnings.add(problem.code(), place(problem), || problem.to_string());
        }
        Ok(Self { map, warnings: warnings.located(lines) })
    }

    /// The layers, with their cells, instances and landmarks.
    pub fn map(&self) -> &Map<T> {
        &self.map
    }

    /// The map, to keep.
    pub fn into_map(self) -> Map<T> {
        self.map
    }

    /// What builds, but perhaps not as its author meant, in the order of the text.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

pub(crate) fn read_scene(bytes: &[u8], scene: &mut SceneBuilder) -> underfoot::Result<()> {
    let surface = scene.import.sized_surface().ok_or_else(|| {
        error!(
            InvalidInput,
            "a map document needs a surface (--surface FILE) to say what its words are"
        )
    })?;
    let Document { map, warnings } = Document::build(bytes, &surface)?;
    warnings.iter().for_each(|warning| scene.warn(warning.to_string()));
    scene.set_map(map)
}
