//! A file reads the same however it was typed or saved.

use crate::commands::program::*;

fn log_of(contents: impl AsRef<[u8]>) -> String {
    Folder::of(contents).run("run fight.toml").ok()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let text = duel_with("A duel", "Café");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 6] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let clean = log_of(&text);
    assert_says(&clean, &["Café"]);
    saved.into_iter().for_each(|bytes| assert_eq!(log_of(bytes), clean));
}

#[test]
fn text_from_a_word_processor_or_a_web_page_reads_like_clean_text() {
    let clean = log_of(DUEL);
    for typed in [
        format!("```toml\n{DUEL}```\n"),
        DUEL.replace(" = ", "\u{a0}=\u{a0}"),
        DUEL.replace('\n', "  \n\t"),
        duel_with("\"hero\"", "“hero”"),
        duel_with("\"hero\"", "‘hero’"),
        duel_with("hp = 30", "hp = \"30\""),
        duel_with("hp = 30", "hp = 30.0"),
        duel_with("+7 vs AC", "+ 7 vs. ac").replace("1d8+4", "1D8 + 4").replace("\"A2\"", "\"a2\""),
        duel_with("[\"line\", \"scatter\"]", "\"Line Scatter\""),
        duel_with("[\"line\", \"scatter\"]", "[\"line, scatter\"]"),
    ] {
        assert_eq!(log_of(&typed), clean, "{typed}");
    }
}

#[test]
fn curly_quotes_inside_a_name_are_kept() {
    assert_says(&log_of(duel_with("A duel", "The “Duke’s” duel")), &["The “Duke’s” duel"]);
}

#[test]
fn curly_quotes_do_not_hide_a_later_fault() {
    let typed = duel_with("\"hero\"", "“hero”").replace("ac = 15", "ac 15");
    assert_says(&Folder::of(typed).run("check fight.toml").refused(), &["fight.toml:16:"]);
}

#[test]
fn a_users_words_cannot_drive_the_terminal() {
    let named = duel_with("A duel", r"\u001b[2J").replace("hp = 30", "hp = 30\nname = \"\\u009b31m\\u0007\"");
    let mut printed = log_of(&named) + &Folder::of(named).run_with("play fight.toml --text", "look\n").ok();
    for broken in ["hp = \x1b[2J", r#""\u001b[2J" = 1"#, r#"hp = "\u001b[2J""#] {
        printed += &Folder::of(duel_with("hp = 30", broken)).run("check fight.toml").refused();
    }
    assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
}

#[test]
fn what_is_not_text_is_refused_as_such() {
    for bytes in [b"PK\x03\x04\x00\x00".as_slice(), br"{\rtf1\ansi map}"] {
        assert_says(&Folder::of(bytes).run("check fight.toml").refused(), &["not plain text"]);
    }
}

#[test]
fn a_file_cut_off_anywhere_is_read_or_refused_with_its_name() {
    let text = duel_with("A duel", "Дуэль\t⚔");
    for (end, _) in text.char_indices() {
        match nearmiss::Scenario::from_toml("cut.toml", &text[..end]) {
            Ok(scenario) => assert!(scenario.name().starts_with("Дуэль")),
            Err(error) => assert!(error.to_string().starts_with("cut.toml:"), "{error}"),
        }
    }
}
