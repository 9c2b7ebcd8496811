//! Writes C that misuses each argument of each function in turn, while the others are usable.

use crate::header::{Header, Item, Member};

fn usable(header: &Header, parameter: &Member) -> String {
    let base = parameter.base();
    match parameter.stars() {
        0 if base == "size_t" => "1".into(),
        0 if header.structs.iter().any(|item| item.name == base) => format!("({base}){{0}}"),
        0 => "0".into(),
        1 if header.is_handle(base) => format!("some.{base}"),
        1 if base == "UfGoal" && parameter.is_const() => "&goal".into(),
        1 if header.is_options(base) && parameter.is_const() => "NULL".into(),
        1 if parameter.kind == "const char *" => "\"name\"".into(),
        _ if parameter.kind == "const char *const *" => "names".into(),
        2 => "(void *)place()".into(),
        _ => "zeros()".into(),
    }
}

/// The values that an argument must be refused for, or that it may have without harm.
fn misuses(header: &Header, parameter: &Member) -> Vec<(&'static str, String)> {
    let base = parameter.base();
    match parameter.stars() {
        0 if header.is_enum(base) => vec![("REFUSED", "99".into())],
        0 if base == "float" => ["NAN", "-INFINITY"].map(|it| ("SURVIVED", it.into())).into(),
        0 if base == "UfVec3" => vec![("SURVIVED", "(UfVec3){NAN, 0, INFINITY}".into())],
        0 if base == "UfCell" => {
            vec![("SURVIVED", "(UfCell){INT32_MAX, INT32_MIN, INT32_MAX}".into())]
        }
        0 if base.ends_with("Id") && !header.structs.iter().any(|item| item.name == base) => {
            vec![("SURVIVED", "UINT64_MAX".into())]
        }
        0 if base == "uint32_t" => vec![("SURVIVED", "UINT32_MAX".into())],
        0 if base == "size_t" => vec![("SURVIVED", "SIZE_MAX".into())],
        0 => Vec::new(),
        1 if header.is_handle(base) => {
            let other = if base == "UfPath" { "UfNearby" } else { "UfPath" };
            vec![("REFUSED", "NULL".into()), ("REFUSED", format!("(void *)some.{other}"))]
        }
        1 if base == "UfGoal" && parameter.is_const() => {
            vec![("REFUSED", "NULL".into()), ("REFUSED", "zeros()".into())]
        }
        1 if header.is_options(base) && parameter.is_const() => vec![("REFUSED", "zeros()".into())],
        2 if parameter.name == "changes" => vec![("SURVIVED", "NULL".into())],
        _ => vec![("REFUSED", "NULL".into())],
    }
}

/// The statements of `misuse.c`, and the fields of its `some`.
pub fn calls(header: &Header) -> [(&'static str, String); 2] {
    let mut calls = String::new();
    for function in header.functions.iter().filter(|function| function.kind == "UfError") {
        let arguments: Vec<_> = function.members.iter().map(|it| usable(header, it)).collect();
        for (index, parameter) in function.members.iter().enumerate() {
            for (outcome, value) in misuses(header, parameter) {
                let mut arguments = arguments.clone();
                arguments[index] = value;
                calls += &format!("{outcome}({}({}));\n", function.name, arguments.join(", "));
            }
        }
    }
    // A field that was later put in padding could not be told from an older program's garbage.
    for Item { name, members, .. } in header.structs.iter().filter(|item| item.is_options()) {
        let last = &members.last().unwrap().name;
        calls += &format!(
            "CHECK(sizeof({name}) == offsetof({name}, {last}) + sizeof(({name} *)0)->{last});\n"
        );
    }
    let handles = header.handles.iter().map(|handle| format!("{handle} *{handle};\n"));
    [("calls.inc", calls), ("handles.inc", handles.collect())]
}
