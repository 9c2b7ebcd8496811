//! XML as nodes: a tag is a kind, and every slot is an attribute.

use super::diagnostic::{Checked, Fault};
use super::node::{Node, Value};
use crate::xml::{self, Element, Flaw};

pub(super) fn parse(text: &str) -> Checked<Vec<Node>> {
    let root = xml::parse(text).map_err(|error| {
        let code = match error.flaw {
            Flaw::Malformed => "syntax",
            Flaw::RepeatedAttribute => "repeated-property",
            Flaw::TooLarge => "too-large",
        };
        Fault::new(code, error.offset, error.message)
    })?;
    Ok(vec![node(root)?])
}

fn node(Element { name, attributes, children, text, offset }: Element) -> Checked<Node> {
    if let Some((_, offset)) = text {
        let message =
            "a map holds elements, and no text; write a statement as <fill cell=\"...\"/>";
        return Err(Fault::new("syntax", offset, message));
    }
    let properties = attributes.into_iter().map(|(name, text)| (name, value(text.trim())));
    let mut node = Node { kind: name, properties: properties.collect(), offset, ..Node::default() };
    node.check()?;
    node.children = children.into_iter().map(self::node).collect::<Checked<_>>()?;
    Ok(node)
}

fn value(text: &str) -> Value {
    match text.parse() {
        Ok(integer) => Value::Integer(integer),
        _ if text.parse().is_ok_and(f64::is_finite) => Value::Decimal(text.into()),
        _ => Value::Word(text.into()),
    }
}
