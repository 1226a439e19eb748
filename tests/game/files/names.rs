//! A user's words stay words, wherever they are printed.

use crate::commands::program::*;

/// Unicode's `Bidi_Control` characters, and its separators of lines and paragraphs.
const REORDERING: &str = "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}\u{2028}\u{2029}";

#[test]
fn a_users_words_cannot_drive_the_terminal() {
    let named = duel_with("A duel", r"\u001b[2J").replace("hp = 30", "hp = 30\nname = \"\\u009b31m\\u0007\"");
    let mut printed = Folder::of(&named).run("run fight.toml").ok()
        + &Folder::of(named).run_with("play fight.toml --text", "look\n").ok();
    for broken in ["hp = \x1b[2J", r#""\u001b[2J" = 1"#, r#"hp = "\u001b[2J""#] {
        printed += &Folder::of(duel_with("hp = 30", broken)).run("check fight.toml").refused();
    }
    assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
}

#[test]
fn a_users_words_cannot_reorder_what_is_printed() {
    let marked = duel_with("A duel", &format!("A {REORDERING}duel"))
        .replace(
            "hp = 30",
            &format!("hp = 30\nname = 'A{REORDERING}nn'\nteam = 'we\u{202e}st'\nnotes = ['{REORDERING}']"),
        )
        .replace("goblin = 9", "'gob\u{202e}lin' = 9")
        .replace("\"goblin\"", "\"\u{2067}goblin\"")
        .replace("bow", "b\u{202d}ow");
    let broken = duel_with("hp = 30", &format!("'{REORDERING}' = 1"));
    let folder = Folder::of(&marked)
        .with("own/a\u{202e}b.toml", &marked)
        .with("own/\u{202e}.toml", "=")
        .with("broken.toml", broken);
    let mut printed = folder.run_with("play fight.toml --text", "look\nmap\nlook \u{202e}x\n").ok();
    for command in [
        "run fight.toml",
        "run fight.toml --json",
        "odds fight.toml ranger: use bow on goblin",
        "list",
        "list --json",
        "sim fight.toml --fights 2",
        "sim fight.toml --fights 2 --json",
        "sim fight.toml --fights 2 --csv",
        "sim fight.toml --fights 2 --html",
    ] {
        let ran = folder.run(command);
        printed += &ran.err;
        printed += &ran.ok();
    }
    printed += &folder.run("check broken.toml").refused();
    assert_says(&printed, &["A duel", "West win"]);
    assert_eq!(printed.lines().find(|line| line.contains(|letter| REORDERING.contains(letter))), None);
}

#[test]
fn right_to_left_names_and_joined_letters_are_kept() {
    let name = "غول می\u{200c}رود 🧙\u{200d}♀";
    assert_says(&Folder::of(duel_with("A duel", name)).run("run fight.toml").ok(), &[name]);
}

#[test]
fn no_cell_starts_a_formula_at_whichever_separator_a_spreadsheet_splits() {
    let names =
        duel_with("A duel", r#"\u202e=1;=2; +3,-4;\"@5|＝6\t=7"#).replace("hp = 30", "hp = 30\nteam = '@a;'");
    let sheet = Folder::of(names).run("sim fight.toml --fights 2 --csv").ok();
    for cell in sheet.split([',', ';', '|', '\t', '\n']) {
        assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝']), "{cell}");
    }
    assert_says(&sheet, &["'=1;'=2; '+3,'-4;"]);
}
