//! The type definitions in `types/`, written from the declarations of the calls.

mod luals;
mod luau;

use std::collections::BTreeMap;

use crate::bridge::{Call, Field, Named, Type};
use crate::modules::{Module, classes};

const HEADER: &str = "-- Written from the calls' declarations: see tests/scripts/definitions.rs.\n";

/// The path of each file within `types/`, and its text.
pub fn files() -> Vec<(String, String)> {
    let mut files = vec![
        ("luau/init.luau".into(), luau::main(&Module::underfoot())),
        ("luals/underfoot.lua".into(), luals::main(&Module::underfoot())),
    ];
    for module in [Module::grid(), Module::mesh3d()] {
        files.push((format!("luau/{}.luau", module.name), luau::submodule(&module)));
        files.push((format!("luals/underfoot/{}.lua", module.name), luals::submodule(&module)));
    }
    files
}

/// Every named type that a call mentions, by name.
fn named_types() -> impl Iterator<Item = Named> {
    let mut modules = vec![Module::underfoot(), Module::grid(), Module::mesh3d()];
    let mut calls: Vec<Call> = classes().into_iter().flat_map(|class| class.methods).collect();
    while let Some(module) = modules.pop() {
        calls.extend(module.calls);
        modules.extend(module.tables);
    }
    let kinds = |fields: Vec<Field>| fields.into_iter().map(|field| field.kind);
    let of_call = |call: &Call| kinds((call.params)()).chain([(call.returns)()]);
    let (mut open, mut named): (Vec<_>, _) =
        (calls.iter().flat_map(of_call).collect(), BTreeMap::new());
    while let Some(kind) = open.pop() {
        match kind {
            Type::Optional(inner) | Type::List(inner) | Type::Keyed(inner) => open.push(*inner),
            Type::Either(parts) | Type::Several(parts) => open.extend(parts),
            Type::Record(fields) => open.extend(kinds(fields)),
            Type::Function(params, result) => open.extend(kinds(params).chain([*result])),
            Type::Named(it) if !named.contains_key(it.name) => {
                open.push(it.kind.clone());
                named.insert(it.name, *it);
            }
            _ => {}
        }
    }
    named.into_values()
}

/// The parameters that a caller writes.
fn params(call: &Call, is_method: bool) -> Vec<Field> {
    (call.params)().split_off(is_method.into())
}

fn comment(indent: &str, doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}--- {}\n", doc.trim()) }
}

fn joined<T>(items: &[T], separator: &str, text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}
