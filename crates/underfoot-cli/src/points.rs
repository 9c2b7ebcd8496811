//! Lists of named points, as people type them or programs export them.

use serde_json::Value;
use underfoot::{Error, ErrorKind, Result, Vec3};
use underfoot_formats::io::{decode_text, numbered_lines};

#[derive(Debug, PartialEq)]
pub struct NamedPoint {
    /// As given, or else its line or its place in the list.
    pub name: String,
    pub at: Vec3,
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

pub fn parse(bytes: &[u8], warn: impl FnMut(&str)) -> Result<Vec<NamedPoint>> {
    let text = decode_text(bytes);
    let text = text.trim_end_matches(['\0', '\x1a']);
    let is_comment =
        |line: &str| line.trim_start().starts_with('#') || line.trim_start().starts_with("//");
    let lines = numbered_lines(text).map(|(_, line)| if is_comment(line) { "" } else { line });
    let text = &lines.collect::<Vec<_>>().join("\n");
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    let points = match (marks.next(), marks.next()) {
        (Some('{'), _) | (Some('['), Some('[' | '{' | ']')) => parse_json(text),
        _ => parse_text(text, warn),
    }?;
    if points.is_empty() {
        return Err(invalid("it lists no points; write one a line, as in `spawn 1, 0, 2.5`"));
    }
    Ok(points)
}

fn parse_json(text: &str) -> Result<Vec<NamedPoint>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let values: Vec<Value> =
        values.collect::<Result<_, _>>().map_err(|cause| invalid(format!("bad JSON: {cause}")))?;
    let list = match &values[..] {
        [only] if json_point(only).is_none() => field(only, "points").unwrap_or(only).as_array(),
        _ => Some(&values),
    };
    let list = list.ok_or_else(|| invalid("its JSON must be a list of points"))?;
    let point = |(number, value): (usize, &Value)| {
        let label = ["name", "id"].into_iter().find_map(|key| field(value, key));
        let name = match label {
            Some(Value::String(name)) => name.clone(),
            Some(Value::Number(name)) => name.to_string(),
            _ => format!("point {number}"),
        };
        let forms = r#"[x, y, z], {"name", "at": [x, y, z]} or {"name", "x", "y", "z"}"#;
        let at = json_point(value).ok_or_else(|| invalid(format!("{name} must be {forms}")))?;
        Ok(NamedPoint { name, at })
    };
    (1..).zip(list).map(point).collect()
}

fn field<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    value.as_object()?.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|pair| pair.1)
}

fn json_point(value: &Value) -> Option<Vec3> {
    let value = ["at", "position"].into_iter().find_map(|key| field(value, key)).unwrap_or(value);
    let [x, y, z] = match value.as_array().map(Vec::as_slice) {
        Some([x, y, z]) => [x, y, z],
        _ => [field(value, "x")?, field(value, "y")?, field(value, "z")?],
    }
    .map(|part| part.as_f64().map(|it| it as f32).or_else(|| number(part.as_str()?)));
    Some(Vec3::new(x?, y?, z?))
}

/// Which fields hold what, as a header line states.
struct Columns {
    axes: [usize; 3],
    name: Option<usize>,
    count: usize,
}

fn parse_text(text: &str, mut warn: impl FnMut(&str)) -> Result<Vec<NamedPoint>> {
    let lines: Vec<_> = numbered_lines(text).map(|(number, line)| (number, fields(line))).collect();
    let mut columns = None;
    let mut decimal_mark = None;
    let mut points = Vec::new();
    for (line, fields) in lines.iter().filter(|(_, fields)| fields.iter().any(|it| !it.is_empty()))
    {
        if let Some(header) = header(fields) {
            columns = Some(header);
            continue;
        }
        let row = row(fields, columns.as_ref());
        match row.and_then(|row| check_numbers(fields, &mut decimal_mark).map(|()| row)) {
            Ok((name, at)) if name.is_empty() => {
                points.push(NamedPoint { name: format!("line {line}"), at })
            }
            Ok((name, at)) => points.push(NamedPoint { name, at }),
            // A title may stand above the points, but a first point with a slip in it is no title.
            Err(_) if points.is_empty() && columns.is_none() && is_title(fields) => {
                warn(&format!("line {line} is taken as a title: {:.60}", fields.join(" ")));
            }
            Err(error) => return Err(error.at(format_args!("line {line}"))),
        }
    }
    Ok(points)
}

