//! Finds import circles among the files and folders that share a parent.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{ModulePath, Source};

/// What a module defines, and the paths that it has `use` for.
#[derive(Default)]
struct Scope {
    defined: BTreeSet<String>,
    uses: Vec<ModulePath>,
}

struct Scopes(BTreeMap<ModulePath, Scope>);

impl Scopes {
    fn of(sources: &[Source]) -> Self {
        let mut scopes = BTreeMap::<_, Scope>::new();
        for source in sources {
            let module = source.module();
            (1..module.len()).for_each(|depth| _ = scopes.entry(module[..depth].to_vec()).or_default());
            scopes.entry(module).or_default().defined.extend(source.names().0.into_iter().map(String::from));
            source
                .uses()
                .into_iter()
                .for_each(|(module, path)| scopes.entry(module).or_default().uses.push(path));
        }
        Self(scopes)
    }

    /// The module that a path names, or that defines the item which it names. It follows re-exports and globs.
    fn resolve(&self, path: &[String], tried: &mut BTreeSet<ModulePath>) -> Option<ModulePath> {
        let Some(depth) = (1..=path.len()).find(|&depth| !self.0.contains_key(&path[..depth])) else {
            return Some(path.to_vec());
        };
        let (module, name) = (&path[..depth - 1], &path[depth - 1]);
        let scope = self.0.get(module).filter(|_| name != "*" && tried.insert(path[..depth].to_vec()))?;
        if scope.defined.contains(name) {
            return Some(module.to_vec());
        }
        let ending_in =
            |end: &str| scope.uses.iter().filter(|used| used.last().is_some_and(|it| it == end)).collect();
        let named: Vec<_> = ending_in(name);
        // A named import hides any glob's.
        let ways = if named.is_empty() { ending_in("*") } else { named };
        ways.into_iter()
            .find_map(|used| self.resolve(&[&used[..used.len() - 1], &path[depth - 1..]].concat(), tried))
    }
}

/// For each file or folder, the siblings that it imports from, with an example.
type Graph = BTreeMap<ModulePath, BTreeMap<ModulePath, String>>;

fn sibling_imports(sources: &[Source]) -> Graph {
    let (scopes, mut graph) = (Scopes::of(sources), Graph::new());
    for source in sources {
        let module = source.module();
        let names: BTreeSet<&str> = source.names().1.into_iter().collect();
        let bare = names.into_iter().map(|name| [&module[..], &[name.into()]].concat());
        for path in source.imports().into_iter().chain(bare) {
            let path = path.strip_suffix(&["*".into()]).unwrap_or(&path);
            let Some(home) = scopes.resolve(path, &mut BTreeSet::new()) else { continue };
            let Some(fork) = module.iter().zip(&home).position(|(ours, theirs)| ours != theirs) else {
                continue;
            };
            let example =
                format!("{} uses {} of {}", source.path.display(), path[path.len() - 1], home.join("/"));
            graph
                .entry(module[..=fork].to_vec())
                .or_default()
                .entry(home[..=fork].to_vec())
                .or_insert(example);
        }
    }
    graph
}

/// The imports that make up the shortest way from a node back to itself.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a ModulePath) -> Option<Vec<&'a str>> {
    let (mut seen, mut ways) = (BTreeSet::new(), std::collections::VecDeque::from([(start, Vec::new())]));
    while let Some((node, way)) = ways.pop_front() {
        for (next, example) in graph.get(node).into_iter().flatten().filter(|edge| seen.insert(edge.0)) {
            let way = [&way[..], &[example.as_str()]].concat();
            if next == start {
                return Some(way);
            }
            ways.push_back((next, way));
        }
    }
    None
}

/// A circle must pass through a folder to count, except in `app/`, where one of files alone does too.
///
/// The loose files of `rules/` are left out, because combat is recursive: an attack has effects, and an effect can be
/// an attack. Its folders must still run one way.
fn circles(sources: &[Source]) -> BTreeSet<String> {
    let sources: Vec<Source> =
        sources.iter().map(Source::without_tests).filter(|it| !it.tokens.is_empty()).collect();
    let is_folder = |node: &ModulePath| {
        sources.iter().any(|it| it.path.parent().is_some_and(|folder| folder.starts_with(node.join("/"))))
    };
    let mut graph = sibling_imports(&sources);
    graph.retain(|node, _| node[0] != "rules" || node.len() != 2 || is_folder(node));
    let starts = graph.keys().filter(|node| node[0] == "app" || is_folder(node));
    starts
        .filter_map(|start| shortest_circle(&graph, start))
        .map(|mut imports| {
            imports.sort_unstable();
            imports.join("; ")
        })
        .collect()
}

#[test]
fn no_imports_run_in_a_circle() {
    let found = circles(&Source::all());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_however_its_names_are_imported() {
    let count = |files: &[(&str, &str)]| {
        let others = [
            ("a/b/mod.rs", "pub struct B; use crate::a::c::C;"),
            ("a/mod.rs", "pub use b::*; pub use self::d::D;"),
            ("a/d/mod.rs", "pub struct D; fn run(_: super::B) {}"),
        ];
        let sources: Vec<_> =
            others.iter().chain(files).map(|(path, text)| Source::new(path, text)).collect();
        circles(&sources).len()
    };
    for text in ["use super::b::B;", "use crate::a::B;", "use super::*; fn run(_: B) {}"] {
        assert_eq!(count(&[("a/c.rs", &format!("pub struct C; {text}"))]), 1, "{text}");
    }
    assert_eq!(count(&[("a/c/mod.rs", "pub struct C;"), ("a/c/deep/file.rs", "use crate::a::D;")]), 1);
    for text in ["use super::*; enum Letter { B }", "// use super::B;", "mod tests { use crate::a::B; }"] {
        assert_eq!(count(&[("a/c.rs", &format!("pub struct C; {text}"))]), 0, "{text}");
    }
    let (x, y) = ("pub struct X(super::y::Y);", "pub struct Y(super::x::X);");
    assert_eq!(count(&[("rules/x/mod.rs", x), ("rules/y/mod.rs", y)]), 1);
    for (folder, expected) in [("app", 1), ("a", 0)] {
        let (x, y) = (format!("{folder}/x.rs"), format!("{folder}/y.rs"));
        let files = [(&*x, "pub struct X(super::y::Y);"), (&*y, "pub struct Y(super::x::X);")];
        assert_eq!(count(&files), expected, "two files in {folder}");
    }
}
