//! Timing each kind of work in each tick, by this thread's processor time.

use cpu_time::ThreadTime;

struct Row {
    name: &'static str,
    calls: usize,
    /// Milliseconds in each tick.
    times: Vec<f64>,
}

#[derive(Default)]
pub struct Clock {
    rows: Vec<Row>,
    ticks: Vec<f64>,
}

impl Clock {
    pub fn begin_tick(&mut self) {
        self.ticks.push(0.0);
    }

    /// Runs one kind of work for this tick. It returns how many calls it made.
    pub fn time<E>(
        &mut self,
        name: &'static str,
        work: impl FnOnce() -> Result<usize, E>,
    ) -> Result<(), E> {
        let start = ThreadTime::now();
        let calls = work()?;
        let spent = 1e3 * start.elapsed().as_secs_f64();
        let place = self.rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            self.rows.push(Row { name, calls: 0, times: Vec::new() });
            self.rows.len() - 1
        });
        let (row, tick) = (&mut self.rows[place], self.ticks.len() - 1);
        row.calls += calls;
        row.times.push(spent);
        self.ticks[tick] += spent;
        Ok(())
    }

    /// Prints every kind of work, and then whole ticks in each of some spans.
    pub fn print(&self, spans: &[(&str, std::ops::Range<usize>)]) {
        println!("\n{:<34}{:>8}{:>8}{:>8}{:>8}", "ms a tick", "calls", "median", "99th", "worst");
        for Row { name, calls, times } in &self.rows {
            print_row(name, &format!("{:.1}", *calls as f64 / times.len() as f64), times);
        }
        println!();
        spans.iter().for_each(|(name, span)| print_row(name, "", &self.ticks[span.clone()]));
    }
}

fn print_row(name: &str, calls: &str, times: &[f64]) {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    let [median, high, worst] =
        [0.5, 0.99, 1.0].map(|share| sorted[(share * sorted.len() as f64).ceil() as usize - 1]);
    println!("{name:<34}{calls:>8}{median:>8.2}{high:>8.2}{worst:>8.2}");
}

/// The most memory that the process has held, in megabytes, where the system tells.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1.024e-3)
}
