//! Prints the public API in a file of rustdoc's JSON, one item to a line. `.ci/api` runs it.

use std::error::Error;

/// What rustdoc lists for a type but stable Rust cannot name.
const UNSTABLE: [&str; 4] = ["Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api RUSTDOC.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    for line in api.items().map(ToString::to_string) {
        if !UNSTABLE.iter().any(|name| line.contains(&format!("::{name} for "))) {
            println!("{line}");
        }
    }
    Ok(())
}
