//! From nodes to a stamp for each layer. All layout is then the library's.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use underfoot::map::{Align, MapCell, Stamp};

use super::declarations::Declarations;
use super::diagnostic::{Checked, Fault, Warnings, unknown};
use super::expand::Expander;
use super::lists::{self, LISTS};
use super::node::{Node, Value};
use super::properties::{Pack, Properties};
use super::statement::{Body, STATEMENTS};
use super::surface::Surface;
use crate::io::quoted;

/// A document that is ready to paint.
pub(super) struct Plan<T> {
    /// Where the `map` node is.
    pub offset: usize,
    pub size: [i32; 2],
    pub layers: Vec<(String, Stamp<T>)>,
    pub warnings: Warnings,
}

pub(super) fn resolve<T: MapCell>(roots: &[Node], surface: &Surface<T>) -> Checked<Plan<T>> {
    let map = only_map(roots)?;
    let mut expander = Expander::default();
    let declared = Declarations::collect(roots, surface, &mut expander)?;
    let mut slots = map.slots();
    let size @ [w, h] = slots.integers(["w", "h"])?;
    slots.finish()?;
    if w <= 0 || h <= 0 {
        return Err(map.fault("bad-value", format!("the map is {w} x {h}, but needs a cell")));
    }
    let mut resolver = Resolver { declared: &declared, expander, resolved: FxHashMap::default() };
    let layers = resolver.layers(map)?;
    Ok(Plan { offset: map.offset, size, layers, warnings: resolver.expander.warnings })
}

fn only_map(roots: &[Node]) -> Checked<&Node> {
    if let Some(stray) = roots.iter().find(|node| node.kind != "map" && !node.is_declaration()) {
        let kind = quoted(&stray.kind);
        let message = match roots.iter().any(|node| node.kind == "map") {
            true => format!("{kind} is outside the map, where only `element` and `style` may be"),
            false => format!("the document has {kind} where its `map` should be"),
        };
        return Err(stray.fault("stray-root", message));
    }
    let mut maps = roots.iter().filter(|node| node.kind == "map");
    let has_size = |mut slots: super::node::Slots<'_>| {
        slots.optional("w").is_some() && slots.optional("h").is_some()
    };
    match (maps.next(), maps.next()) {
        (None, _) => Err(Fault::new("map-count", 0, "the document has no `map`")),
        (_, Some(second)) => Err(second.fault("map-count", "a document has only one `map`")),
        (Some(map), _) if has_size(map.slots()) => Ok(map),
        (Some(map), _) => Err(map.fault("map-count", "`map` needs both `w` and `h`")),
    }
}

/// What a container's place depends on.
struct Parent<'a> {
    pack: Pack,
    areas: BTreeSet<&'a str>,
}

struct Resolver<'a, T> {
    declared: &'a Declarations<'a, T>,
    expander: Expander,
    /// The stamp of the container at each offset and the nodes in it, so that copies share it.
    resolved: FxHashMap<usize, (Stamp<T>, usize)>,
}

impl<'a, T: MapCell> Resolver<'a, T> {
    fn layers(&mut self, map: &'a Node) -> Checked<Vec<(String, Stamp<T>)>> {
        let mut properties = self.declared.style("map");
        properties.apply(map, &["w", "h"])?;
        let nodes = self.expander.unroll(&map.children)?;
        let (declared, own): (Vec<_>, Vec<_>) = nodes.iter().partition(|it| it.kind == "layer");
        let main = self.contents(map, &properties, &own, &mut Body::default())?;
        let has_main = declared.is_empty() || own.iter().any(|node| !node.is_declaration());
        let mut layers = Vec::from_iter(has_main.then(|| ("main".to_owned(), main)));

        let mut names = FxHashSet::default();
        for node in declared {
            let mut slots = node.slots();
            let name = slots.required("name")?.text();
            node.allow_properties(&["name", "cols", "rows", "areas"])?;
            self.expander.ignore_arguments(node, slots.unused);
            let refuse =
                |code, why| Err(node.fault(code, format!("layer {} {why}", quoted(&name))));
            if !names.insert(name.clone()) {
                return refuse("duplicate-layer", "is declared twice");
            } else if has_main && name == "main" {
                return refuse("duplicate-layer", "has the name of the map's own contents");
            } else if node.children.iter().all(Node::is_declaration) {
                return refuse("empty-layer", "has nothing in it");
            }
            let (style, nodes) =
                (self.declared.style("layer"), self.expander.unroll(&node.children)?);
            layers.push((name.into(), self.contents(node, &style, &nodes, &mut Body::default())?));
        }
        Ok(layers)
    }

