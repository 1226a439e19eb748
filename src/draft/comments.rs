//! Keeps the user's comments when an edit removes what they were attached to.

use std::sync::LazyLock;

use regex::Regex;

/// Strings are matched so that a `#` in one, such as a wall, is skipped.
static STRING_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*"#)
        .expect("it is a pattern")
});

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    STRING_OR_COMMENT.find_iter(text).map(|found| found.as_str().trim_end()).filter(|it| it.starts_with('#'))
}

/// The edited text, with any comments that the edit dropped appended.
pub fn restore(before: &str, after: String) -> String {
    let mut kept: Vec<&str> = comments(&after).collect();
    let is_lost = |comment: &&str| {
        kept.iter().position(|other| other == comment).map(|place| kept.remove(place)).is_none()
    };
    let lost: Vec<&str> = comments(before).filter(is_lost).collect();
    if lost.is_empty() { after } else { format!("{}\n\n{}\n", after.trim_end(), lost.join("\n")) }
}
