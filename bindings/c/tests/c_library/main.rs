//! Checks that the generated files are up to date, and compiles and runs the C programs.
//!
//! `UNDERFOOT_WRITE_HEADER=1` writes those files again. `UNDERFOOT_RUNNER` names a command to run
//! the programs under, such as valgrind.

mod csharp;
mod header;
#[cfg(unix)]
mod misuse;
#[cfg(unix)]
mod programs;

use std::path::{Path, PathBuf};

use header::Header;

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(in_crate(path)).unwrap_or_default().replace("\r\n", "\n")
}

fn check_generated(path: &str, text: &str) {
    if std::env::var_os("UNDERFOOT_WRITE_HEADER").is_some() {
        return std::fs::write(in_crate(path), text).unwrap();
    }
    let stored = read(path);
    let differing = stored.lines().zip(text.lines()).find(|(old, new)| old != new);
    assert!(
        stored == text,
        "{path} is stale, from {differing:?} on. A release may only add to it. To write it again: \
         UNDERFOOT_WRITE_HEADER=1 cargo test -p underfoot-c generated"
    );
}

#[test]
fn generated_files_are_up_to_date() {
    let config = cbindgen::Config::from_file(in_crate("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(in_crate("src/lib.rs"));
    let mut bytes = Vec::new();
    builder.generate().unwrap().write(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    check_generated("include/underfoot.h", &text);
    for (name, text) in csharp::files(&Header::parse(&text)) {
        check_generated(&format!("../dotnet/Underfoot/Generated/{name}"), &text);
    }
}
