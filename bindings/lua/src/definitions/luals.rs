//! The Lua language server's definitions, for Lua 5.4 and LuaJIT.

use super::{HEADER, comment, joined, named_types, params};
use crate::bridge::{Call, Field, Named, Type};
use crate::modules::{Module, classes};

fn spell(kind: &Type) -> String {
    let enclosed = |kind: &Type| match kind {
        Type::Words(_) | Type::Either(_) | Type::Function(..) => format!("({})", spell(kind)),
        _ => spell(kind),
    };
    let typed = |it: &Field| format!("{}: {}", it.name, spell(&it.kind));
    match kind {
        Type::Nothing => "nil".into(),
        Type::Boolean => "boolean".into(),
        Type::Number => "number".into(),
        Type::Integer => "integer".into(),
        Type::String | Type::Bytes => "string".into(),
        // An engine's own vector.
        Type::Vector => "userdata".into(),
        Type::Class(name) | Type::Local(name) => format!("underfoot.{name}"),
        Type::Named(named) => format!("underfoot.{}", named.name),
        Type::Words(words) => joined(words, "|", |word| format!("{word:?}")),
        Type::Optional(kind) => format!("{}?", enclosed(kind)),
        Type::List(item) => format!("{}[]", enclosed(item)),
        Type::Keyed(item) => format!("table<string, {}>", spell(item)),
        Type::Either(kinds) => {
            let mut kinds: Vec<_> = kinds.iter().map(spell).collect();
            kinds.dedup();
            kinds.join("|")
        }
        Type::Several(kinds) => joined(kinds, ", ", spell),
        Type::Function(params, result) => {
            format!("fun({}): {}", joined(params, ", ", typed), spell(result))
        }
        Type::Record(fields) => format!("{{ {} }}", joined(fields, ", ", typed)),
    }
}

/// A `---@field` or `---@param` line.
fn tagged(tag: &str, field: &Field) -> String {
    let (mark, kind) = match &field.kind {
        Type::Optional(kind) => ("?", &**kind),
        kind => ("", kind),
    };
    format!("{}---@{tag} {}{mark} {}\n", comment("", field.doc), field.name, spell(kind))
}

fn definition(Named { name, doc, kind }: Named) -> String {
    let doc = comment("", doc);
    match kind {
        Type::Record(fields) => {
            format!(
                "\n{doc}---@class underfoot.{name}\n{}",
                joined(&fields, "", |it| tagged("field", it))
            )
        }
        _ => format!("\n{doc}---@alias underfoot.{name} {}\n", spell(&kind)),
    }
}

fn function(owner: &str, call: &Call, is_method: bool) -> String {
    let params = params(call, is_method);
    let result = match (call.returns)() {
        Type::Nothing => String::new(),
        kind => format!("---@return {}\n", spell(&kind)),
    };
    format!(
        "\n{}{}{result}function {owner}{}{}({}) end\n",
        comment("", call.doc),
        joined(&params, "", |param| tagged("param", param)),
        if is_method { ':' } else { '.' },
        call.name,
        joined(&params, ", ", |param| param.name.into()),
    )
}

fn table(module: &Module, path: &str) -> String {
    let mut text = joined(&module.calls, "", |call| function(path, call, module.are_methods));
    text.extend(
        module.numbers.iter().map(|(name, number)| format!("\n{path}.{name} = {number}\n")),
    );
    for inner in &module.tables {
        let path = format!("{path}.{}", inner.name);
        text += &format!("\n{path} = {{}}\n{}", table(inner, &path));
    }
    text
}

fn exports(module: &Module) -> String {
    format!("\nlocal {0} = {{}}\n{1}\nreturn {0}\n", module.name, table(module, module.name))
}

pub fn main(module: &Module) -> String {
    let mut text = format!("---@meta underfoot\n{HEADER}");
    text.extend(named_types().map(definition));
    for class in classes() {
        let (name, doc) = (class.name, comment("", class.doc));
        text += &format!("\n{doc}---@class underfoot.{name}\nlocal {name} = {{}}\n");
        text.extend(class.methods.iter().map(|call| function(name, call, true)));
    }
    text + &exports(module)
}

pub fn submodule(module: &Module) -> String {
    format!("---@meta underfoot.{}\n{HEADER}{}", module.name, exports(module))
}
