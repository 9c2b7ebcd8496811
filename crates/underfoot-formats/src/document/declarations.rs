//! The `element` and `style` nodes, which hold for the whole document wherever they stand.

use std::collections::BTreeMap;

use underfoot::map::MapCell;

use super::diagnostic::{Checked, unknown};
use super::expand::Expander;
use super::lists::LISTS;
use super::node::{Node, Value};
use super::properties::Properties;
use super::surface::{Element, Surface, check_not_reserved};
use crate::io::quoted;

/// The containers that need no declaration.
const BUILT_IN: [&str; 2] = ["plot", "grid"];

pub(super) struct Declarations<'a, T> {
    pub surface: &'a Surface<T>,
    elements: BTreeMap<String, Element<T>>,
    rules: BTreeMap<String, Properties<'a>>,
}

impl<'a, T: MapCell> Declarations<'a, T> {
    pub fn collect(
        roots: &'a [Node],
        surface: &'a Surface<T>,
        expander: &mut Expander,
    ) -> Checked<Self> {
        let mut all = Self { surface, elements: BTreeMap::new(), rules: BTreeMap::new() };
        let mut nodes = Vec::new();
        find(roots, &mut nodes);
        let of_kind = |kind: &'static str| nodes.iter().filter(move |node| node.kind == kind);
        of_kind("element").try_for_each(|node| all.add_element(node, expander))?;
        of_kind("style").try_for_each(|node| all.add_rule(node, expander))?;
        Ok(all)
    }

    pub fn element(&self, name: &str) -> Option<&Element<T>> {
        self.elements.get(name).or(self.surface.element(name))
    }

    pub fn is_container(&self, kind: &str) -> bool {
        BUILT_IN.contains(&kind) || self.element(kind).is_some()
    }

    pub fn containers(&self) -> impl Iterator<Item = &str> {
        self.elements.keys().map(String::as_str).chain(self.surface.elements()).chain(BUILT_IN)
    }

    pub fn style(&self, kind: &str) -> Properties<'a> {
        self.rules.get(kind).copied().unwrap_or_default()
    }

    fn add_element(&mut self, node: &Node, expander: &mut Expander) -> Checked<()> {
        let mut slots = node.slots();
        if let (None, Some(Value::Integer(_))) = (node.property("name"), slots.unused.first()) {
            return Err(node.fault("missing-argument", "`element` needs a name first"));
        }
        let name = slots.required("name")?.text();
        check_not_reserved(&name).map_err(|why| node.fault("reserved-name", why))?;
        node.allow_properties(&["name", "w", "h"])?;
        let has_extent = node.has_any(&["w", "h"]) || !slots.unused.is_empty();
        let extent = has_extent.then(|| slots.integers(["w", "h"])).transpose()?;
        slots.finish()?;
        let body = expander.body(&node.children, self.surface.vocabulary())?;
        if self.element(&name).is_some() {
            let place = if self.elements.contains_key(&*name) { "document" } else { "surface" };
            let message = format!("the {place} has an element {} already", quoted(&name));
            return Err(node.fault("duplicate-element", message));
        }
        self.elements.insert(name.into(), Element { extent, body });
        Ok(())
    }

    fn add_rule(&mut self, node: &'a Node, expander: &mut Expander) -> Checked<()> {
        let mut slots = node.slots();
        let name = slots.required("name")?.text();
        if let Some(list) = LISTS.iter().find(|list| node.has_any(&[list])) {
            let message = format!("a style cannot give `{list}`; put it on the container");
            return Err(node.fault("misplaced-list", message));
        }
        expander.ignore_arguments(node, slots.unused);
        expander.ignore_children(node);
        let structure = ["map", "layer"];
        if !self.is_container(&name) && !structure.contains(&&*name) {
            expander.warnings.add("unused-style", node.offset, || {
                let missing = unknown("element", &name, self.containers().chain(structure));
                format!("this style applies to nothing: {missing}")
            });
        }
        self.rules.entry(name.into()).or_default().apply_rule(node, &mut expander.warnings)
    }
}

fn find<'a>(nodes: &'a [Node], found: &mut Vec<&'a Node>) {
    for node in nodes {
        match node.is_declaration() {
            true => found.push(node),
            false => find(&node.children, found),
        }
    }
}
