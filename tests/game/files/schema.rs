//! The published JSON Schemas, and the manual against them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::project_files;
use crate::commands::program::*;

fn published() -> Vec<Value> {
    project_files("schema", "json").iter().map(|(_, text)| text.parse().unwrap()).collect()
}

/// Each key of each table, with its schema. A table whose keys are a vocabulary is left out.
fn keys(schema: &Value) -> Vec<(&String, &Value)> {
    let tables = schema["definitions"].as_object().unwrap().values().chain([schema]);
    tables.filter_map(|table| table["properties"].as_object()).flatten().collect()
}

#[test]
fn the_published_schemas_are_current() {
    for kind in ["scenario", "creatures", "rules"] {
        let (_, text) = (project_files("schema", "json").into_iter())
            .find(|(name, _)| name.ends_with(&format!("{kind}.json")))
            .unwrap();
        let is_current = Folder::new().run(&format!("schema {kind}")).ok() == text;
        assert!(is_current, "run `cargo text schema {kind} > schema/{kind}.json`");
    }
}

#[test]
fn every_key_has_a_description_for_the_editor() {
    for schema in published() {
        let bare = keys(&schema).into_iter().filter(|(_, key)| !key["description"].is_string());
        assert_eq!(
            bare.map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
            [""; 0],
            "give these doc comments"
        );
    }
}

#[test]
fn the_manual_has_every_key() {
    let pages = project_files("docs", "md");
    let reference = pages.iter().filter(|(name, _)| {
        ["files.md", "effects.md", "rules.md", "demos.md"].iter().any(|page| name.ends_with(page))
    });
    // The odd pieces between backticks are code.
    let code = reference.flat_map(|(_, page)| page.split('`').skip(1).step_by(2));
    let written: BTreeSet<&str> =
        code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let schemas = published();
    let all: BTreeSet<&str> = schemas.iter().flat_map(keys).map(|(name, _)| name.as_str()).collect();
    assert!(all.contains("half_on_miss") && all.contains("captions"));
    assert_eq!(all.difference(&written).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn every_key_in_the_manuals_tables_is_read() {
    let schemas = published();
    let all: BTreeSet<&str> = schemas.iter().flat_map(keys).map(|(name, _)| name.as_str()).collect();
    let tables = include_str!("../../../docs/files.md").split("\n| key |").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(2).take_while(|row| row.starts_with('|')));
    let listed = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    let listed: BTreeSet<&str> =
        listed.map(|key| key.split(' ').next().unwrap().trim_matches(['[', ']'])).collect();
    assert!(listed.len() > 80);
    assert_eq!(listed.difference(&all).collect::<Vec<_>>(), [&""; 0]);
}
