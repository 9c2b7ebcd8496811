//! The tests that are written in C, and the examples.

use std::path::Path;
use std::process::Command;

use crate::header::Header;
use crate::{in_crate, misuse, read};

const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{printed}{errors}", output.status);
    printed.into_owned()
}

/// Compiles a program beside some files, runs it there, and returns what it printed.
fn run(source: &Path, files: &[(&str, String)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    // Cargo builds the library beside this test.
    let library = std::env::current_exe().unwrap().parent().unwrap().display().to_string();
    succeed(
        Command::new("cc")
            .current_dir(folder)
            .args(WARNINGS)
            .args(["-std=c99", "-g", "-ffp-contract=off", "-pthread", "-o", "program", "-I.", "-I"])
            .args([&in_crate("include"), source])
            .args([format!("-L{library}"), format!("-Wl,-rpath,{library}")])
            .args(["-lunderfoot_c", "-lm"]),
    );
    let runner = std::env::var("UNDERFOOT_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().chain(["./program"]);
    let mut command = Command::new(words.next().unwrap());
    succeed(command.args(words).current_dir(folder))
}

/// A page's first fenced block in a language.
fn block(page: &str, language: &str) -> String {
    let text = read(page);
    text.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().into()
}

fn run_test(name: &str, files: &[(&str, String)]) -> String {
    run(&in_crate(&format!("tests/programs/{name}.c")), files)
}

#[test]
fn the_scene_has_its_stored_hash() {
    assert_eq!(run_test("scene", &[]), read("../scene/hash.txt"));
}

#[test]
fn every_argument_of_every_function_can_be_misused() {
    let text = read("include/underfoot.h");
    let header = Header::parse(&text);
    let declared = text.lines().filter(|line| !line.starts_with("//") && line.contains("uf_"));
    assert_eq!(header.functions.len(), declared.count());
    run_test("misuse", &misuse::calls(&header));
}

#[test]
fn buffers_options_ids_and_threads_keep_to_the_header_s_rules() {
    run_test("rules", &[("manual.inc", block("../../docs/c.md", "c"))]);
}

#[test]
fn examples_print_what_they_say() {
    let files = [("example.c", block("README.md", "c"))];
    assert_eq!(run(Path::new("example.c"), &files), block("README.md", "text"));
    assert!(run(&in_crate("examples/guards.c"), &[]).ends_with("4 of 4 guards arrived\n"));
}

#[test]
fn the_header_is_also_c_plus_plus() {
    for standard in ["-std=c++11", "-std=c++20"] {
        let mut command = Command::new("c++");
        command.args(WARNINGS).args([standard, "-fsyntax-only", "-x", "c++"]);
        succeed(command.arg(in_crate("include/underfoot.h")));
    }
}
