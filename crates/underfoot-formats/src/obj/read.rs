//! Reading OBJ.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use underfoot::{Result, Traits, Transform};

use super::{polygon, shells};
use crate::error::{ensure, error};
use crate::io::{checked_name, decode_text, numbered_lines, parse_point, quoted};
use crate::scene::SceneBuilder;
use crate::weld::Welder;

/// Statements that say nothing of where surfaces are, or only support one that is reported.
const IGNORED: [&str; 28] = [
    "vt",
    "vn",
    "vp",
    "vc",
    "s",
    "mg",
    "usemtl",
    "mtllib",
    "usemap",
    "maplib",
    "bevel",
    "c_interp",
    "d_interp",
    "lod",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
    "cstype",
    "deg",
    "bmat",
    "step",
    "parm",
    "trim",
    "hole",
    "scrv",
    "sp",
    "end",
];

#[derive(Default)]
struct Reader {
    all: Welder,
    /// The welded vertex for each `v` statement.
    stated: Vec<u32>,
    /// The names of the current object and group.
    names: (String, String),
    /// The number of the prop that takes faces now, once a face has asked; `None` if skipped.
    current: Option<Option<u32>>,
    known: FxHashMap<(String, String), Option<u32>>,
    prop_names: Vec<String>,
    prop_traits: Vec<Traits>,
    prop_of_triangle: Vec<u32>,
    corners: Vec<u32>,
    first_unknown: Option<String>,
    unknown: usize,
}

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let text = decode_text(bytes);
    let mut reader = Reader::default();
    let mut lines = numbered_lines(&text).map(|(number, line)| (number, uncommented(line)));
    while let Some((number, line)) = lines.next() {
        let mut line = Cow::Borrowed(line);
        // Only lists go on to another line: a name or a folder may itself end in a backslash.
        while line.ends_with('\\') && !line.starts_with(['o', 'g', 'm', 'u']) {
            let joined = line.to_mut();
            joined.pop();
            joined.extend([" ", lines.next().map_or("", |(_, next)| next)]);
        }
        reader.statement(&line, scene).map_err(|error| error.at(format_args!("line {number}")))?;
    }
    reader.finish(scene)
}

fn uncommented(line: &str) -> &str {
    // Names such as "Cube#2" and "Box #2" are common.
    let is_name = matches!(line.trim_start().as_bytes(), [b'o' | b'g', b' ' | b'\t', ..]);
    let comment = if is_name { line.find(" # ") } else { line.find('#') };
    line[..comment.unwrap_or(line.len())]
        .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}'))
}

impl Reader {
    fn statement(&mut self, line: &str, scene: &mut SceneBuilder) -> Result<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is = |name: &str| keyword.eq_ignore_ascii_case(name);
        if is("v") {
            self.stated.push(self.all.vertex(parse_point(rest.split_whitespace())?));
        } else if is("f") || is("fo") {
            self.face(rest, scene)?;
        } else if is("o") {
            (self.names, self.current) =
                ((checked_name(rest.trim())?.to_owned(), String::new()), None);
        } else if is("g") {
            (self.names.1, self.current) = (checked_name(rest.trim())?.to_owned(), None);
        } else if is("p") || is("l") {
            scene.left_out(1, "points and lines");
        } else if is("curv") || is("curv2") || is("surf") {
            scene.left_out(1, "free-form curves and surfaces (export them as meshes)");
        } else if !line.is_empty() && !IGNORED.into_iter().any(is) {
            self.first_unknown.get_or_insert_with(|| quoted(line));
            self.unknown += 1;
        }
        Ok(())
    }

    fn face(&mut self, words: &str, scene: &SceneBuilder) -> Result<()> {
        self.corners.clear();
        let known = self.stated.len() as i64;
        for word in words.split_whitespace() {
            let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
            let number =
                number.ok_or_else(|| error!(Corrupt, "{} is not a vertex number", quoted(word)))?;
            let index = if number < 0 { known + number } else { number - 1 };
            ensure!(
                (0..known).contains(&index),
                Corrupt,
                "a face uses vertex {number}, but {known} come before it, numbered from 1"
            );
            self.corners.push(self.stated[index as usize]);
        }
        let count = self.corners.len();
        ensure!(count >= 3, Corrupt, "a face has {count} corners, but needs at least 3");
        if let Some(prop) = self.current_prop(scene) {
            polygon::triangulate(&self.corners, &self.all.vertices, &mut self.all.triangles)?;
            self.prop_of_triangle.resize(self.all.triangles.len(), prop);
        }
        Ok(())
    }

    fn current_prop(&mut self, scene: &SceneBuilder) -> Option<u32> {
        *self.current.get_or_insert_with(|| {
            *self.known.entry(self.names.clone()).or_insert_with(|| {
                let (name, ancestors) = match (&*self.names.0, &*self.names.1) {
                    ("", "") => (scene.default_name, None),
                    (name, "") | ("", name) => (name, None),
                    (object, group) => (group, Some(object)),
                };
                let traits = scene.import.choose(name, ancestors.as_slice(), Traits::SOLID)?;
                self.prop_names.push(name.to_owned());
                self.prop_traits.push(traits);
                Some(self.prop_names.len() as u32 - 1)
            })
        })
    }

    fn finish(mut self, scene: &mut SceneBuilder) -> Result<()> {
        ensure!(!self.known.is_empty(), Corrupt, "it has no faces (`f` lines)");
        if let Some(first) = self.first_unknown {
            scene.warn(format!("left out lines that are not OBJ: {}, first {first}", self.unknown));
        }
        let Welder { vertices, triangles, .. } = &self.all;
        let shells =
            shells::gather(vertices, triangles, &mut self.prop_of_triangle, &self.prop_traits);
        if shells > 0 {
            scene.warn(format!(
                "closed shells that span groups went into their first group, to stay solid: {shells}"
            ));
        }
        let mut welders: Vec<_> = self.prop_names.iter().map(|_| Welder::default()).collect();
        for (triangle, &prop) in triangles.iter().zip(&self.prop_of_triangle) {
            welders[prop as usize].triangle(triangle.map(|corner| vertices[corner as usize]));
        }
        for ((welder, name), traits) in
            welders.into_iter().zip(self.prop_names).zip(self.prop_traits)
        {
            if let Some(mesh) = welder.finish()? {
                scene.place(&name, &mesh, Transform::IDENTITY, traits)?;
            }
        }
        Ok(())
    }
}