/// Refuses a spreadsheet's `(5)` for -5, and its `1,200` among numbers with decimal points.
fn check_numbers(fields: &[String], decimal_mark: &mut Option<char>) -> Result<()> {
    for field in fields {
        if field.strip_prefix('(').and_then(|it| number(it.strip_suffix(')')?)).is_some() {
            return Err(invalid(format!(
                "{field} is in brackets; write a negative number with a minus"
            )));
        }
        let mark = field.trim_end_matches(',').chars().find(|c| matches!(c, '.' | ','));
        if let Some(mark) = mark.filter(|_| number(field).is_some())
            && *decimal_mark.get_or_insert(mark) != mark
        {
            return Err(invalid(format!("at {field}, the numbers mix commas and decimal points")));
        }
    }
    Ok(())
}

fn is_title(fields: &[String]) -> bool {
    words(fields).filter(|word| number(word).is_some()).count() < 2
}

fn words(fields: &[String]) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || "()[]:=".contains(c);
    let words = fields.iter().flat_map(move |field| field.split(is_gap));
    words.map(|word| word.trim_end_matches([',', ';'])).filter(|word| !word.is_empty())
}

/// A line's fields. Semicolons or tabs part them if there are enough, which leaves commas free to
/// be decimal; otherwise commas do, unless all look decimal; and otherwise spaces.
fn fields(line: &str) -> Vec<String> {
    let mut quoted = false;
    let mut marked: Vec<(char, bool)> = Vec::new();
    for (at, c) in line.char_indices() {
        let after_gap = marked.last().is_none_or(|(last, _)| !last.is_alphabetic());
        let rest = &line[at..];
        let is_number_sign =
            !marked.is_empty() && rest[c.len_utf8()..].starts_with(char::is_numeric);
        match c {
            '"' | '“' | '”' => quoted = !quoted,
            '#' if !quoted && after_gap && !is_number_sign => break,
            '/' if !quoted && rest.starts_with("//") => break,
            '\u{feff}' | '\u{200b}' => {}
            c => marked.push((c, quoted)),
        }
    }
    let count = |mark| marked.iter().filter(|&&it| it == (mark, false)).count();
    let separator = [';', '\t', '|', ','].into_iter().find(|&mark| count(mark) >= 2);
    let separator = separator.filter(|&mark| mark != ',' || !has_only_decimal_commas(&marked));
    let parts =
        marked.split(|&(c, quoted)| !quoted && separator.map_or(c.is_whitespace(), |it| it == c));
    let parts = parts.map(|part| part.iter().map(|(c, _)| c).collect::<String>().trim().to_owned());
    parts.filter(|part| separator.is_some() || !part.is_empty()).collect()
}

/// Whether each comma outside quotes is between digits, and is the only one in its word.
fn has_only_decimal_commas(marked: &[(char, bool)]) -> bool {
    let is_digit = |it: Option<&(char, bool)>| it.is_some_and(|(c, _)| c.is_ascii_digit());
    marked.split(|&(c, quoted)| !quoted && c.is_whitespace()).all(|word| {
        let mut parts = word.split(|&it| it == (',', false));
        match (parts.next(), parts.next(), parts.next()) {
            (Some(whole), Some(fraction), more) => {
                more.is_none() && is_digit(whole.last()) && is_digit(fraction.first())
            }
            _ => true,
        }
    })
}

fn header(fields: &[String]) -> Option<Columns> {
    let has_word = |field: &String, word: &str| {
        field.split(|c: char| !c.is_alphanumeric()).any(|it| it.eq_ignore_ascii_case(word))
    };
    let find = |word| fields.iter().position(|field| has_word(field, word));
    let axes @ [x, y, z] = [find("x")?, find("y")?, find("z")?];
    let has_digits = axes.iter().any(|&axis| fields[axis].contains(char::is_numeric));
    let other = (0..fields.len()).find(|n| !axes.contains(n) && !fields[*n].is_empty());
    let name = find("name").or_else(|| find("label")).or(other);
    (x != y && y != z && x != z && !has_digits).then_some(Columns {
        axes,
        name,
        count: fields.len(),
    })
}