    /// A stamp that paints `body` and the statements among `nodes`, which are added to it, and
    /// then packs the rest.
    fn contents(
        &mut self,
        node: &Node,
        properties: &Properties<'_>,
        nodes: &[&'a Node],
        body: &mut Body<T>,
    ) -> Checked<Stamp<T>> {
        let tracks = lists::tracks(node)?;
        let implied = if node.has_any(&LISTS) { Pack::Flow } else { Pack::Stack };
        let pack = properties.pack.unwrap_or(implied);
        if pack != Pack::Flow {
            self.ignore(node, &["cols", "rows", "areas", "gapx", "gapy"], "the pack is not flow");
        }
        if pack != Pack::Scatter {
            self.ignore(node, &["seed"], "the pack is not scatter");
        }

        let mut containers = Vec::new();
        for &child in nodes.iter().filter(|child| !child.is_declaration()) {
            if STATEMENTS.contains(&&*child.kind) {
                self.expander.add_statement(body, child, self.declared.surface.vocabulary())?;
            } else if self.declared.is_container(&child.kind) {
                containers.push(child);
            } else {
                return Err(self.misplaced(child));
            }
        }
        let areas = node.property("areas").map(Value::text).unwrap_or_default();
        let parent = Parent { pack, areas: lists::area_names(&areas) };
        let children = containers.into_iter().map(|child| self.shared(child, &parent));
        let children = children.collect::<Checked<Vec<_>>>()?;
        let [across, down] = properties.gap.or(0).unwrap_or_default().map(|gap| gap.max(0));
        let stamp = match pack {
            Pack::Stack => Stamp::stack(children),
            Pack::Scatter => Stamp::scatter(properties.seed.unwrap_or(0), children),
            Pack::Flow => Stamp::grid(tracks.gap(across, down), children),
        };
        let stamp = stamp.padded(properties.pad.unwrap_or(0).max(0));
        Ok(stamp.with_all(std::mem::take(&mut body.styles)).source_id(node.offset as u32))
    }

    fn misplaced(&self, node: &Node) -> Fault {
        match node.kind.as_str() {
            "map" => node.fault("map-count", "a document has only one `map`"),
            "layer" => node.fault("misplaced-layer", "a layer must be directly in the map"),
            list if LISTS.contains(&list) => {
                let message = format!("`{list}` is a property of the container: {list}=\"...\"");
                node.fault("misplaced-list", message)
            }
            kind => {
                let others = ["layer", "element", "style", "repeat"];
                let known = self.declared.containers().chain(STATEMENTS).chain(others);
                let mut message = unknown("element", kind, known);
                if self.declared.surface.word(kind).is_some() {
                    message = format!("{} is a word; paint it with `fill` or `set`", quoted(kind));
                }
                node.fault("unknown-element", message)
            }
        }
    }

    fn shared(&mut self, node: &'a Node, parent: &Parent<'_>) -> Checked<Stamp<T>> {
        if let Some((stamp, nodes)) = self.resolved.get(&node.offset) {
            return self.expander.spend(*nodes, node).map(|()| stamp.clone());
        }
        let before = self.expander.spent;
        let stamp = self.container(node, parent)?;
        self.resolved.insert(node.offset, (stamp.clone(), self.expander.spent - before));
        Ok(stamp)
    }

    fn container(&mut self, node: &'a Node, parent: &Parent<'_>) -> Checked<Stamp<T>> {
        let mut properties = self.declared.style(&node.kind);
        properties.apply(node, &[])?;
        self.expander.ignore_arguments(node, &node.arguments);
        let (element, mut body) = (self.declared.element(&node.kind), Body::default());
        if let Some(element) = element {
            self.expander.spend(element.body.styles.len(), node)?;
            body.extend(&element.body, node);
        }
        let nodes = self.expander.unroll(&node.children)?;
        let stamp = self.contents(node, &properties, &nodes, &mut body)?;
        let [w, h] = self.size(node, &properties, element.and_then(|it| it.extent), &body)?;
        self.placed(stamp.sized(w, h).tagged(&node.kind), node, &properties, parent)
    }

    fn size(
        &mut self,
        node: &Node,
        properties: &Properties<'_>,
        extent: Option<[i32; 2]>,
        body: &Body<T>,
    ) -> Checked<[i32; 2]> {
        let (given, measure) = (properties.size.or(0), body.measure());
        if let Some(measure @ [w, h]) = measure.filter(|_| body.has_span) {
            let differs = |size: &[i32; 2]| (0..2).any(|n| size[n] > 0 && size[n] != measure[n]);
            if let Some([across, deep]) = given.into_iter().chain(extent).find(differs) {
                let message = format!(
                    "{} is given the size {across} x {deep}, but what spans in it needs {w} x {h}",
                    quoted(&node.kind)
                );
                return Err(node.fault("span-size-mismatch", message));
            }
        }
        let missing = (0..2).find(|&axis| given.is_some() && properties.size.0[axis].is_none());
        if let Some((axis, extent)) = missing.zip(extent).filter(|(axis, extent)| extent[*axis] > 0)
        {
            self.expander.warnings.add("half-size", node.offset, || {
                let (given, lost, length) = (["h", "w"][axis], ["w", "h"][axis], extent[axis]);
                format!(
                    "`{given}` alone drops the element's {lost}={length}, so it takes all the room"
                )
            });
        }
        Ok(given.or(extent).or(measure).unwrap_or_default())
    }

    fn placed(
        &mut self,
        stamp: Stamp<T>,
        node: &Node,
        properties: &Properties<'_>,
        &Parent { pack: parent, ref areas }: &Parent<'_>,
    ) -> Checked<Stamp<T>> {
        let (at, places) = (properties.at.or(0), ["place", "hplace", "vplace"]);
        if parent != Pack::Flow {
            let names = ["area", "col", "row", "colspan", "rowspan"];
            self.ignore(node, &names, "the parent's pack is not flow");
        }
        match (parent, at) {
            (Pack::Stack, Some([x, y])) => {
                self.ignore(node, &places, "`x` and `y` place it");
                return Ok(stamp.at(x, y));
            }
            (_, Some(_)) => {
                let message = "`x` and `y` need a parent whose pack is stack";
                return Err(node.fault("xy-outside-stack", message));
            }
            (Pack::Scatter, _) => self.ignore(node, &places, "it is scattered"),
            _ => {}
        }
        let [across, down] = properties.place.map(|align| align.unwrap_or(Align::Start));
        let (stamp, spans) =
            (stamp.aligned(across, down), properties.spans.or(1).unwrap_or([1, 1]));
        match (properties.area, properties.tracks.or(0), spans) {
            _ if parent != Pack::Flow => Ok(stamp),
            (None, None, [1, 1]) => Ok(stamp),
            (Some(area), None, [1, 1]) => match &*area.text() {
                name if areas.contains(name) => Ok(stamp.in_area(name)),
                name => {
                    Err(node.fault("unknown-area", unknown("area", name, areas.iter().copied())))
                }
            },
            (None, Some(first), _) => Ok(stamp.in_tracks(first, spans)),
            (None, ..) => Err(node.fault("bad-slot", "a span of tracks needs `col` or `row`")),
            _ => Err(node.fault("bad-slot", "`area` cannot go with `col`, `row` or their spans")),
        }
    }

    fn ignore(&mut self, node: &Node, names: &[&str], why: &str) {
        if let Some(name) = names.iter().find(|name| node.has_any(&[name])) {
            let message = || format!("`{name}` does nothing here, since {why}");
            self.expander.warnings.add("ignored", node.offset, message);
        }
    }
}
