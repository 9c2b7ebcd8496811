//! A container's properties, and how style rules and its own cascade.

use underfoot::map::Align;

use super::diagnostic::{Checked, Warnings};
use super::node::{Node, Value};

pub(super) const ALIGNMENTS: [(&str, Align); 4] = [
    ("start", Align::Start),
    ("center", Align::Center),
    ("end", Align::End),
    ("stretch", Align::Stretch),
];
const PACKS: [(&str, Pack); 3] =
    [("stack", Pack::Stack), ("flow", Pack::Flow), ("scatter", Pack::Scatter)];
const NAMES: [&str; 20] = [
    "w", "h", "x", "y", "hplace", "vplace", "place", "area", "col", "row", "colspan", "rowspan",
    "pack", "pad", "gapx", "gapy", "seed", "cols", "rows", "areas",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pack {
    Stack,
    Flow,
    Scatter,
}

/// Two properties that a style rule replaces together.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair(pub [Option<i32>; 2]);

impl Pair {
    /// Both halves, if either was given.
    pub fn or(self, missing: i32) -> Option<[i32; 2]> {
        (self.0 != [None; 2]).then(|| self.0.map(|half| half.unwrap_or(missing)))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Properties<'a> {
    pub size: Pair,
    pub at: Pair,
    pub gap: Pair,
    pub spans: Pair,
    /// `col` and `row`, which unlike the pairs above cascade one by one.
    pub tracks: Pair,
    pub place: [Option<Align>; 2],
    pub area: Option<&'a Value>,
    pub pack: Option<Pack>,
    pub pad: Option<i32>,
    pub seed: Option<i32>,
}

impl<'a> Properties<'a> {
    /// Takes the properties of `node` in order, but for the `skipped` ones.
    pub fn apply(&mut self, node: &'a Node, skipped: &[&str]) -> Checked<()> {
        for (name, value) in node.properties.iter().filter(|it| !skipped.contains(&&*it.0)) {
            let integer = || node.integer(name, value).map(Some);
            let align = || node.choice(name, value, &ALIGNMENTS).map(Some);
            match name.as_str() {
                "w" => self.size.0[0] = integer()?,
                "h" => self.size.0[1] = integer()?,
                "x" => self.at.0[0] = integer()?,
                "y" => self.at.0[1] = integer()?,
                "gapx" => self.gap.0[0] = integer()?,
                "gapy" => self.gap.0[1] = integer()?,
                "colspan" => self.spans.0[0] = integer()?,
                "rowspan" => self.spans.0[1] = integer()?,
                "col" => self.tracks.0[0] = integer()?,
                "row" => self.tracks.0[1] = integer()?,
                "hplace" => self.place[0] = align()?,
                "vplace" => self.place[1] = align()?,
                "place" => self.place = [align()?; 2],
                "area" => self.area = Some(value),
                "pack" => self.pack = Some(node.choice(name, value, &PACKS)?),
                "pad" => self.pad = integer()?,
                "seed" => self.seed = integer()?,
                // The lists do not cascade.
                "cols" | "rows" | "areas" => {}
                _ => return Err(node.unknown_property(name, &NAMES)),
            }
        }
        Ok(())
    }

    /// Takes a later style rule.
    pub fn apply_rule(&mut self, rule: &'a Node, warnings: &mut Warnings) -> Checked<()> {
        let pairs = [
            (&mut self.size, ["w", "h"]),
            (&mut self.at, ["x", "y"]),
            (&mut self.gap, ["gapx", "gapy"]),
            (&mut self.spans, ["colspan", "rowspan"]),
        ];
        for (pair, names) in pairs.into_iter().filter(|(_, names)| rule.has_any(names)) {
            let earlier = names.into_iter().zip(std::mem::take(pair).0);
            for (name, _) in earlier.filter(|it| it.1.is_some() && !rule.has_any(&[it.0])) {
                warnings.add("pair-reset", rule.offset, || {
                    format!("this rule drops the `{name}` of an earlier one; give both to keep it")
                });
            }
        }
        self.apply(rule, &["name"])
    }
}
