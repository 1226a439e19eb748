//! Powers that a creature has in only some of its forms.

use super::pattern;
use crate::model::{Criterion, Party, Test, tidy};

/// The forms that a requirement allows, as in "must be in wolf or hybrid form".
pub fn required(text: &str) -> Vec<String> {
    let listed =
        pattern!(r"\b(?:must be in|usable only in|only in|requires) ([a-z, ]+?) form\b").captures(text);
    let words = listed.iter().flat_map(|found| found.get(1)).flat_map(|list| list.as_str().split([' ', ',']));
    words.map(tidy).filter(|word| !["", "or", "its", "his", "her"].contains(&word.as_str())).collect()
}

/// The test that the user is in one of these forms.
pub fn in_any(forms: &[String]) -> Test {
    let each = forms.iter().filter_map(|form| Some(Criterion::InForm(form.parse().ok()?).of(Party::User)));
    each.reduce(|all, next| all.or(&next).unwrap_or(all)).unwrap_or_default()
}
