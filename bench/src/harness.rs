//! Timing, counting memory and printing results.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

/// The seconds of this thread's CPU time that `work` takes, and its result, which is dropped
/// outside the timing.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// Asks every question, and keeps the compiler from skipping any.
pub fn ask<Q, A>(questions: &[Q], mut answer: impl FnMut(&Q) -> A) {
    questions.iter().for_each(|question| drop(black_box(answer(question))));
}

/// Runs the contenders in turn, `passes` times over, and gives the least that each returned. Each
/// times itself, so that it can leave its set-up out.
pub fn best_of<const N: usize>(
    passes: usize,
    mut contenders: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..passes {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            *best = best.min(contender());
        }
    }
    best
}

/// Our best time and the peer's, in seconds, over interleaved passes.
pub fn race<A, B>(
    passes: usize,
    mut ours: impl FnMut() -> A,
    mut theirs: impl FnMut() -> B,
) -> [f64; 2] {
    best_of(passes, [&mut || timed(&mut ours).0, &mut || timed(&mut theirs).0])
}

/// Heap bytes that some work took, on all threads, beyond what was held before it.
#[derive(Clone, Copy)]
pub struct Memory {
    pub peak: f64,
    /// Still held at the end, the result included.
    pub held: f64,
}

/// Counts the Rust allocations of `work`. Counting is slow, so time it in another run.
pub fn memory<T>(work: impl FnOnce() -> T) -> (Memory, T) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    (Memory { peak: PEAK.load(Relaxed) as f64, held: HELD.load(Relaxed) as f64 }, result)
}

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call goes unchanged to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Seconds, with a unit that suits them.
pub fn show_time(seconds: f64) -> String {
    show(seconds * 1e9, ["ns", "us", "ms", "s"])
}

/// Bytes, with a unit that suits them.
pub fn show_bytes(bytes: f64) -> String {
    show(bytes, ["B", "kB", "MB", "GB"])
}

fn show(amount: f64, units: [&str; 4]) -> String {
    let unit = ((amount.log10() / 3.0) as usize).min(3);
    let amount = amount / 1000f64.powi(unit as i32);
    format!("{amount:.*} {}", 2 - (amount.log10() as usize).min(2), units[unit])
}

/// Chooses the cases to run and prints their results.
pub struct Report {
    json: bool,
    only_case: Option<String>,
    only_input: Option<String>,
    offered: RefCell<Vec<&'static str>>,
}

impl Report {
    pub fn new(json: bool, only_case: Option<String>, only_input: Option<String>) -> Self {
        Self { json, only_case, only_input, offered: RefCell::default() }
    }

    /// Whether to run this case.
    pub fn wants(&self, case: &'static str) -> bool {
        if !self.offered.borrow().contains(&case) {
            self.offered.borrow_mut().push(case);
        }
        self.only_case.as_ref().is_none_or(|only| only == case)
    }

    /// Whether to run this input.
    pub fn wants_input(&self, input: &str) -> bool {
        self.only_input.as_ref().is_none_or(|only| input.contains(only))
    }

    /// Starts a race, unless it is not wanted. `target` is the ratio to reach.
    pub fn case(&self, name: &'static str, peer: &'static str, target: f64) -> Option<Case<'_>> {
        self.wants(name).then(|| {
            self.note(format!("\n{name:<30} {:>10} {peer:>10} {:>8}", "underfoot", "ratio"));
            Case { report: self, name, peer, target, ratios: Vec::new() }
        })
    }

    /// A line for people. It goes to standard error when standard output is JSON.
    pub fn note(&self, text: impl AsRef<str>) {
        if self.json { eprintln!("{}", text.as_ref()) } else { println!("{}", text.as_ref()) }
    }

    /// One result of `--growth`: a cost at the usual size and at a larger one, with the factor by
    /// which the job itself grew. `show` is [`show_time`] or [`show_bytes`].
    pub fn growth(&self, name: &str, [small, large]: [f64; 2], job: f64, show: fn(f64) -> String) {
        let growth = large / small;
        if self.json {
            println!(r#"{{"case": "{name}", "growth": {growth:.3}, "job": {job:.3}}}"#);
        } else {
            let (small, large) = (show(small), show(large));
            println!("{name:<30} {small:>10} {large:>10} {growth:>7.2}x  for {job:.1}x the job");
        }
    }

    /// Fails if the case that was asked for does not exist.
    pub fn finish(&self) -> Result<()> {
        if let Some(only) = &self.only_case {
            let offered = self.offered.borrow();
            let known = offered.contains(&only.as_str());
            ensure!(known, "there is no case {only:?}; the cases are {}", offered.join(", "));
        }
        Ok(())
    }
}

/// One race over several inputs.
pub struct Case<'a> {
    report: &'a Report,
    name: &'static str,
    peer: &'static str,
    target: f64,
    ratios: Vec<f64>,
}

impl Case<'_> {
    /// Our seconds and the peer's for `count` operations on one input.
    pub fn times(&mut self, input: &str, seconds: [f64; 2], count: usize, remark: &str) {
        self.row(input, seconds.map(|total| total / count as f64), show_time, remark);
    }

    /// Our bytes and the peer's for one input.
    pub fn bytes(&mut self, input: &str, bytes: [f64; 2], remark: &str) {
        self.row(input, bytes, show_bytes, remark);
    }

    fn row(&mut self, input: &str, costs: [f64; 2], show: fn(f64) -> String, remark: &str) {
        let (ratio, [ours, theirs]) = (costs[1] / costs[0], costs.map(show));
        self.ratios.push(ratio);
        let row = format!("  {input:<28} {ours:>10} {theirs:>10} {ratio:>8.2}  {remark}");
        self.report.note(row.trim_end());
    }

    /// Prints the geometric mean of the ratios, if there were any.
    pub fn finish(self) {
        let Self { report, name, peer, target, ratios } = self;
        if ratios.is_empty() {
            return;
        }
        let ratio =
            (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        if report.json {
            println!(r#"{{"case": "{name}", "peer": "{peer}", "ratio": {ratio:.3}}}"#);
        } else {
            let verdict = if ratio >= target { "meets" } else { "MISSES" };
            println!("  {:<50} {ratio:>8.2}  {verdict} {target}", "geometric mean");
        }
    }
}
