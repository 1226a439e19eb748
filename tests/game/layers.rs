//! The architecture, held by reading the source: who may import whom.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A module may import only from the rows before its own.
const ROWS: &[&[&str]] = &[
    &["grid", "dice"],
    &["model"],
    &["engine", "content"],
    &["draft", "skirmish"],
    &["import", "rules"],
    &["variants"],
    &["fight"],
    &["odds"],
    &["ai"],
    &["sim", "table", "demo"],
    &["opening", "probes", "samples"],
    &["app"],
    &["window"],
    &["cli"],
];

/// A file's path from `src`, and its words and signs with comments left out.
struct Source {
    path: PathBuf,
    tokens: Vec<String>,
}

impl Source {
    fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut tokens = Vec::new();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let letters: Vec<char> = line.chars().collect();
            let runs = letters.chunk_by(|&a, &b| (is_word(a) && is_word(b)) || (a, b) == (':', ':'));
            tokens.extend(runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter));
        }
        Self { path: path.into(), tokens }
    }

    /// The module that it is, from the crate's root.
    fn module(&self) -> Vec<String> {
        let path = self.path.with_extension("");
        path.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect()
    }

    /// Every path that it starts with `crate` or `super`, from the crate's root and with braces multiplied out.
    fn imports(&self) -> Vec<Vec<String>> {
        let (mut found, mut at, mut module) = (Vec::new(), 0, self.module());
        // For each open brace, whether it holds a module.
        let mut braces = Vec::new();
        while let Some(rest) = self.tokens.get(at..).filter(|rest| rest.len() > 2) {
            match [0, 1, 2].map(|ahead| rest[ahead].as_str()) {
                ["crate" | "super", "::", _] => self.read_path(&mut at, module.clone(), &mut found),
                ["mod", name, "{"] => {
                    module.push(name.into());
                    braces.push(true);
                    at += 2;
                }
                ["{", ..] => braces.push(false),
                ["}", ..] if braces.pop() == Some(true) => drop(module.pop()),
                _ => {}
            }
            at += 1;
        }
        found
    }

    /// Leaves `at` on the path's last token.
    fn read_path(&self, at: &mut usize, mut path: Vec<String>, found: &mut Vec<Vec<String>>) {
        match self.tokens[*at].as_str() {
            "{" => {
                while self.tokens[*at] != "}" {
                    // Only a path starts here: the words of an `as` are passed over.
                    let opens = ["{", ","].contains(&self.tokens[*at].as_str());
                    *at += 1;
                    if opens && self.tokens[*at] != "}" {
                        self.read_path(at, path.clone(), found);
                        *at += 1;
                    }
                }
                return;
            }
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            name => path.push(name.into()),
        }
        if self.tokens[*at + 1] == "::" {
            *at += 2;
            self.read_path(at, path, found);
        } else {
            found.push(path);
        }
    }
}

fn read_folder(root: &Path, folder: &Path, sources: &mut Vec<Source>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_folder(root, &path, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.push(Source::new(path.strip_prefix(root).unwrap(), &fs::read_to_string(&path).unwrap()));
        }
    }
}

/// No file of the crate has this fault, and each of the `faulty` ones is found to.
#[track_caller]
fn assert_none(fault: fn(&Source) -> Option<String>, faulty: &[(&str, &str)]) {
    let (root, mut sources) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    read_folder(&root, &root, &mut sources);
    assert!(sources.iter().any(|source| source.module() == ["rules"]), "the source was not found");
    let modules = sources.iter().filter(|source| !["lib", "main"].contains(&source.module()[0].as_str()));
    let faults: Vec<String> =
        modules.filter_map(|source| Some(format!("{}: {}", source.path.display(), fault(source)?))).collect();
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

fn knowledge_of_switches(source: &Source) -> Option<String> {
    let is_telling = |word: &&String| ["Switch", "switches", "Rulebook", "variants"].contains(&word.as_str());
    source.tokens.iter().find(is_telling).filter(|_| source.module()[0] == "rules").cloned()
}

fn import_of_a_house_rule(source: &Source) -> Option<String> {
    let module = source.module();
    let own = module.get(1).filter(|_| module[0] == "variants")?;
    let is_other = |path: &Vec<String>| {
        path[0] == "variants" && path.get(1).is_none_or(|rule| rule != own && rule != "common")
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
