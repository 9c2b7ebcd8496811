//! Luau's definitions: modules with types and no code, for an alias in `.luaurc` to lead to.

use super::{HEADER, comment, joined, named_types, params};
use crate::bridge::{Call, Field, Type};
use crate::modules::{Module, classes};

/// `home` goes before the names of the main module's types.
fn spell(kind: &Type, home: &str) -> String {
    let inner = |kind: &Type| spell(kind, home);
    match kind {
        Type::Nothing => "()".into(),
        Type::Boolean => "boolean".into(),
        Type::Number | Type::Integer => "number".into(),
        Type::String => "string".into(),
        Type::Vector => "vector".into(),
        Type::Bytes => "buffer".into(),
        Type::Class(name) => format!("{home}{name}"),
        Type::Local(name) => (*name).into(),
        Type::Named(named) => format!("{home}{}", named.name),
        Type::Words(words) => joined(words, " | ", |word| format!("{word:?}")),
        Type::Optional(kind) => match **kind {
            Type::Words(_) | Type::Either(_) | Type::Function(..) => format!("({})?", inner(kind)),
            _ => format!("{}?", inner(kind)),
        },
        Type::List(item) => format!("{{ {} }}", inner(item)),
        Type::Keyed(item) => format!("{{ [string]: {} }}", inner(item)),
        Type::Either(kinds) => joined(kinds, " | ", inner),
        Type::Several(kinds) => format!("({})", joined(kinds, ", ", inner)),
        Type::Function(params, result) => {
            let param = |it: &Field| format!("{}: {}", it.name, inner(&it.kind));
            format!("({}) -> {}", joined(params, ", ", param), inner(result))
        }
        Type::Record(fields) => {
            let field = |it: &Field| {
                format!("{}\t{}: {},\n", comment("\t", it.doc), it.name, inner(&it.kind))
            };
            format!("{{\n{}}}", joined(fields, "", field))
        }
    }
}

fn field(call: &Call, owner: Option<&'static str>) -> Field {
    let own = owner.map(|owner| Field::new("self", Type::Local(owner)));
    let params = own.into_iter().chain(params(call, owner.is_some())).collect();
    Field {
        name: call.name,
        doc: call.doc,
        kind: Type::Function(params, Box::new((call.returns)())),
    }
}

fn export(name: &str, doc: &str, kind: &Type, home: &str) -> String {
    format!("\n{}export type {name} = {}\n", comment("", doc), spell(kind, home))
}

fn table(module: &Module, name: &str, home: &str) -> String {
    let owner = module.are_methods.then_some(module.name);
    let calls = module.calls.iter().map(|call| field(call, owner));
    let numbers = module.numbers.iter().map(|(name, _)| Field::new(name, Type::Integer));
    let tables = module.tables.iter().map(|it| Field::new(it.name, Type::Local(it.name)));
    export(name, "", &Type::Record(calls.chain(numbers).chain(tables).collect()), home)
}

pub fn main(module: &Module) -> String {
    let mut text = format!("--!strict\n{HEADER}");
    text.extend(named_types().map(|named| export(named.name, named.doc, &named.kind, "")));
    for class in classes() {
        let methods = class.methods.iter().map(|call| field(call, Some(class.name)));
        text += &export(class.name, class.doc, &Type::Record(methods.collect()), "");
    }
    text + &table(module, "Module", "") + "\nreturn (nil :: any) :: Module\n"
}

pub fn submodule(module: &Module) -> String {
    let mut text = format!("--!strict\n{HEADER}local underfoot = require(\"@underfoot\")\n");
    text.extend(module.tables.iter().map(|inner| table(inner, inner.name, "underfoot.")));
    text + &table(module, "Module", "underfoot.") + "\nreturn (nil :: any) :: Module\n"
}
