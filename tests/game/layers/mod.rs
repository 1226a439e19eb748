//! The architecture, held by reading the source: who may import whom.

mod circles;
mod source;

use self::source::Source;

/// A module may import only from the rows before its own.
const ROWS: &[&[&str]] = &[
    &["grid", "dice"],
    &["model"],
    &["engine"],
    &["rules"],
    &["variants"],
    &["rulebook"],
    &["content"],
    &["draft", "skirmish"],
    &["import"],
    &["fight"],
    &["odds"],
    &["ai"],
    &["sim", "table", "demo"],
    &["balance"],
    &["campaign", "gauntlet", "link"],
    &["window_request", "bench_hooks", "tests"],
    &["app"],
    &["window"],
    &["cli", "browser"],
];

/// Likewise for the folders of `app/`, each of which is a row. `testing` is only for tests, which may import anything.
const APP_ROWS: &[&str] = &[
    "platform",
    "input",
    "ui",
    "session",
    "view",
    "orders",
    "hud",
    "demo_player",
    "recording",
    "screens",
    "testing",
];

/// Modules and crates that reach the operating system.
const SYSTEM_MODULES: &[&str] =
    &["fs", "io", "env", "process", "thread", "net", "tasks", "rayon", "cpal", "winit", "directories"];
/// Types, macros and functions that do, among them this crate's own for files.
const SYSTEM_NAMES: &str = "SystemTime FileDragAndDrop EguiClipboard AsyncComputeTaskPool ComputeTaskPool \
    IoTaskPool println eprintln dbg target_os target_arch target_family exists is_file \
    is_dir metadata canonicalize read_dir startup read_bytes read_text write_atomically \
    make_folder store user_content_folder in_default_place";
const SYSTEM_CALLS: &[[&str; 3]] = &[
    ["Instant", "::", "now"],
    ["Source", "::", "open"],
    ["Envelope", "::", "open"],
    ["UserContent", "::", "load"],
];

/// No file of the crate has this fault, and each of the `faulty` ones is found to.
#[track_caller]
fn assert_none(fault: fn(&Source) -> Option<String>, faulty: &[(&str, &str)]) {
    let faults: Vec<String> = Source::all()
        .iter()
        .filter_map(|source| Some(format!("{}: {}", source.path.display(), fault(source)?)))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
    for (path, text) in faulty {
        assert!(fault(&Source::new(path, text)).is_some(), "`{text}` would pass in {path}");
    }
}

fn import_from_below(source: &Source) -> Option<String> {
    let row = |module: &str| ROWS.iter().position(|row| row.contains(&module));
    let own = &source.module()[0];
    let Some(own_row) = row(own) else { return Some(format!("`{own}` has no row")) };
    // What the root re-exports has no row either, so it is no way round.
    let is_allowed = |path: &Vec<String>| path[0] == *own || row(&path[0]).is_some_and(|row| row < own_row);
    source.imports().into_iter().find(|path| !is_allowed(path)).map(|path| path.join("::"))
}

fn import_from_a_later_row_of_app(source: &Source) -> Option<String> {
    let row = |folder: &str| APP_ROWS.iter().position(|row| *row == folder);
    let module = source.module();
    let own = module.get(1).filter(|_| module[0] == "app")?;
    let Some(own_row) = row(own) else { return Some(format!("`{own}` has no row")) };
    let is_allowed = |path: &Vec<String>| {
        path[0] != "app" || path.get(1).and_then(|it| row(it)).is_some_and(|row| row <= own_row)
    };
    source.without_tests().imports().into_iter().find(|path| !is_allowed(path)).map(|path| path.join("::"))
}

fn system_call_outside_platform(source: &Source) -> Option<String> {
    let is_checked = source.path.starts_with("app") && !source.path.starts_with("app/platform");
    let is_system = |tokens: &&[String]| {
        let is_module = tokens[0] == "::" || tokens[2] == "::";
        (is_module && SYSTEM_MODULES.contains(&&*tokens[1]))
            || SYSTEM_NAMES.split(' ').any(|name| name == tokens[1])
            || SYSTEM_CALLS.iter().any(|call| tokens == call)
    };
    source
        .without_tests()
        .tokens
        .windows(3)
        .find(is_system)
        .filter(|_| is_checked)
        .map(|tokens| tokens.join(" "))
}

