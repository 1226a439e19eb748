//! Repairs TOML as people type and paste it. Every line keeps its number.
//!
//! The tests list every repair. Any other mistake gets an error that names its fix.

use toml::de::DeTable;

pub fn repaired(text: String) -> String {
    let text = undo_paste_damage(text);
    Some(with_plain_keys(&text)).filter(|plain| *plain != text && error_line(plain).is_none()).unwrap_or(text)
}

/// The line of the first syntax error, counted from 0.
fn error_line(text: &str) -> Option<usize> {
    let at = DeTable::parse(text).err()?.span().map_or(0, |span| span.start);
    Some(text[..text.floor_char_boundary(at)].matches('\n').count())
}

/// Undoes what word processors and web pages do to text, but only until it parses.
fn undo_paste_damage(text: String) -> String {
    let repairs: [fn(&str) -> String; 4] = [
        |text| {
            let unfenced =
                text.split('\n').map(|line| if line.trim_start().starts_with("```") { "" } else { line });
            unfenced.collect::<Vec<_>>().join("\n")
        },
        |text| {
            text.replace(['\u{a0}', '\u{202f}', '\u{3000}'], " ")
                .replace(['\u{200b}', '\u{feff}', '\u{1a}'], "")
        },
        |text| text.replace(['“', '”', '„'], "\""),
        |text| text.replace(['‘', '’'], "'").replace(['−', '–'], "-"),
    ];
    // A repair that gets the parser further uncovers the next real error.
    let Some(mut furthest) = error_line(&text) else { return text };
    let (mut best, mut tried) = (text.clone(), text);
    for repair in repairs {
        if error_line(&with_plain_keys(&tried)).is_none() {
            return tried;
        }
        tried = repair(&tried);
        match error_line(&tried) {
            None => return tried,
            Some(line) if line > furthest => (best, furthest) = (tried.clone(), line),
            Some(_) => {}
        }
    }
    if error_line(&with_plain_keys(&tried)).is_none() { tried } else { best }
}

/// Lowercases everything outside quotes and comments, and quotes keys that are not ASCII.
fn with_plain_keys(text: &str) -> String {
    let is_bare = |c: char| !c.is_whitespace() && !"\"'#=,.[]{}".contains(c);
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n'),
            '"' | '\'' => quoted_length(rest),
            _ if is_bare(first) => rest.find(|c| !is_bare(c)),
            _ => Some(first.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length.unwrap_or(rest.len()));
        let is_foreign_key = || {
            piece.starts_with(char::is_alphanumeric)
                && !piece.is_ascii()
                && rest.trim_start().starts_with('=')
        };
        match is_bare(first) {
            true if is_foreign_key() => plain.extend(["'", piece, "'"]),
            true => plain.extend(piece.chars().map(|c| c.to_ascii_lowercase())),
            false => plain.push_str(piece),
        }
    }
    plain
}

/// The length of the quoted text that this starts with, if it is ever closed.
fn quoted_length(text: &str) -> Option<usize> {
    let (bytes, quote) = (text.as_bytes(), text.as_bytes()[0]);
    let fence = &bytes[..if bytes.starts_with(&[quote; 3]) { 3 } else { 1 }];
    let mut at = fence.len();
    while !bytes.get(at..)?.starts_with(fence) {
        at += if quote == b'"' && bytes.get(at) == Some(&b'\\') { 2 } else { 1 };
    }
    // A multi-line string may end in extra quotes.
    let extra = bytes[at + fence.len()..].iter().take(fence.len() - 1).take_while(|&&byte| byte == quote);
    Some(at + fence.len() + extra.count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_outside_quotes_and_comments_loses_its_capitals() {
        let typed =
            "[[Tip]] # It's A\nOn = \"B \\\" C\"\nText = '''D's\nE''''\nBy = { Ёж = True, F = 'G\\' }";
        let plain =
            "[[tip]] # It's A\non = \"B \\\" C\"\ntext = '''D's\nE''''\nby = { 'Ёж' = true, f = 'G\\' }";
        assert_eq!(repaired(typed.into()), plain);
    }

    #[test]
    fn these_mistakes_are_repaired() {
        for (typed, plain) in [
            ("```toml\na = 1\n  ```", "\na = 1\n"),
            ("a\u{a0}=\u{202f}1\u{3000}", "a = 1 "),
            ("\u{200b}a = \u{feff}1\n\u{1a}", "a = 1\n"),
            ("a = [“B”, „C“]", "a = [\"B\", \"C\"]"),
            ("a = ‘B’", "a = 'B'"),
            ("a = [−1, –2]", "a = [-1, -2]"),
            ("[A]\nB = TRUE", "[a]\nb = true"),
            ("ёж = 1", "'ёж' = 1"),
            ("```\nA\u{a0}= [“B”, ‘C’, −1]\n```", "\na = [\"B\", 'C', -1]\n"),
        ] {
            assert_eq!(repaired(typed.into()), plain);
        }
    }

    #[test]
    fn valid_text_is_not_repaired() {
        let words = "a = \"“B’s” – C\u{a0}D\"";
        assert_eq!(repaired(words.into()), words);
        assert_eq!(repaired(format!("```\n{words}")), format!("\n{words}"));
    }

    #[test]
    fn no_other_mistake_is_repaired() {
        for typed in [
            "a = «b»",
            "a = `b`",
            "a = —1",
            "a ＝ 1",
            "a\u{2003}= 1",
            "a: 1",
            "a = 1;",
            "a = 1,5",
            "a = yes",
            "a b = 1",
            "a = [1 2]",
            "// a",
            "~~~\na = 1\n~~~",
            "> a = 1",
            "[ёж]",
        ] {
            assert_eq!(repaired(typed.into()), typed);
            assert!(error_line(typed).is_some(), "{typed}");
        }
    }

    #[test]
    fn text_that_cannot_be_repaired_is_left_as_typed() {
        for typed in ["Name = Bob", "hp = 1\nHP = 2", "Name = \"Bob\\"] {
            assert_eq!(repaired(typed.into()), typed);
        }
    }
}
