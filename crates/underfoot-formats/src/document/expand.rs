//! Unrolling `repeat`, within a limit for the whole document.

use underfoot::map::MapCell;

use super::diagnostic::{Checked, Warnings};
use super::node::{Node, Value};
use super::statement::Body;
use super::surface::Vocabulary;
use crate::io::quoted;
use crate::xml::MAX_NODES;

/// The most rounds of a `repeat`, and the most nodes that it may add to.
const MAX_REPEAT: usize = 100_000;

/// Counts nodes as if every `repeat` and element were written out, and gathers warnings.
#[derive(Default)]
pub(super) struct Expander {
    pub spent: usize,
    pub warnings: Warnings,
}

impl Expander {
    pub fn spend(&mut self, nodes: usize, at: &Node) -> Checked<()> {
        self.spent += nodes;
        if self.spent > MAX_NODES {
            let message = format!("written out in full, the document has over {MAX_NODES} nodes");
            return Err(at.fault("repeat-limit", message));
        }
        Ok(())
    }

    /// `nodes` with each `repeat` replaced by its copies.
    pub fn unroll<'a>(&mut self, nodes: &'a [Node]) -> Checked<Vec<&'a Node>> {
        let mut list = Vec::with_capacity(nodes.len());
        self.unroll_into(nodes, &mut list).map(|()| list)
    }

    fn unroll_into<'a>(&mut self, nodes: &'a [Node], list: &mut Vec<&'a Node>) -> Checked<()> {
        for node in nodes {
            self.spend(1, node)?;
            if node.kind != "repeat" {
                list.push(node);
                continue;
            }
            let mut slots = node.slots();
            let [count] = slots.integers(["count"])?;
            self.ignore_arguments(node, slots.unused);
            if let Some((name, _)) = node.properties.iter().find(|it| it.0 != "count") {
                let message = || format!("`repeat` has no use for {}", quoted(name));
                self.warnings.add("ignored", node.offset, message);
            }
            let (count, start) = (usize::try_from(count).unwrap_or(0), list.len());
            for _ in 0..count {
                if count.max(list.len()) > MAX_REPEAT {
                    let message = format!("`repeat` may give one parent up to {MAX_REPEAT} nodes");
                    return Err(node.fault("repeat-limit", message));
                }
                self.unroll_into(&node.children, list)?;
                if list.len() == start {
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn add_statement<T: MapCell>(
        &mut self,
        body: &mut Body<T>,
        node: &Node,
        vocabulary: &Vocabulary<T>,
    ) -> Checked<()> {
        body.extend(&vocabulary.statement(node)?, node);
        self.ignore_children(node);
        Ok(())
    }

    /// The body of an element.
    pub fn body<T: MapCell>(
        &mut self,
        nodes: &[Node],
        vocabulary: &Vocabulary<T>,
    ) -> Checked<Body<T>> {
        let mut body = Body::default();
        for node in self.unroll(nodes)? {
            self.add_statement(&mut body, node, vocabulary)?;
        }
        Ok(body)
    }

    pub fn ignore_arguments(&mut self, node: &Node, unused: &[Value]) {
        if let Some(first) = unused.first() {
            self.warnings.add("ignored", node.offset, || {
                format!("{} has no use for the argument {first}", quoted(&node.kind))
            });
        }
    }

    pub fn ignore_children(&mut self, node: &Node) {
        if let Some(first) = node.children.first() {
            let message = || format!("`{}` has no use for children", node.kind);
            self.warnings.add("ignored", first.offset, message);
        }
    }
}
