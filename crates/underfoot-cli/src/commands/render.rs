//! `underfoot render`.

use std::path::Path;

use serde_json::json;
use underfoot::Result;
use underfoot_formats::Format;

use super::{check_output, file_name};
use crate::args::{BodyArgs, CellArgs, PictureArgs, Reading};
use crate::load::{self, Inputs, Loader};
use crate::picture::{self, Marks, Tint};
use crate::report::{Report, json_number};

pub fn render(
    path: &Path,
    output: &Path,
    args: &PictureArgs,
    cells: &CellArgs,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    check_output(output, &[Format::Png], ".png", &Inputs::new([path], reading))?;
    let mut loader = Loader::new(reading);
    let world = loader.world(&[path], body)?;
    // A search over cells takes no notice of the radius, so neither should its picture.
    let is_search = cells.range.is_some() || !cells.field.is_empty();
    let radius = if is_search { Some(0.0) } else { body.radius };
    let body = load::body(&BodyArgs { radius, ..*body }, &world);
    let tint = Tint::of(&world, &body, cells)?;
    let reached =
        tint.as_ref().map(|it| json!({ "cells": it.cells, "cost": json_number(it.dearest) }));
    let marks = Marks { tint, ..Marks::default() };
    let (sheet, storeys) =
        picture::of_level(&file_name(path), &world, loader.map.as_ref(), &body, marks, args)?;
    sheet.save(output)?;
    let storeys: Vec<_> = storeys
        .iter()
        .map(|it| json!({ "from": json_number(it.start), "to": json_number(it.end) }))
        .collect();
    let json = json!({
        "file": output.to_string_lossy(),
        "storeys": storeys,
        "reached": reached,
        "warnings": loader.warnings,
    });
    Ok(Report::new(vec![format!("Wrote {}", output.display())], json))
}