fn row(fields: &[String], columns: Option<&Columns>) -> Result<(String, Vec3)> {
    // Where spaces part the fields, a name of several words or of none does not fit a plain header.
    if let Some(Columns { axes, name, count }) = columns
        && (fields.len() == *count || *count > 4)
    {
        if fields.iter().skip(*count).any(|field| !field.is_empty()) {
            return Err(invalid("it has more fields than the header"));
        }
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let field = fields.get(axes[axis]).map_or("", String::as_str);
            number(field).ok_or_else(|| {
                invalid(format!("its {} is {field:?}, not a number", ["x", "y", "z"][axis]))
            })
        });
        let name = name.and_then(|name| fields.get(name).cloned());
        return Ok((name.unwrap_or_default(), Vec3::new(x?, y?, z?)));
    }

    let words: Vec<&str> = words(fields).collect();
    let numbers: Vec<_> = words.iter().map(|word| number(word)).collect();
    let is_triple = |&at: &usize| numbers[at..at + 3].iter().all(Option::is_some);
    let starts: Vec<usize> = (0..words.len().saturating_sub(2)).filter(is_triple).collect();
    let start = match starts[..] {
        [only] => only,
        // A name that ends in a number: `Spawn 2, 1, 0, 5`.
        [first, last]
            if first > 0
                && last + 3 == words.len()
                && last == first + 1
                && is_three_fields(fields) =>
        {
            last
        }
        [] => {
            return Err(invalid(format!("expected x, y and z, but found {:?}", fields.join(" "))));
        }
        _ => {
            return Err(invalid(
                "it has over three numbers; add a header line such as `name, x, y, z`",
            ));
        }
    };
    let mut values = numbers[start..start + 3].iter().flatten();
    let mut at = [0.0; 3];
    // Even a line that does not fit its header has its axes in the header's order.
    let mut order = [0, 1, 2];
    order.sort_by_key(|&axis| columns.map(|columns| columns.axes[axis]));
    order.into_iter().zip(&mut values).for_each(|(axis, &value)| at[axis] = value);
    Ok(([&words[..start], &words[start + 3..]].concat().join(" "), at.into()))
}

/// Whether the line is a name and three fields, so that its separators show where the name ends.
fn is_three_fields(fields: &[String]) -> bool {
    fields.len() == 4 && number(&fields[0]).is_none()
}

fn number(word: &str) -> Option<f32> {
    let word = word.trim().replacen(',', ".", 1).replace('−', "-");
    // Programmers write 1.5f.
    word.strip_suffix('f').unwrap_or(&word).parse().ok().filter(|number: &f32| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_typing_a_point_reads_the_same() {
        for (text, name) in [
            ("1.5 0 -2", "line 1"),
            ("\u{feff}# spawns\r\n\r\n1.5,0,-2 # by the gate\r\n", "line 3"),
            ("[1.5, 0, -2] // gate", "line 1"),
            ("gate\t1.5\t0\t-2", "gate"),
            ("north gate: (1.5f, 0f, -2f)", "north gate"),
            ("1.5 0 -2 north gate", "north gate"),
            ("Spawn 2, 1.5, 0, -2", "Spawn 2"),
            ("Spawn #2 1.5 0 -2", "Spawn #2"),
            ("gate;1,5;0;-2", "gate"),
            ("gate 1,5 0 -2,0", "gate"),
            ("name x y z\n\"gate, north\" 1,5 0,0 -2,0", "gate, north"),
            ("gate 1.5,0,-2", "gate"),
            ("1.5,0, -2", "line 1"),
            ("Level 3 spawns\nName,X,Y,Z\n,,,\n\"gate, north\",1.5,0,\"-2\"", "gate, north"),
            ("x z y\n1.5 -2 0", "line 2"),
            ("team,id,name,pos_x,pos_y,pos_z,yaw\n1,7,gate,1.5,0,-2,90", "gate"),
            ("id,x,y,z\n7,1.5,0,-2", "7"),
            ("// exported\n[[1.5, 0, -2]]", "point 1"),
            (r#"[{"name": "gate", "at": [1.5, 0, -2]}]"#, "gate"),
            (r#"{"points": [{"id": 7, "x": 1.5, "y": 0, "z": -2}]}"#, "7"),
        ] {
            let expected = NamedPoint { name: name.into(), at: Vec3::new(1.5, 0.0, -2.0) };
            assert_eq!(parse(text.as_bytes(), |_| ()), Ok(vec![expected]), "{text:?}");
        }
    }

    #[test]
    fn slips_and_doubtful_lines_are_refused() {
        for (text, words) in [
            ("gate 1 2\n0 0 0", "line 1: expected x, y and z"),
            ("0 0 0\ngate", "line 2: expected x, y and z"),
            ("1 nan 2", "line 1"),
            ("7,1,0,2", "header line"),
            ("gate 1 0 2 90", "header line"),
            ("gate,(5.5),0,2", "brackets"),
            ("gate;1,200;0.5;2", "mix"),
            ("name,x,y,z\ngate,about 5,0,2", "line 2: its x is \"about 5\""),
            (r#"[{"at": [null, 0, 2]}, {"at": [1, 0, 2]}]"#, "point 1"),
            ("# nothing", "no points"),
            ("[[1, 0, 2], [1, 0]]", "point 2"),
        ] {
            let error = parse(text.as_bytes(), |_| ()).unwrap_err().to_string();
            assert!(error.contains(words), "{text:?}: {error}");
        }
    }
}
