//! Just enough of a Rust parser to tell what a file defines and what it imports.

use std::fs;
use std::path::{Path, PathBuf};

/// A path from the crate's root, such as `["rules", "attack"]`.
pub type ModulePath = Vec<String>;

/// A file's path from `src`, and its words and signs with comments and strings left out.
pub struct Source {
    pub path: PathBuf,
    pub tokens: Vec<String>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let letters: Vec<char> = only_code(text).chars().collect();
        let runs = letters.chunk_by(|&a, &b| (is_word(a) && is_word(b)) || (a, b) == (':', ':'));
        let tokens = runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter).collect();
        Self { path: path.into(), tokens }
    }

    /// Every file of the crate but `lib.rs` and `main.rs`.
    pub fn all() -> Vec<Self> {
        let (root, mut sources) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
        read_folder(&root, &root, &mut sources);
        assert!(sources.iter().any(|source| source.module() == ["rules"]), "the source was not found");
        sources.retain(|source| !["lib", "main"].contains(&source.module()[0].as_str()));
        sources
    }

    pub fn module(&self) -> ModulePath {
        let path = self.path.with_extension("");
        path.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect()
    }

    /// The file up to its `mod tests {`, or nothing of it if it is only for tests.
    pub fn without_tests(&self) -> Self {
        let is_test_file =
            self.module().iter().any(|part| part.starts_with("test") || part.ends_with("_tests"));
        let tests = self.tokens.windows(3).position(|tokens| tokens == ["mod", "tests", "{"]);
        let end = if is_test_file { 0 } else { tests.unwrap_or(self.tokens.len()) };
        Self { path: self.path.clone(), tokens: self.tokens[..end].to_vec() }
    }

    /// Every path that it starts with `crate` or `super`, with braces multiplied out.
    pub fn imports(&self) -> Vec<ModulePath> {
        let paths = self.paths(|_, first| ["crate", "super"].contains(&first));
        paths.into_iter().map(|(_, path)| path).collect()
    }

    /// Every path in a `use`, after the module that the `use` is in. Another crate's is read as if it were a child's.
    pub fn uses(&self) -> Vec<(ModulePath, ModulePath)> {
        self.paths(|before, _| before == "use")
    }

    fn paths(&self, is_wanted: fn(&str, &str) -> bool) -> Vec<(ModulePath, ModulePath)> {
        let (mut found, mut at, mut module) = (Vec::new(), 0, self.module());
        // For each open brace, whether it holds a module.
        let mut braces = Vec::new();
        while let Some(rest) = self.tokens.get(at..).filter(|rest| rest.len() > 2) {
            match [0, 1, 2].map(|ahead| rest[ahead].as_str()) {
                [first, "::", _] if is_wanted(&self.tokens[at.saturating_sub(1)], first) => {
                    let mut paths = Vec::new();
                    self.read_path(&mut at, module.clone(), &mut paths);
                    found.extend(paths.into_iter().map(|path| (module.clone(), path)));
                }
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
    fn read_path(&self, at: &mut usize, mut path: ModulePath, found: &mut Vec<ModulePath>) {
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
            "self" => {}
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

    /// The names of its top-level items, and the other names that it uses without a path before them.
    pub fn names(&self) -> (Vec<&str>, Vec<&str>) {
        const ITEMS: [&str; 7] = ["fn", "struct", "enum", "const", "static", "type", "trait"];
        let (mut defined, mut used) = (Vec::new(), Vec::new());
        // For each open bracket, whether it holds an enum's variants.
        let mut brackets = Vec::new();
        for tokens in self.tokens.windows(4) {
            match [0, 1, 2, 3].map(|ahead| tokens[ahead].as_str()) {
                // `vocabulary!` defines an enum as `Name, "words" { .. }`.
                [_, name, ",", "{"] if brackets.len() == 1 => defined.push(name),
                [before, last, "{" | "(" | "[", _] => {
                    brackets.push(before == "enum" || (last == "," && brackets.len() == 1))
                }
                [_, _, "}" | ")" | "]", _] => drop(brackets.pop()),
                [_, item, name, _] if ITEMS.contains(&item) => {
                    defined.extend(brackets.is_empty().then_some(name))
                }
                [_, "." | "::", _, _] => {}
                _ if brackets.last() == Some(&true) => {}
                [_, _, name, next] if name.starts_with(char::is_uppercase) || ["(", "::"].contains(&next) => {
                    used.push(name)
                }
                _ => {}
            }
        }
        (defined, used)
    }
}

fn only_code(mut text: &str) -> String {
    // The padding lets a window of tokens reach the first and the last.
    let mut code = String::from("; ; ");
    while let Some(letter) = text.chars().next() {
        let end_of =
            |start: usize, end: &str| text[start..].find(end).map_or(text.len(), |at| start + at + end.len());
        let skipped = match text.as_bytes() {
            [b'/', b'/', ..] => end_of(2, "\n"),
            [b'r', b'#', b'"', ..] => end_of(3, "\"#"),
            [b'r', b'"', ..] => end_of(2, "\""),
            [b'\'', b'\\', ..] => end_of(3, "'"),
            [b'\'', _, b'\'', ..] => 3,
            [b'"', rest @ ..] => {
                let mut is_escaped = false;
                let mut closes = |byte| {
                    let was_escaped = is_escaped;
                    is_escaped = byte == b'\\' && !was_escaped;
                    byte == b'"' && !was_escaped
                };
                rest.iter().position(|&byte| closes(byte)).map_or(text.len(), |at| at + 2)
            }
            _ => 0,
        };
        code.push(if skipped > 0 { ' ' } else { letter });
        text = &text[skipped.max(letter.len_utf8())..];
    }
    code + " ; ;"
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
