//! The tree that both syntaxes give, and the filling of a node's slots.

use std::borrow::Cow;
use std::fmt;

use super::diagnostic::{Checked, Fault, unknown};
use crate::io::{checked_name, quoted};

/// No node has a use for half as many.
const MAX_PROPERTIES: usize = 64;

pub(super) enum Value {
    Integer(i32),
    /// Any other number, which only a name can be.
    Decimal(String),
    Word(String),
}

#[derive(Default)]
pub(super) struct Node {
    pub kind: String,
    pub arguments: Vec<Value>,
    pub properties: Vec<(String, Value)>,
    pub children: Vec<Node>,
    pub offset: usize,
}

impl Value {
    /// For slots in which a number is as good as a word.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Integer(number) => number.to_string().into(),
            Self::Decimal(text) | Self::Word(text) => text.into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(&quoted(word)),
            number => write!(f, "{:.60}", number.text()),
        }
    }
}

impl Node {
    pub fn fault(&self, code: &'static str, message: impl Into<String>) -> Fault {
        Fault::new(code, self.offset, message)
    }

    pub fn property(&self, name: &str) -> Option<&Value> {
        self.properties.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.property(name).is_some())
    }

    pub fn is_declaration(&self) -> bool {
        matches!(self.kind.as_str(), "element" | "style")
    }

    pub fn slots(&self) -> Slots<'_> {
        Slots { node: self, unused: &self.arguments }
    }

    pub fn integer(&self, name: &str, value: &Value) -> Checked<i32> {
        match *value {
            Value::Integer(number) => Ok(number),
            _ => Err(self.fault(
                "bad-value",
                format!("`{name}` is {value}, but must be a whole number that fits in 32 bits"),
            )),
        }
    }

    pub fn word<'a>(&self, name: &str, value: &'a Value) -> Checked<&'a str> {
        match value {
            Value::Word(word) => Ok(word),
            _ => Err(self.fault("bad-value", format!("`{name}` is {value}, but must be a word"))),
        }
    }

    /// What `value` stands for among the `choices`.
    pub fn choice<T: Copy>(&self, name: &str, value: &Value, choices: &[(&str, T)]) -> Checked<T> {
        let word = self.word(name, value)?;
        choices.iter().find(|it| it.0 == word).map(|it| it.1).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|it| it.0).collect();
            let missing = unknown("choice", word, names.iter().copied());
            self.fault("bad-value", format!("`{name}` is one of {}: {missing}", names.join(", ")))
        })
    }

    pub fn allow_properties(&self, known: &[&str]) -> Checked<()> {
        let stray = self.properties.iter().find(|it| !known.contains(&it.0.as_str()));
        stray.map_or(Ok(()), |(name, _)| Err(self.unknown_property(name, known)))
    }

    pub fn unknown_property(&self, name: &str, known: &[&str]) -> Fault {
        let missing = unknown("property", name, known.iter().copied());
        self.fault("unknown-property", format!("on {}, {missing}", quoted(&self.kind)))
    }

    /// Refuses a repeated property, and a node so large that its copies would be slow to read.
    pub fn check(&self) -> Checked<()> {
        if self.properties.len() > MAX_PROPERTIES {
            return Err(self.fault("too-large", format!("it has over {MAX_PROPERTIES} properties")));
        }
        checked_name(&self.kind).map_err(|why| self.fault("too-large", why.to_string()))?;
        if self.properties.len() < 2 {
            return Ok(());
        }
        let mut names: Vec<&str> = self.properties.iter().map(|it| it.0.as_str()).collect();
        names.sort_unstable();
        names.windows(2).find(|pair| pair[0] == pair[1]).map_or(Ok(()), |pair| {
            Err(self.fault("repeated-property", format!("{} is given twice", quoted(pair[0]))))
        })
    }
}

/// Fills slots in order, each from the property of its name or else from the next argument.
pub(super) struct Slots<'a> {
    node: &'a Node,
    pub unused: &'a [Value],
}

impl<'a> Slots<'a> {
    pub fn optional(&mut self, name: &str) -> Option<&'a Value> {
        self.node.property(name).or_else(|| self.unused.split_off_first())
    }

    pub fn required(&mut self, name: &str) -> Checked<&'a Value> {
        self.optional(name).ok_or_else(|| {
            self.node.fault("missing-argument", format!("`{}` needs `{name}`", self.node.kind))
        })
    }

    pub fn integers<const N: usize>(&mut self, names: [&str; N]) -> Checked<[i32; N]> {
        let mut numbers = [0; N];
        for (number, name) in numbers.iter_mut().zip(names) {
            *number = self.node.integer(name, self.required(name)?)?;
        }
        Ok(numbers)
    }

    pub fn word(&mut self, name: &str) -> Checked<&'a str> {
        self.node.word(name, self.required(name)?)
    }

    pub fn finish(self) -> Checked<()> {
        self.unused.first().map_or(Ok(()), |extra| {
            let message = format!("`{}` has no use for the argument {extra}", self.node.kind);
            Err(self.node.fault("extra-argument", message))
        })
    }
}
