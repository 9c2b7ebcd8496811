//! No example is left out of the tests.

use crate::page::{Page, root};

#[test]
fn every_page_with_rust_is_a_doctest() {
    let sources =
        std::fs::read_to_string(root().join("crates/underfoot-manual/src/lib.rs")).unwrap();
    for page in Page::all() {
        for (language, _) in &page.blocks {
            let is_tested = sources.contains(&format!("../{}\")]", page.name));
            assert!(is_tested || !language.starts_with("rust"), "{} is no doctest", page.name);
            assert!(!language.is_empty(), "{} has a block in no language", page.name);
            assert!(!language.contains("ignore"), "{} has an ignored example", page.name);
        }
    }
}