fn glob_of_own_module(source: &Source) -> Option<String> {
    let has_prelude =
        ["rules", "variants"].contains(&&*source.module()[0]) || source.path.starts_with("import/prose");
    let mut imports = source.without_tests().imports().into_iter().filter(|_| !has_prelude);
    imports.find(|path| path.ends_with(&["*".into()])).map(|path| path.join("::"))
}

fn knowledge_of_switches(source: &Source) -> Option<String> {
    let is_telling = |word: &&String| ["Switch", "switches", "Rulebook", "variants"].contains(&word.as_str());
    source.tokens.iter().find(is_telling).filter(|_| source.module()[0] == "rules").cloned()
}

fn import_of_a_house_rule(source: &Source) -> Option<String> {
    let module = source.module();
    let own = module.get(1).filter(|_| module[0] == "variants")?;
    let is_other = |path: &Vec<String>| {
        path[0] == "variants"
            && path
                .get(1)
                .is_none_or(|rule| rule != own && !["common", "descriptor", "option"].contains(&&**rule))
    };
    source.imports().into_iter().find(is_other).map(|path| path.join("::"))
}

#[test]
fn each_module_imports_only_from_the_rows_before_it() {
    assert_none(
        import_from_below,
        &[
            ("grid/map.rs", "use crate::dice::D6;"),
            ("rules/mod.rs", "use crate::{\n model::{Id, Cast as Everyone},\n fight::Fight,\n};"),
            ("model/id.rs", "fn run() { super::super::engine::run(); }"),
            ("model/mod.rs", "mod inner { fn run() {} } use super::engine;"),
            ("odds/walk.rs", "use crate::Ai;"),
            ("unheard_of/mod.rs", ""),
        ],
    );
}

#[test]
fn core_combat_imports_no_house_rule_and_tests_no_switch() {
    assert_none(
        knowledge_of_switches,
        &[
            ("rules/damage.rs", "use crate::variants::common::*;"),
            ("rules/attack/roll.rs", "if rules.switches.is_empty() {}"),
            ("rules/turn/mod.rs", "fn begin(rules: Res<Rulebook>) {}"),
        ],
    );
}

#[test]
fn no_house_rule_imports_another() {
    assert_none(
        import_of_a_house_rule,
        &[
            ("variants/flail.rs", "use super::{common::*, sweep::SweepPlugin};"),
            ("variants/flail.rs", "use super::*;"),
            ("variants/line.rs", "use crate::{rules::prelude::*, variants::scatter::Scattered};"),
            ("variants/common/shot.rs", "use super::super::line;"),
        ],
    );
}

#[test]
fn each_folder_of_the_window_imports_only_from_the_rows_before_it() {
    assert_none(
        import_from_a_later_row_of_app,
        &[
            ("app/ui/theme.rs", "use crate::app::session::ActiveGame;"),
            ("app/view/board/tiles.rs", "use super::super::super::orders::OrderPreview;"),
            ("app/hud/log.rs", "use crate::app::record;"),
            ("app/loose_file.rs", ""),
        ],
    );
}

#[test]
fn in_the_window_only_platform_touches_the_operating_system() {
    assert_none(
        system_call_outside_platform,
        &[
            (
                "app/screens/saves.rs",
                "use std::{fs, path::Path}; fn delete(path: &Path) { fs::remove_file(path); }",
            ),
            ("app/session/ai.rs", "use std::thread;"),
            ("app/input/double_click.rs", "fn click() { Instant::now(); }"),
            ("app/ui/art.rs", "fn has(path: &Path) -> bool { path.is_file() }"),
            ("app/screens/gallery.rs", "fn list() { UserContent::load(); }"),
            ("app/mod.rs", "fn run() { println!(); }"),
        ],
    );
}

#[test]
fn only_the_rules_and_the_importers_grammar_use_glob_imports() {
    assert_none(
        glob_of_own_module,
        &[("app/hud/log.rs", "use crate::rules::prelude::*;"), ("ai/turn.rs", "use super::*;")],
    );
}
