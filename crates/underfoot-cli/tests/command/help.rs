//! The command's help is its promise, so any change to it must be made in the record too.

use crate::common::*;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../api/help.txt");

#[test]
fn the_help_of_every_command_is_as_recorded() {
    let folder = Folder::new();
    let help = |words: &str| {
        let outcome = folder.run(words);
        assert_eq!(outcome.status, 0, "{words}: {}", outcome.err);
        let lines = outcome.out.lines().map(|line| line.trim_end().to_owned() + "\n");
        let text = lines.collect::<String>().replace("underfoot.exe", "underfoot");
        format!("$ underfoot {words}\n{text}")
    };
    let top = help("--help");
    let listed = top.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    let mut pages = vec![top.clone()];
    pages.extend(commands.filter(|&it| it != "help").map(|it| help(&format!("{it} --help"))));
    assert!(pages.len() > 12, "only {} pages were found", pages.len());

    let found = pages.join("\n");
    if std::env::var_os("UNDERFOOT_WRITE_HELP").is_some() {
        std::fs::write(RECORD, &found).unwrap();
    }
    let recorded = std::fs::read_to_string(RECORD).unwrap().replace("\r\n", "\n");
    let difference = found.lines().zip(recorded.lines()).find(|(found, known)| found != known);
    assert!(
        found == recorded,
        "the help differs from api/help.txt, first as {difference:#?}\nIf that is meant, run: \
         UNDERFOOT_WRITE_HELP=1 cargo test -p underfoot-cli help"
    );
}
