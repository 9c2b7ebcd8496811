//! The manual's commands are run, in a copy of `docs/samples`.

use crate::common::Folder;
use crate::page::{Page, root};

fn samples() -> Folder {
    let folder = Folder::new();
    folder.fetch_samples();
    folder
}

/// The arguments of a line that runs the command, installed or through Cargo.
fn arguments(line: &str) -> Option<&str> {
    let line = line.split(" #").next()?;
    line.strip_prefix("underfoot ").or(line.strip_prefix("cargo run --release -- "))
}

#[test]
fn its_commands_succeed() {
    let mut count = 0;
    for page in Page::all() {
        let folder = samples();
        for line in page.blocks("sh").flat_map(str::lines).filter_map(arguments) {
            // A server never ends and the colony is slow, so these have tests of their own.
            let is_only_parsed = line.starts_with("view") || line.starts_with("run");
            let outcome = folder.run(&format!("{line}{}", if is_only_parsed { " -h" } else { "" }));
            assert_eq!(outcome.status, 0, "{}: {line}: {}{}", page.name, outcome.out, outcome.err);
            count += 1;
        }
    }
    assert!(count >= 18, "only {count} commands were found");
}

#[test]
fn its_commands_print_what_it_shows() {
    let (page, folder) = (Page::read("docs/troubleshooting.md"), samples());
    assert!(page.blocks("console").count() >= 2);
    for block in page.blocks("console") {
        let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        assert_eq!(folder.run(arguments(line).unwrap()).out, shown, "{line}");
    }
}

#[test]
fn its_points_are_the_sample() {
    let sample = std::fs::read_to_string(root().join("docs/samples/points.txt")).unwrap();
    assert_eq!(Page::read("docs/cli.md").blocks("text").next(), Some(sample.as_str()));
}

#[test]
fn its_requests_get_its_answers() {
    let page = Page::read("docs/cli.md");
    let [requests, answers] = page.blocks("jsonl").collect::<Vec<_>>()[..] else {
        panic!("two blocks")
    };
    assert_eq!(Folder::new().run_with("query", requests).out, answers);
}

#[test]
fn its_documents_agree_and_its_error_is_as_shown() {
    let (folder, page) = (Folder::new(), Page::read("docs/documents.md"));
    let block = |language| page.blocks(language).next().unwrap();
    folder.write("surface.json", block("json"));
    let map = |text: &str| {
        folder.write("yard.kdl", text);
        folder.run("map yard.kdl --surface surface.json --dump")
    };
    let [kdl, xml] = ["kdl", "xml"].map(block).map(map);
    assert!(kdl.out.contains("mark pen 2 1 4 3"), "{}{}", kdl.out, kdl.err);
    assert_eq!(kdl.out, xml.out);
    assert_eq!(map(&block("kdl").replace("grass", "gras")).err, block("text"));
}
