//! Writes a set of house rules as a rules file.

use toml_edit::DocumentMut;

use super::document::{self, to_value};
use super::{keep_formatting, rule_keys};
use crate::content::{self, FileError, Source};
use crate::rulebook::Rulebook;

/// `file` with these rules in place of its own. It keeps its comments and its formatting, and may be empty.
pub fn with_rules(name: &str, file: &[u8], rules: &Rulebook) -> Result<Vec<u8>, FileError> {
    let source = Source::new(name, &content::decode(name, file)?);
    let (mut document, before) = match file {
        [] => (DocumentMut::new(), content::no_rules()),
        _ => (document::parse(&source)?, content::read_rules(&source)?),
    };
    if !document.contains_key("rules") {
        document::set(document.as_table_mut(), "rules", Some(to_value(&before.switches)));
    }
    rule_keys::write_switches(document.as_table_mut(), rules, &before);
    rule_keys::write_tables(document.as_table_mut(), &rules.tables, &before.tables);
    let text = document.to_string();
    content::read_rules(&Source::new(name, &text))?;
    Ok(if file.is_empty() { text.into() } else { keep_formatting::rewritten(file, &text) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: &[u8]) -> Rulebook {
        content::read_rules(&Source::new("ours", str::from_utf8(file).unwrap())).unwrap()
    }

    #[test]
    fn switches_options_and_tables_read_back_the_same() {
        let mut changed = content::preset("skirmish").unwrap();
        changed.switches.pop_first();
        changed.tables.miscasts[0].name = "Doom".into();
        changed.tables.aims.last_mut().unwrap().melee = true;
        for rules in [content::no_rules(), content::preset("as-written").unwrap(), changed] {
            assert_eq!(read(&with_rules("ours", b"", &rules).unwrap()), rules);
        }
    }

    #[test]
    fn a_file_keeps_its_comments_and_its_line_ends() {
        let file = b"# Fridays\r\nrules = ['line'] # so far\r\n";
        let mut rules = read(file);
        rules.switches.insert("sweep".parse().unwrap());
        let written = String::from_utf8(with_rules("ours", file, &rules).unwrap()).unwrap();
        assert_eq!(written, "# Fridays\r\nrules = [\"line\", \"sweep\"] # so far\r\n");
    }
}
