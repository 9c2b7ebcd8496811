//! `underfoot query`: a request on each line of input, and an answer on each line of output.

mod answer;
mod cells;
mod fields;
mod fill;
mod hexes;
mod links;
mod reply;
mod request;
mod sectors;
mod tracking;

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::time::Instant;

use serde::Serialize;
use serde_json::{Value, json};
use underfoot::{Error, ErrorKind, Result};

use crate::args::Reading;
use crate::load::{Inputs, Live, Loader};
use crate::report::{Report, tell};
use answer::Answerer;
use reply::Answer;
use request::Request;
use sectors::Streamer;

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Default, Serialize)]
struct Tally {
    count: u64,
    seconds: f64,
}

pub struct Server {
    answerer: Answerer,
    tallies: BTreeMap<String, Tally>,
    all_good: bool,
}

pub fn run(world: Option<&Path>, stats: bool, unloaded: bool, reading: &Reading) -> Result<Report> {
    let started = Instant::now();
    let (mut loader, inputs) = (Loader::new(reading), Inputs::new(world, reading));
    loader.leaves_unloaded = unloaded;
    let world = match world {
        Some(path) => loader.live(path)?,
        None => Live::Plain(loader.empty_world()?),
    };
    let load_seconds = started.elapsed().as_secs_f64();

    let mut server = Server::new(world, inputs, &mut loader, reading)?;
    match server.serve(io::stdin().lock(), io::stdout().lock()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            return Err(Error::new(
                ErrorKind::Io,
                format!("cannot read or answer requests: {cause}"),
            ));
        }
        _ if stats => tell(json!({ "load_seconds": load_seconds, "ops": server.tallies })),
        _ => {}
    }
    Ok(Report { lines: Vec::new(), json: Value::Null, passed: server.all_good })
}

impl Server {
    pub fn new(
        world: Live,
        inputs: Inputs,
        loader: &mut Loader,
        reading: &Reading,
    ) -> Result<Self> {
        let streamer = Streamer::new(loader.sectors.take(), loader.import()?);
        let answerer = Answerer::new(world, streamer, inputs, reading.cell.is_some());
        Ok(Self { answerer, tallies: BTreeMap::new(), all_good: true })
    }

    pub fn serve(&mut self, input: impl Read, output: impl Write) -> io::Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let mut output = BufWriter::with_capacity(1 << 16, output);
        let (mut line, mut number, mut end) = (Vec::new(), 0u64, Some(b'\n'));
        while let Some(before) = end {
            // The next read may wait for a caller who is waiting for an answer.
            if !input.buffer().iter().any(ends_a_line) {
                output.flush()?;
            }
            end = read_line(&mut input, &mut line)?;
            if (before, end) == (b'\r', Some(b'\n')) && line.is_empty() {
                continue;
            }
            number += 1;
            let answer = if line.len() == MAX_LINE_BYTES {
                Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("it is over {MAX_LINE_BYTES} bytes long"),
                ))
            } else {
                match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_end() {
                    b"" | b"\x1a" => continue,
                    request => self.answer(request),
                }
            };
            let answer = answer.unwrap_or_else(|error| {
                self.all_good = false;
                Answer::Error { error: format!("line {number}: {error}") }
            });
            serde_json::to_writer(&mut output, &answer)?;
            output.write_all(b"\n")?;
        }
        output.flush()
    }

    fn answer(&mut self, line: &[u8]) -> Result<Answer> {
        let (op, request) = Request::parse(line)?;
        let started = Instant::now();
        let answer = self.answerer.answer(request);
        let seconds = started.elapsed().as_secs_f64();
        let answer = answer.map_err(|error| error.at(&op));
        let tally = self.tallies.entry(op).or_default();
        (tally.count, tally.seconds) = (tally.count + 1, tally.seconds + seconds);
        answer
    }
}

fn ends_a_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Replaces `line` with as much of the next one as is allowed, and returns the byte that ends it,
/// unless the input does. It never waits to see whether an LF follows a CR.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
    line.clear();
    loop {
        let buffer = match input.fill_buf() {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let length = buffer.iter().position(ends_a_line).unwrap_or(buffer.len());
        let end = buffer.get(length).copied();
        line.extend_from_slice(&buffer[..length.min(MAX_LINE_BYTES - line.len())]);
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            return Ok(end);
        }
    }
}
