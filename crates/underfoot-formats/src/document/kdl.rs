//! KDL 2.0 as nodes. The parser gives a stream of events, so no depth of braces can exhaust the stack.

use just_kdl::dom::{self, Event};
use just_kdl::lexer::{Lexer, Token};
use just_kdl::reader::{Reader, ReaderError};

use super::diagnostic::{Checked, Fault};
use super::kdl_literal::{last_number, mended, strings};
use super::node::{Node, Value};
use crate::io::quoted;
use crate::xml::past_limit;

pub(super) fn parse(text: &str) -> Checked<Vec<Node>> {
    // DOS ended its files with this control character.
    let patched = Patched::new(text.strip_suffix('\x1a').unwrap_or(text));
    let (mut open, mut top, mut count) = (Vec::<Node>::new(), Node::default(), 0);
    for event in Reader::new(patched.text.as_bytes()) {
        let (event, span) = event.map_err(|(cause, span)| match (cause, open.last()) {
            (ReaderError::UnclosedOpen, Some(node)) => {
                node.fault("syntax", format!("the `{{` of {} is never closed", quoted(&node.kind)))
            }
            (cause, _) => Fault::new("syntax", patched.original(span.start), describe(&cause)),
        })?;
        let offset = patched.original(span.start);
        let source = patched.text.get(span).unwrap_or_default();
        match event {
            Event::Node { r#type: Some(_), .. }
            | Event::Entry(dom::Entry { r#type: Some(_), .. }) => {
                return Err(Fault::new("syntax", offset, "a map has no use for type annotations"));
            }
            Event::Node { name, .. } => {
                count += 1;
                if let Some(message) = past_limit(open.len(), count) {
                    return Err(Fault::new("too-large", offset, message));
                }
                open.push(Node {
                    kind: mended(&name, || strings(source).last()),
                    offset,
                    ..Node::default()
                });
            }
            Event::Entry(entry) => {
                let node = open.last_mut().unwrap_or(&mut top);
                match (entry.name, value(entry.value, source, offset)?) {
                    (Some(name), value) => {
                        node.properties.push((mended(&name, || strings(source).next()), value))
                    }
                    (None, value) => node.arguments.push(value),
                }
            }
            Event::Children => {}
            Event::End => {
                let closed = open.pop();
                closed.iter().try_for_each(Node::check)?;
                open.last_mut().unwrap_or(&mut top).children.extend(closed);
            }
        }
    }
    Ok(top.children)
}

/// The parser takes CRLF for two line ends after a `\`.
pub(super) fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn value(value: dom::Value, source: &str, offset: usize) -> Checked<Value> {
    let useless = |text| Fault::new("syntax", offset, format!("a map has no use for {text}"));
    match value {
        dom::Value::String(word) => Ok(Value::Word(mended(&word, || strings(source).last()))),
        dom::Value::Bool(flag) => Ok(Value::Word(flag.to_string())),
        dom::Value::Null => Err(useless("#null")),
        dom::Value::Number(_) => last_number(source).map_err(useless),
    }
}

/// The parser's message, without the offset that some end in.
fn describe(cause: &ReaderError) -> String {
    let text = cause.to_string();
    let text = match cause {
        ReaderError::Lexer(_) => text.split(" at ").next().unwrap_or_default(),
        _ => &text,
    };
    format!("this is not KDL 2.0: {text:.120}")
}

/// In a map, a node ends at its own `}`, as in `plot { fill a } plot`. KDL wants a `;` there, so
/// this is the text with those put in.
struct Patched {
    text: String,
    /// Where in `text` a character was added, in order.
    added: Vec<usize>,
}

impl Patched {
    fn new(text: &str) -> Self {
        let mut lexer = Lexer::new(text.as_bytes());
        let mut patched = Self { text: String::with_capacity(text.len()), added: Vec::new() };
        let (mut dropped_blocks, mut is_dropped) = (Vec::new(), false);
        let (mut copied, mut after_block, mut starts_node) = (0, false, false);
        while let (Ok(token), at) = lexer.next_token(true) {
            let added = match token {
                Token::Eof => break,
                Token::Spaces => continue,
                Token::Lines if is_dropped => continue,
                Token::SkippedString | Token::SlashDash if after_block => Some(';'),
                // A dropped block after the real one is now a dropped node, which needs a name.
                Token::OpenCurly if starts_node => Some('_'),
                _ => None,
            };
            if let Some(added) = added {
                patched.text.push_str(&text[copied..at]);
                patched.added.push(patched.text.len());
                patched.text.push(added);
                copied = at;
            }
            if token == Token::OpenCurly {
                dropped_blocks.push(is_dropped && !starts_node);
            }
            is_dropped = token == Token::SlashDash;
            starts_node = is_dropped && after_block;
            after_block = token == Token::CloseCurly && dropped_blocks.pop() == Some(false);
        }
        patched.text.push_str(&text[copied..]);
        patched
    }

    fn original(&self, offset: usize) -> usize {
        offset - self.added.partition_point(|&at| at < offset)
    }
}
