//! XML as a tree whose elements know where they are. Documents and Tiled maps both read it.

use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::io::quoted;

/// The deepest that nodes may nest, which keeps every walk of the tree within a small stack.
pub(crate) const MAX_DEPTH: usize = 128;
/// The most nodes in a text.
pub(crate) const MAX_NODES: usize = 1 << 22;

#[derive(Default)]
pub(crate) struct Element {
    /// Without any namespace prefix, like the attributes' names.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// Its text, unless that is blank, and where it starts.
    pub text: Option<(String, usize)>,
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flaw {
    Malformed,
    RepeatedAttribute,
    TooLarge,
}

pub(crate) struct XmlError {
    pub flaw: Flaw,
    pub offset: usize,
    pub message: String,
}

fn malformed(offset: usize, message: impl ToString) -> XmlError {
    XmlError { flaw: Flaw::Malformed, offset, message: message.to_string() }
}

/// The parser's own message is only the kind of fault, and its source has the cause.
fn ill_formed(offset: usize, error: &dyn std::error::Error) -> XmlError {
    let cause = error.source().unwrap_or(error).to_string();
    malformed(offset, format!("this is not XML: {cause:.200}"))
}

/// The root element. Entities that the text declares are never expanded.
pub(crate) fn parse(text: &str) -> Result<Element, XmlError> {
    let skipped = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut reader = Reader::from_str(&text[skipped..]);
    let (mut open, mut top, mut count) = (Vec::<Element>::new(), Element::default(), 0);
    loop {
        let offset = skipped + reader.buffer_position() as usize;
        let event = reader.read_event();
        match event
            .map_err(|cause| ill_formed(skipped + reader.error_position() as usize, &cause))?
        {
            ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                count += 1;
                if let Some(message) = past_limit(open.len(), count) {
                    return Err(XmlError { flaw: Flaw::TooLarge, offset, message });
                }
                let element = element(tag, offset)?;
                match event {
                    Event::Start(_) => open.push(element),
                    _ => open.last_mut().unwrap_or(&mut top).children.push(element),
                }
            }
            Event::End(_) => {
                let closed = open.pop();
                open.last_mut().unwrap_or(&mut top).children.extend(closed);
            }
            Event::Text(text) => open.last_mut().unwrap_or(&mut top).add_text(&text, offset),
            Event::CData(text) => open.last_mut().unwrap_or(&mut top).add_text(&text, offset),
            Event::GeneralRef(name) => {
                let named = quick_xml::escape::resolve_predefined_entity(&name).map(String::from);
                let text = named.or_else(|| Some(name.resolve_char_ref().ok()??.into()));
                let unknown = || malformed(offset, format!("{} is no entity", quoted(&name)));
                open.last_mut().unwrap_or(&mut top).add_text(&text.ok_or_else(unknown)?, offset);
            }
            Event::Eof => break,
            _ => {}
        }
    }
    match (open.last(), &top.text, top.children.get(1)) {
        (Some(it), ..) => {
            Err(malformed(it.offset, format!("{} is never closed", quoted(&it.name))))
        }
        (_, Some((_, offset)), _) => Err(malformed(*offset, "there is text outside any element")),
        (.., Some(second)) => Err(malformed(second.offset, "XML may have only one root element")),
        _ => top.children.pop().ok_or_else(|| malformed(0, "there is no element in it")),
    }
}

/// What is wrong with being the `count`th node and having `depth` others around it.
pub(crate) fn past_limit(depth: usize, count: usize) -> Option<String> {
    match depth >= MAX_DEPTH {
        true => Some(format!("nodes nest over {MAX_DEPTH} deep")),
        false => (count > MAX_NODES).then(|| format!("there are over {MAX_NODES} nodes")),
    }
}

fn element(tag: &BytesStart<'_>, offset: usize) -> Result<Element, XmlError> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        // The parser counts from the tag's name.
        let attribute = attribute.map_err(|cause| match cause {
            AttrError::Duplicated(at, _) => {
                let name = tag.get(at..).and_then(|rest| rest.split(['=', ' ']).next());
                let message = format!("{} is given twice", quoted(name.unwrap_or_default()));
                XmlError { flaw: Flaw::RepeatedAttribute, offset, message }
            }
            _ => malformed(offset, "an attribute is not written as name=\"value\""),
        })?;
        if attribute.key.as_namespace_binding().is_some() {
            continue;
        }
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|cause| ill_formed(offset, &cause))?;
        attributes.push((attribute.key.local_name().into_inner().into(), value.into_owned()));
    }
    let name = tag.local_name().into_inner().into();
    Ok(Element { name, attributes, offset, ..Element::default() })
}

impl Element {
    fn add_text(&mut self, more: &str, offset: usize) {
        // DOS ended its files with this control character.
        let start = more.trim_start_matches(|it: char| it.is_whitespace() || it == '\x1a');
        match &mut self.text {
            Some((text, _)) => text.push_str(more),
            None if start.is_empty() => {}
            None => self.text = Some((start.into(), offset + more.len() - start.len())),
        }
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub(crate) fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}
