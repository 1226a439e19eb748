//! A file reads the same however it was typed or saved.

use crate::commands::program::*;

fn log_of(contents: impl AsRef<[u8]>) -> String {
    Folder::of(contents).run("run fight.toml").ok()
}

/// The same text as other editors would save it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        text.replace('\n', "\r").into(),
        format!("\n\n {}\n", text.replace('\n', " \n\n\t")).into(),
    ]
}

#[test]
fn every_kind_of_file_reads_the_same_in_any_encoding_and_with_any_line_ending() {
    let played = Folder::of(duel_with("A duel", "Дуэль 決闘"));
    played.run("run fight.toml --save saved.json --replay seen.json").ok();
    let spread = |name| format!("{:#}", played.read(name).parse::<serde_json::Value>().unwrap());
    for (text, command) in [
        (played.read("fight.toml"), "run file"),
        ("[[creature]]\nid = 'ёж'\nis = 'wolf'\n".into(), "check file"),
        (include_str!("../../../assets/rules/skirmish.toml").into(), "run goat-track --seed 1 --rules file"),
        (include_str!("../../../assets/demos/line.toml").into(), "demo file --text"),
        (include_str!("../../frozen/settings-1.toml").into(), "check file"),
        (spread("saved.json"), "run --load file"),
        (spread("seen.json"), "replay file --text"),
    ] {
        let result = |bytes: Vec<u8>| Folder::new().with("file", bytes).run(command).ok();
        let clean = result(text.clone().into());
        resaved(&text).into_iter().for_each(|bytes| assert_eq!(result(bytes), clean, "{command}"));
    }
}

#[test]
fn a_byte_that_is_not_unicode_is_pointed_at_and_nothing_is_guessed() {
    let latin: Vec<u8> = duel_with("A duel", "Café").chars().map(|letter| letter as u8).collect();
    let damaged = [duel_with("A duel", "Дуэль \u{fffd}").as_bytes(), b"# ab\xff\n"].concat();
    let cut = [&[0xff, 0xfe], &b"#\0\r\0\n\0#"[..]].concat();
    for (bytes, place, encoding) in
        [(latin, ":1:12:", "not UTF-8"), (damaged, ":33:5:", "not UTF-8"), (cut, ":2:1:", "not UTF-16")]
    {
        for command in ["check fight.toml", "run fight.toml", "import fight.toml", "edit fight.toml"] {
            let error = Folder::of(&bytes).run(command).refused();
            assert_says(&error, &["fight.toml", place, encoding, "save the file as UTF-8"]);
        }
    }
}

#[test]
fn utf16_with_no_byte_order_mark_is_named_as_the_cause() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = DUEL.encode_utf16().flat_map(order).collect();
        assert_says(&Folder::of(bytes).run("run fight.toml").refused(), &["no byte order mark", "in UTF-8"]);
    }
}

#[test]
fn letter_case_makes_no_difference_but_to_names() {
    assert_eq!(log_of(DUEL.to_uppercase()).to_lowercase(), log_of(DUEL).to_lowercase());
    assert_eq!(log_of(duel_with("[[creature]]", "[[Creature]]").replace("true", "True")), log_of(DUEL));
    for shouted in ["RULES = 'SKIRMISH'\n[OPTIONS]\nDEFENSE_DC = 'LEVEL'", "[SETTINGS]\nPACE = 'FAST'"] {
        Folder::of(shouted).run("check fight.toml").ok();
    }
}

#[test]
fn numbers_and_defenses_read_as_stat_blocks_print_them() {
    let log = |attack: &str, more: &str| {
        log_of(duel_with("+7 vs AC\"", &format!("{attack}\"\n{more}")).replace("[15]", "[19]"))
    };
    let clean = log("-1 vs Reflex", "condition = '-2 Fortitude'\ndefend = { reflex = -1 }");
    assert_says(&clean, &["hits", "-2 Fortitude"]);
    assert_eq!(log(" − 1 VS. Ref. ", "condition = ' − 2 Fort '\ndefend = { Ref = −1 }"), clean);
}

#[test]
fn an_id_may_be_in_any_script() {
    for id in ["ёж", "鬼", "غول", "gøblin", "भूत"] {
        let renamed =
            DUEL.replace("\"goblin\"", &format!("\"{id}\"")).replace("goblin = ", &format!("{id} = "));
        let scenario = renamed.replace("on goblin", &format!("on {}", id.to_uppercase()));
        let events = Folder::of(scenario).run("run fight.toml --json").json();
        assert_eq!(events.last().unwrap()["creatures"][id]["hp"], 20);
    }
}

#[test]
fn spaces_just_inside_quotes_make_no_difference() {
    let padded = DUEL
        .replace("= \"", "= \" ")
        .replace("\"\n", " \"\n")
        .replace("\" \" \"", "\"\"\"")
        .replace("\"\" \"", "\"\"\"");
    assert_says(&padded, &["\" hero \""]);
    assert_eq!(log_of(padded), log_of(DUEL));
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
