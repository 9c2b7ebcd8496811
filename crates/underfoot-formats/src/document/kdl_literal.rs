//! The text of KDL's numbers and strings.
//!
//! Built without debug assertions, `just-kdl` 0.3 leaves a NUL for each digit, escape and line break
//! in the first 23 bytes of a literal. It has checked their form, so those are read from the source.

use just_kdl::lexer::{Lexer, Token};

use super::node::Value;

/// The number that an entry ends with, or the keyword such as `#inf` that stands for one.
pub(super) fn last_number(source: &str) -> Result<Value, &str> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "#_.+-".contains(c);
    let text = &source[source.trim_end_matches(is_part).len()..];
    if text.starts_with('#') {
        return Err(text);
    }
    let plain = text.replace('_', "");
    let (sign, rest) = plain.split_at(usize::from(plain.starts_with(['+', '-'])));
    let prefixes = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter();
    let mut forms =
        prefixes.filter_map(|(prefix, radix)| Some((rest.strip_prefix(prefix)?, radix)));
    let integer = forms
        .next()
        .and_then(|(digits, radix)| i32::from_str_radix(&format!("{sign}{digits}"), radix).ok());
    Ok(integer.map_or_else(|| Value::Decimal(text.into()), Value::Integer))
}

/// A string, given what the parser made of it and a way to find its literal.
pub(super) fn mended<'a>(parsed: &str, literal: impl FnOnce() -> Option<&'a str>) -> String {
    let mended = parsed.contains('\0').then(|| read(literal()?));
    mended.flatten().unwrap_or_else(|| parsed.into())
}

/// The literals of the strings in some source.
pub(super) fn strings(source: &str) -> impl Iterator<Item = &str> {
    let mut lexer = Lexer::new(source.as_bytes());
    std::iter::from_fn(move || {
        loop {
            match lexer.next_token(true) {
                (Ok(Token::SkippedString), at) => return source.get(at..lexer.current_position()),
                (Ok(Token::Eof) | Err(_), _) => return None,
                _ => {}
            }
        }
    })
}

fn read(literal: &str) -> Option<String> {
    const PADDING: &str = "................................";
    let lexed = |text: &str| match Lexer::new(text.as_bytes()).next_token(false).0 {
        Ok(Token::String(text)) => Some(text),
        _ => None,
    };
    match literal.strip_prefix('"').filter(|rest| !rest.starts_with("\"\"")) {
        Some(rest) => Some(lexed(&format!("\"{PADDING}{rest}"))?.strip_prefix(PADDING)?.into()),
        // In a string of several lines only the breaks are lost.
        None => Some(lexed(literal)?.replace('\0', "\n")),
    }
}

#[cfg(test)]
mod tests {
    use super::super::kdl::parse;
    use super::*;

    #[test]
    fn numbers_escapes_and_line_breaks_come_through() {
        let text = r#""p\u{6c}ot" 12 -0x1_F +0o17 0b101 1_000 -2147483648 2147483648 1.5e3 \
            "a\tb" "\u{e9}\s"=/* 7 */3 lines="""
              one
              t\u{77}o
              """"#;
        let Ok([node]) = <[_; 1]>::try_from(parse(text).ok().unwrap()) else { panic!() };
        let shown = |value: &Value| match value {
            Value::Integer(integer) => integer.to_string(),
            Value::Decimal(text) => format!("decimal {text}"),
            Value::Word(word) => format!("word {word}"),
        };
        assert_eq!(node.kind, "plot");
        assert_eq!(
            node.arguments.iter().map(shown).collect::<Vec<_>>().join(", "),
            "12, -31, 15, 5, 1000, -2147483648, decimal 2147483648, decimal 1.5e3, word a\tb"
        );
        let properties = node.properties.iter().map(|(name, it)| format!("{name}={}", shown(it)));
        assert_eq!(properties.collect::<Vec<_>>(), ["é =3", "lines=word one\ntwo"]);
    }
}
