//! Map documents, and the surfaces that say what their names stand for.

use mlua::Value;
use underfoot::map::Piece;
use underfoot_formats::document::{Document, Surface};

use super::Map;
use super::pieces::{PieceOptions, Tiling};
use crate::bridge::{Arg, Keyed, Result, Type, calls, options};

options!(
    /// What a document's names stand for.
    struct SurfaceOptions {
        /// A piece with no name has its word for one.
        words: Keyed<String, PieceOptions>,
        elements: Option<Keyed<String, ElementOptions>>,
        tiling: Option<Tiling>,
    }

    /// A part that documents can place by name.
    struct ElementOptions {
        /// Its columns and rows.
        extent: Option<[i32; 2]>,
        /// Its statements, in KDL.
        body: String,
    }
);

impl SurfaceOptions {
    fn build(self) -> Result<Surface<Piece>> {
        let mut builder = Surface::builder().span_writer(Piece::with_span);
        for (word, options) in self.words.0 {
            let piece = options.piece(&word).map_err(|it| it.within(&word).within("words"))?;
            builder = builder.word(&word, piece);
        }
        for (name, element) in self.elements.into_iter().flat_map(|elements| elements.0) {
            builder = builder.element(&name, element.extent, &element.body);
        }
        let tilings = self.tiling.into_iter().map(Into::into);
        Ok(tilings.fold(builder.build()?, Surface::with_tiling))
    }
}

impl Arg for Surface<Piece> {
    fn given() -> Type {
        Type::Either(vec![Type::String, SurfaceOptions::given()])
            .named("Surface", "The path of a surface file, or a table.")
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            Value::String(_) => Ok(Self::read(String::read(value)?)?),
            _ => SurfaceOptions::read(value)?.build(),
        }
    }
}

calls!(
    pub mod functions {
        /// Builds a map from KDL or XML. A fault in the text gives nil, and its place and cause.
        fn parseMap(text: String, surface: Surface<Piece>) -> (Option<Map>, Option<String>) {
            match Document::build(text, &surface) {
                Ok(document) => {
                    let warnings = document.warnings().iter().map(ToString::to_string).collect();
                    (Some(Map { layers: document.into_map(), warnings }), None)
                }
                Err(fault) => (None, Some(fault.to_string())),
            }
        }
    }
);
