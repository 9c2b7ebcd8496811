//! Long work, on all threads and with a progress bar.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use underfoot::{Body, Effort, Result, Snapshot, Space, Survey};

/// Work on all threads, with a [`progress`] bar.
pub fn effort(doing: &'static str) -> Effort<'static> {
    let tell = progress(doing);
    Effort::new().parallel().on_progress(move |progress| {
        tell(progress.done, progress.total);
        ControlFlow::Continue(())
    })
}

/// Shows how many are done of how many, if that takes a while and standard error is a terminal.
fn progress(doing: &'static str) -> impl Fn(usize, usize) {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    let started = Instant::now();
    move |done, total| {
        if started.elapsed() > Duration::from_millis(200) {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    }
}

pub fn survey(now: &Snapshot, body: &Body) -> Result<Survey> {
    now.survey(body, effort("Finding islands"))
}
