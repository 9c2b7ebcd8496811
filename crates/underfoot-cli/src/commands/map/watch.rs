//! Building a map again whenever its files change.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use underfoot::Result;
use underfoot_formats::tiled::tileset_files;

use super::{MapArgs, attempt};
use crate::args::Reading;
use crate::report::{Report, tell};

/// Polling a few files works on every file system, and through any way that an editor saves.
const PAUSE: Duration = Duration::from_millis(80);
/// Files up to this size are compared too, since some file systems keep times to the second.
const MOST_COMPARED: u64 = 1 << 20;

/// What tells one version of a file from the next. A missing file has none.
type Version = Option<(Option<SystemTime>, u64, Option<Vec<u8>>)>;

fn version(path: &Path) -> Version {
    let file = path.metadata().ok().filter(|it| it.is_file())?;
    let bytes = (file.len() <= MOST_COMPARED).then(|| std::fs::read(path).ok());
    Some((file.modified().ok(), file.len(), bytes.flatten()))
}

fn versions(files: &[PathBuf]) -> Vec<Version> {
    files.iter().map(|path| version(path)).collect()
}

/// The tilesets that a Tiled map names, even if it or they have faults.
fn tilesets(map: &Path) -> Vec<PathBuf> {
    let bytes = map.is_file().then(|| std::fs::read(map).ok()).flatten().unwrap_or_default();
    let names = tileset_files(&bytes).unwrap_or_default();
    let folder = map.parent().unwrap_or(Path::new(""));
    names.iter().map(|name| folder.join(name.replace('\\', "/"))).collect()
}

/// Runs until it is interrupted, or until nobody reads what it prints.
pub fn watch(args: &MapArgs, reading: &Reading, as_json: bool) -> Result<Report> {
    let mut last_good = None;
    for build in 1u64.. {
        // Each is noted before it is read, so that no change slips between.
        let mut files =
            Vec::from_iter([&args.document].into_iter().chain(&reading.surface).cloned());
        let (mut seen, tilesets) = (versions(&files), tilesets(&args.document));
        seen.extend(versions(&tilesets));
        files.extend(tilesets);

        let mut report = attempt(args, reading);
        match last_good {
            _ if report.passed => last_good = Some(build),
            Some(good) => tell(format_args!("keeping the last good map, of build {good}")),
            None => tell("there is no good map yet"),
        }
        (report.json["build"], report.json["last_good"]) = (json!(build), json!(last_good));
        match report.print(as_json) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => break,
            Err(cause) => tell(format_args!("error: cannot write to standard output: {cause}")),
            Ok(()) => {}
        }
        wait_for_change(&files, &seen);
    }
    Ok(Report::new(Vec::new(), Value::Null))
}

/// Waits for a change, and then for a pause, so that a file is not read half saved.
fn wait_for_change(files: &[PathBuf], seen: &[Version]) {
    let mut before = seen.to_vec();
    loop {
        std::thread::sleep(PAUSE);
        let now = versions(files);
        if now != seen && now == before {
            return;
        }
        before = now;
    }
}
