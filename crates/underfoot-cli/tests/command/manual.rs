//! The manual's examples are run.

use crate::common::*;

const MANUAL: &str = include_str!("../../../../docs/cli.md");

/// The text of each block fenced as `language`.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    MANUAL
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |it| it.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn its_commands_succeed() {
    let folder = Folder::new();
    folder.write("points.txt", blocks("text").next().unwrap());
    let commands: Vec<_> = blocks("sh").flat_map(str::lines).collect();
    assert!(commands.len() >= 8);
    for command in commands {
        let outcome = folder.run(command.strip_prefix("underfoot ").unwrap());
        assert_eq!(outcome.status, 0, "{command}: {}{}", outcome.out, outcome.err);
    }
}

#[test]
fn its_requests_get_its_answers() {
    let [requests, answers] = blocks("jsonl").collect::<Vec<_>>()[..] else { panic!("two blocks") };
    assert_eq!(Folder::new().run_with("query", requests).out, answers);
}
