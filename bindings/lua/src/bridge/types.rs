//! The types of Lua values, from which the definitions are written.

#[derive(Clone)]
pub enum Type {
    /// No value at all.
    Nothing,
    Boolean,
    Number,
    Integer,
    String,
    /// Luau's own `vector`.
    Vector,
    /// A `buffer` in Luau, and a string elsewhere.
    Bytes,
    Class(&'static str),
    /// A type of the definition file that is being written.
    Local(&'static str),
    /// One of these strings.
    Words(&'static [&'static str]),
    Optional(Box<Type>),
    List(Box<Type>),
    /// A table with strings for keys.
    Keyed(Box<Type>),
    Record(Vec<Field>),
    Either(Vec<Type>),
    /// The results of a call.
    Several(Vec<Type>),
    Function(Vec<Field>, Box<Type>),
    Named(Box<Named>),
}

#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Type,
}

/// A type that is defined once and then goes by its name.
#[derive(Clone)]
pub struct Named {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Type,
}

impl Field {
    pub fn new(name: &'static str, kind: Type) -> Self {
        Self { name, doc: "", kind }
    }
}

impl Type {
    pub fn named(self, name: &'static str, doc: &'static str) -> Self {
        Self::Named(Box::new(Named { name, doc, kind: self }))
    }

    pub fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn vec3() -> Self {
        let fields = ["x", "y", "z"].map(|axis| Field::new(axis, Self::Number));
        Self::Record(fields.into()).named("Vec3", "A point, a direction or a cell.")
    }

    pub fn vec3_like() -> Self {
        Self::Either(vec![Self::vec3(), Self::Number.list(), Self::Vector])
            .named("Vec3Like", "A `Vec3`, or its three numbers in another form.")
    }
}
