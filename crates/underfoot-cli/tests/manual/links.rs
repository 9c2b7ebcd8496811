//! Every link leads somewhere, and everything in `docs` can be reached.

use std::path::PathBuf;

use crate::page::{Page, files, root};

/// The file that a link names, if that is there and has the link's anchor.
fn follow(page: &Page, link: &str, pages: &[Page]) -> Option<PathBuf> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let own = root().join(&page.name);
    let path = if file.is_empty() { own } else { own.with_file_name(file).canonicalize().ok()? };
    let has_anchor =
        |it: &Page| root().join(&it.name) == path && it.anchors.iter().any(|it| it == anchor);
    (anchor.is_empty() || pages.iter().any(has_anchor)).then_some(path)
}

fn broken_links(page: &Page, pages: &[Page]) -> Vec<String> {
    let local = page.links.iter().filter(|link| !link.contains("://"));
    let broken = local.filter(|link| follow(page, link, pages).is_none());
    broken.map(|link| format!("{}: {link}", page.name)).collect()
}

#[test]
fn links_and_anchors_resolve() {
    let pages = Page::all();
    let broken: Vec<_> = pages.iter().flat_map(|page| broken_links(page, &pages)).collect();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_anchor_is_noticed() {
    let text = "[a](cli.md#check) [b](cli.md#cheque) [c](cly.md) ![d](images/none.png)";
    assert_eq!(
        broken_links(&Page::parse("docs/new.md", text), &Page::all()),
        ["cli.md#cheque", "cly.md", "images/none.png"].map(|it| format!("docs/new.md: {it}"))
    );
}

#[test]
fn the_readme_lists_every_page_and_every_picture_is_shown() {
    let (pages, readme) = (Page::all(), Page::read("README.md"));
    let is_linked_from = |page: &Page, name: &str| {
        page.links.iter().any(|link| follow(page, link, &pages) == Some(root().join(name)))
    };
    for name in files("docs/", ".md") {
        assert!(is_linked_from(&readme, &name), "the README does not list {name}");
    }
    for name in files("docs/images/", "") {
        assert!(pages.iter().any(|page| is_linked_from(page, &name)), "no page shows {name}");
    }
}
