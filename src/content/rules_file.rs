//! A rules file, and the same keys in a scenario.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;

use super::disk::store;
use super::file_kind::{FileKind, NO_CONTENT};
use super::format::limits::{MOST_AIMS, MOST_BLASTS};
use super::format::{LineOwner, RulesFile, RulesValue, check_line, parse_switches};
use super::search_path::SearchPath;
use super::{FileError, Source, built_in};
use crate::model::{Aim, BadText, MiscastRow, RuleTables, Situation};
use crate::rulebook::{Rulebook, Switch};

/// The rule keys of a scenario or a rules file. Other keys are ignored.
#[derive(Deserialize)]
pub struct RuleKeys {
    rules: Option<Spanned<RulesValue>>,
    options: Option<toml::Table>,
    miscast: Option<Spanned<Vec<MiscastRow>>>,
    #[serde(default)]
    situation: Vec<Situation>,
    #[serde(default)]
    aim: Vec<Spanned<Aim>>,
}

pub fn read(source: &Source) -> Result<Rulebook, FileError> {
    source.check_format()?;
    if FileKind::of(source)? != FileKind::Rules {
        return Err(source.file_error("this is not a rules file; name one with no map or creatures"));
    }
    let RulesFile { rules, options, miscast, situation, aim, .. } = source.parse()?;
    if rules.or(miscast).or(situation).or(aim).is_none() && options.is_none() {
        return Err(source.file_error(NO_CONTENT));
    }
    // A rules file may name a preset but not another file, so there can be no cycles.
    source.parse::<RuleKeys>()?.build(source, None)
}

/// Every preset, with its id.
pub fn presets() -> Vec<(&'static str, Rulebook)> {
    Source::read_built_in("rules", read)
}

pub fn preset(name: &str) -> Option<Rulebook> {
    Some(built_in::expect_valid(read(&Source::built_in("rules", built_in::preset_id(name)?)?)))
}

/// No house rules, but with the standard miscast and aim tables.
pub fn no_rules() -> Rulebook {
    #[derive(Deserialize)]
    struct Miscasts {
        miscast: Vec<MiscastRow>,
    }
    #[derive(Deserialize)]
    struct Aims {
        aim: Vec<Aim>,
    }
    static RULES: LazyLock<Rulebook> = LazyLock::new(|| Rulebook {
        tables: RuleTables {
            miscasts: Source::built_in_table::<Miscasts>("miscasts").miscast,
            situations: Vec::new(),
            aims: Source::built_in_table::<Aims>("aims").aim,
        },
        ..Rulebook::default()
    });
    RULES.clone()
}

/// The rules that a text names: a preset, a comma list of switches, or a file. A list changes only the switches
/// of `current`. A path starts from `folder` and an id is looked for in `search_path`; `None` forbids either.
pub fn resolve(
    text: &str,
    current: &Rulebook,
    folder: Option<&Path>,
    search_path: Option<&SearchPath>,
    fail: impl Fn(&str) -> FileError,
) -> Result<Rulebook, FileError> {
    if let Some(preset) = preset(text) {
        return Ok(preset);
    }
    let unknown = match parse_switches(text) {
        Ok(switches) => return Ok(Rulebook { switches, ..current.clone() }),
        Err(unknown) => unknown,
    };
    let path = folder.map(|folder| folder.join(text));
    if !path.as_ref().is_some_and(|path| store::is_file(path))
        && let Some(found) = search_path.and_then(|search_path| search_path.find(FileKind::Rules, text))
    {
        return read(&found?);
    } else if let Some(path) = path.filter(|path| store::exists(path) || text.contains(['.', '/', '\\'])) {
        return read(&Source::open(&path)?);
    }
    Err(if let Some(id) = built_in::preset_id(unknown) {
        fail(&format!("`{id}` is a preset, and cannot be part of a list; name it alone, or list switches"))
    } else if text.to_lowercase().ends_with(".toml") {
        fail("only a scenario file can name a rules file; name a preset, or list switches")
    } else {
        let known =
            Switch::all().map(|switch| switch.to_string()).chain(built_in::ids("rules").map(String::from));
        let users = search_path.into_iter().flat_map(|search_path| search_path.ids(FileKind::Rules));
        fail(&BadText::unknown("rule", unknown, known.chain(users.map(|id| id.to_string()))).0)
    })
}

/// The rules that a preset or a comma list of switches names. No file is looked for. `name` is for errors.
pub fn built_in_rules(name: &str, text: &str, current: &Rulebook) -> Result<Rulebook, FileError> {
    resolve(text, current, None, None, |message| FileError::about(name, message))
}

impl RuleKeys {
    /// `search_path` is `None` if the keys may not name a rules file.
    pub fn build(self, source: &Source, search_path: Option<&SearchPath>) -> Result<Rulebook, FileError> {
        let mut rules = no_rules();
        match self.rules.map(|named| (named.span(), named.into_inner())) {
            Some((_, RulesValue::Switches(switches))) => rules.switches = switches,
            Some((span, RulesValue::Text(text))) => {
                let folder = search_path.and_then(|search_path| search_path.folder.as_deref());
                let fail = |message: &str| source.error(span.clone(), message);
                let in_place =
                    |error: FileError| if error.has_place() { error } else { fail(&error.to_string()) };
                rules = resolve(&text, &rules, folder, search_path, fail).map_err(in_place)?;
            }
            None => {}
        }
        if let Some(changes) = self.options {
            let mut options = toml::Table::try_from(&rules.options).expect("options are plain keys");
            options.extend(changes);
            rules.options = options.try_into().map_err(|error| source.error(0..0, error))?;
        }
        if let Some(table) = self.miscast {
            let rows_for = |total| table.get_ref().iter().filter(|row| row.roll.0.contains(&total)).count();
            if let Some(total) = (2..=12).find(|&total| rows_for(total) != 1) {
                let count = rows_for(total);
                let message = format!("the table has {count} rows for {total}; give each of 2 to 12 one row");
                return Err(source.error(table.span(), message));
            }
            for row in table.get_ref() {
                let fail = |error| source.error(table.span(), format!("the miscast `{}` {error}", row.name));
                check_row(row).map_err(fail)?;
            }
            rules.tables.miscasts = table.into_inner();
        }
        rules.tables.situations.extend(self.situation);
        for aim in self.aim {
            let (span, aim) = (aim.span(), aim.into_inner());
            let fail = |error| source.error(span.clone(), format!("the aim `{}` {error}", aim.id));
            check_line(&aim.wound.effects, LineOwner::Other).map_err(fail)?;
            if rules.tables.aims.len() == MOST_AIMS {
                return Err(fail(format!("is one too many; keep at most {MOST_AIMS}")));
            }
            rules.tables.aims.retain(|earlier| !earlier.id.is(&aim.id));
            rules.tables.aims.push(aim);
        }
        Ok(rules)
    }
}

fn check_row(row: &MiscastRow) -> Result<(), String> {
    if row.blasts.len() > MOST_BLASTS {
        return Err(format!("has too many blasts; keep at most {MOST_BLASTS}"));
    }
    row.blasts.iter().try_for_each(|blast| check_line(&blast.effects, LineOwner::Other))
}
