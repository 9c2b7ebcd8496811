//! What a command has to say, for people and for scripts.

use std::fmt::Display;
use std::io::Write;

use serde_json::{Value, json};
use underfoot::{Aabb, Body, Vec3};

pub struct Report {
    pub lines: Vec<String>,
    pub json: Value,
    /// False for a failed check.
    pub passed: bool,
}

impl Report {
    pub fn new(lines: Vec<String>, json: Value) -> Self {
        Self { lines, json, passed: true }
    }

    pub fn print(&self, as_json: bool) -> std::io::Result<()> {
        let mut out = std::io::stdout().lock();
        match as_json && !self.json.is_null() {
            true => writeln!(out, "{}", self.json)?,
            false => self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?,
        }
        out.flush()
    }
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn tell(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

/// A number for people: three decimals at most, or three digits of a small one.
pub fn number(value: impl Into<f64>) -> String {
    let value: f64 = value.into();
    let decimals = if (1e-4..0.1).contains(&value.abs()) { 5 } else { 3 };
    match format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}

/// A measure whose exact value does not matter.
pub fn rough(value: impl Into<f64>) -> String {
    let value: f64 = value.into();
    let steps = match value.abs() {
        100.0.. => 1.0,
        1.0.. => 10.0,
        _ => 100.0,
    };
    number((value * steps).round() / steps)
}

pub fn body(body: &Body) -> String {
    let [radius, height, step, slope] = measures(body).map(number);
    let abilities: String =
        abilities(body).map(|(name, value)| format!(", {name} {}", number(value))).collect();
    let climbs = if body.can_climb() { ", climbs" } else { "" };
    format!("radius {radius}, height {height}, step {step}, slope {slope}°{abilities}{climbs}")
}

pub fn json_body(body: &Body) -> Value {
    let [radius, height, step, slope] = measures(body).map(json_number);
    let mut json = json!({ "radius": radius, "height": height, "step": step, "slope": slope });
    abilities(body).for_each(|(name, value)| json[name] = json_number(value));
    if body.can_climb() {
        json["climb"] = json!(true);
    }
    json
}

fn abilities(body: &Body) -> impl Iterator<Item = (&'static str, f32)> {
    [("drop", body.max_drop()), ("jump", body.max_jump())].into_iter().filter(|it| it.1 > 0.0)
}

fn measures(body: &Body) -> [f32; 4] {
    [body.radius(), body.height(), body.max_step(), body.max_slope()]
}

/// A point as `--from` and `--to` take it.
pub fn point(at: Vec3) -> String {
    at.to_array().map(number).join(",")
}

/// A count with its noun, as in `1 island` and `12,500 voxels`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let mut digits = count.to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The shortest decimal that reads back as `value`. JSON would otherwise show it widened to `f64`.
pub fn json_number(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

pub fn json_point(at: Vec3) -> Value {
    at.to_array().map(json_number).into_iter().collect()
}

pub fn json_bounds(bounds: Option<Aabb>) -> Value {
    bounds.map_or(Value::Null, |it| json!({ "min": json_point(it.min), "max": json_point(it.max) }))
}
