//! Runs a batch a chunk at a time, so that the library's questions and answers stay in the cache
//! and Ctrl-C is heard.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::prelude::*;
use underfoot::{Error, Result, Vec3};

use crate::bridge::{Any, Rows, Watch, interruptible};

/// Chunks grow while they take less than this.
const SHORT: Duration = Duration::from_millis(20);

/// A point or two for each item.
pub struct Batch<'py> {
    py: Python<'py>,
    first: Rows<'py>,
    second: Rows<'py>,
    pub count: usize,
}

impl<'py> Batch<'py> {
    pub fn of_pairs(values: [&Any<'py>; 2], names: [&str; 2]) -> PyResult<Self> {
        let (first, second, count) = Rows::pair(values, names)?;
        Ok(Self { py: values[0].py(), first, second, count })
    }

    pub fn of_points(points: &Any<'py>) -> PyResult<Self> {
        let (py, first) = (points.py(), Rows::new(points, "points")?);
        Ok(Self { py, count: first.rows()?.len(), second: first.clone(), first })
    }

    /// Calls `answer` with the questions of each chunk in turn, without the interpreter lock.
    pub fn run<Q>(
        &self,
        parallel: bool,
        question: impl Fn(Vec3, Vec3) -> Q + Send,
        mut answer: impl FnMut(&[Q], &Watch) -> Result<()> + Send,
    ) -> PyResult<()> {
        let (first, second, count) = (self.first.rows()?, self.second.rows()?, self.count);
        interruptible(self.py, parallel, move |watch| {
            let threads = if watch.parallel { rayon::current_num_threads() } else { 1 };
            // Threads wait for the slowest at the end of each chunk, so theirs are larger.
            let most = if watch.parallel { 8192 * threads } else { 256 };
            let (mut questions, mut done, mut size) = (Vec::new(), 0, 64 * threads);
            // A lone point serves every item.
            let row = |rows: &[[f32; 3]], item: usize| Vec3::from(rows[item.min(rows.len() - 1)]);
            while done < count {
                let (items, began) = (done..count.min(done + size), Instant::now());
                questions.clear();
                questions.extend(items.map(|item| question(row(first, item), row(second, item))));
                answer(&questions, watch).map_err(|error| renumbered(error, done))?;
                watch.check()?;
                done += questions.len();
                if began.elapsed() < SHORT {
                    size = (2 * size).min(most);
                }
            }
            Ok(())
        })
    }

    /// For a question of which the library has no batch.
    pub fn each<A: Send>(
        &self,
        parallel: bool,
        ask: impl Fn(Vec3, Vec3) -> Result<A> + Send + Sync,
        mut keep: impl FnMut(A) + Send,
    ) -> PyResult<()> {
        let ask = |(item, &(first, second)): (usize, &(Vec3, Vec3))| {
            ask(first, second).map_err(|error| error.at(format_args!("item {item}")))
        };
        self.run(
            parallel,
            |first, second| (first, second),
            |pairs, watch| match watch.parallel {
                true => {
                    let answers: Vec<_> = pairs.par_iter().enumerate().map(ask).collect();
                    answers.into_iter().try_for_each(|answer| answer.map(&mut keep))
                }
                false => pairs.iter().enumerate().try_for_each(|pair| ask(pair).map(&mut keep)),
            },
        )
    }
}

/// An error that names an item of a chunk, with the item's number in the whole batch.
fn renumbered(error: Error, first: usize) -> Error {
    let message = error.to_string();
    let parts = message.strip_prefix("item ").and_then(|rest| rest.split_once(": "));
    match parts.and_then(|(item, cause)| Some((item.parse::<usize>().ok()?, cause))) {
        Some((item, cause)) => Error::new(error.kind(), format!("item {}: {cause}", first + item)),
        None => error,
    }
}
