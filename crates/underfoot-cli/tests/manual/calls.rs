//! The Rust calls that the manual names are in the record of the public API, which CI keeps true.

use std::collections::BTreeSet;

use crate::page::{Page, root};

/// Every ending of every public path, such as `path`, `CellGrid::path` and `cell::CellGrid::path`.
fn public_names() -> BTreeSet<String> {
    let read = |name| std::fs::read_to_string(root().join("api").join(name)).unwrap();
    let record = ["underfoot.txt", "underfoot-formats.txt"].map(read).concat();
    let mut names = BTreeSet::new();
    for line in record.lines().filter(|line| line.contains("pub ")) {
        let line = without_generics(line);
        let Some(start) = line.find("underfoot") else { continue };
        let parts: Vec<_> = path_at(&line[start..]).split("::").collect();
        names.extend((0..parts.len()).map(|first| parts[first..].join("::")));
    }
    names
}

fn without_generics(line: &str) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        let before = depth;
        depth += i32::from(*letter == '<') - i32::from(*letter == '>');
        before == 0 && depth == 0
    };
    line.chars().filter(is_outside).collect()
}

/// The path that some code starts with.
fn path_at(code: &str) -> &str {
    let end = code.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    code[..end.unwrap_or(code.len())].trim_end_matches(':')
}

/// The names on a page that look like ours, but are not public.
fn unknown_names(page: &Page, public: &BTreeSet<String>) -> Vec<String> {
    /// A block's name and a sector's file, which only look like calls.
    const OTHERS: [&str; 2] = ["color_n", "level_x"];
    let is_about_rust = page.blocks.iter().any(|(language, _)| language.starts_with("rust"));
    let mut unknown = Vec::new();
    for (heading, span) in &page.spans {
        // In `world.prepare_rays()`, it is the method that can be checked.
        let call = span.split_once('(').and_then(|(call, _)| call.rsplit('.').next());
        let name = path_at(call.unwrap_or(span));
        let is_snake = name.trim_matches('_').contains('_')
            && name.chars().all(|letter| letter.is_lowercase() || letter == '_');
        let is_ours = name.contains("::")
            || is_about_rust && is_snake && !OTHERS.contains(&name)
            || page.name.ends_with("switching.md") && heading == "Underfoot";
        if is_ours && !public.contains(name) {
            unknown.push(format!("{}: {span}", page.name));
        }
    }
    unknown
}

#[test]
fn every_call_that_is_named_exists() {
    let (public, mut pages) = (public_names(), Page::all());
    pages.retain(|page| page.name != "ARCHITECTURE.md");
    let unknown: Vec<_> = pages.iter().flat_map(|page| unknown_names(page, &public)).collect();
    assert!(unknown.is_empty(), "{unknown:#?}");
}

#[test]
fn a_wrong_name_is_noticed() {
    let text = "`Space::path`, `Space::route`, `Body::path`, `why_not` and `world.why_so(1)`\n\n\
                | Theirs | Underfoot |\n|---|---|\n| `Thing` | `Stamp`, `Stomp` |\n\n```rust\n```";
    assert_eq!(
        unknown_names(&Page::parse("switching.md", text), &public_names()),
        ["Space::route", "Body::path", "world.why_so(1)", "Stomp"]
            .map(|span| format!("switching.md: {span}"))
    );
}
