//! The manual's examples are run.

use crate::common::*;

const MANUAL: &str = include_str!("../../../../docs/cli.md");
const DOCUMENTS: &str = include_str!("../../../../docs/documents.md");

/// The text of each block fenced as `language`.
fn blocks(page: &'static str, language: &str) -> impl Iterator<Item = &'static str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |it| it.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn its_commands_succeed() {
    let folder = Folder::new();
    folder.write("points.txt", blocks(MANUAL, "text").next().unwrap());
    folder.fetch_samples();
    let commands: Vec<_> =
        blocks(MANUAL, "sh").chain(blocks(DOCUMENTS, "sh")).flat_map(str::lines).collect();
    assert!(commands.len() >= 12);
    for command in commands {
        let outcome = folder.run(command.strip_prefix("underfoot ").unwrap());
        assert_eq!(outcome.status, 0, "{command}: {}{}", outcome.out, outcome.err);
    }
}

#[test]
fn its_requests_get_its_answers() {
    let [requests, answers] = blocks(MANUAL, "jsonl").collect::<Vec<_>>()[..] else {
        panic!("two blocks")
    };
    assert_eq!(Folder::new().run_with("query", requests).out, answers);
}

#[test]
fn its_documents_agree_and_its_error_is_as_shown() {
    let (folder, block) = (Folder::new(), |language| blocks(DOCUMENTS, language).next().unwrap());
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
