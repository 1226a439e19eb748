//! A rules file, and the same keys in a scenario.

use std::{borrow::Cow, collections::BTreeSet, fmt, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, de};
use toml::Spanned;

use super::{
    FileError, FileKind, Source, built_in,
    limits::{Holder, check_line},
    numbers::{Format, Versioned, Within},
    search_path::SearchPath,
};
use crate::{
    model::{Aim, BadText, Label, MiscastRow, Situation, tidy},
    rulebook::{Rulebook, Switch},
    variants::Options,
};

const MOST_AIMS: usize = 100;
const MOST_BLASTS: usize = 10;

/// The keys that say which rules a fight has. The same file is read again for whatever else it holds.
#[derive(Deserialize)]
pub struct RuleKeys {
    rules: Option<Spanned<Named>>,
    options: Option<toml::Table>,
    miscast: Option<Spanned<Vec<MiscastRow>>>,
    #[serde(default)]
    situation: Vec<Situation>,
    #[serde(default)]
    aim: Vec<Spanned<Aim>>,
}

// It has every key, so that any other is refused.
/// Which house rules are on, and their data.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "A Near Miss rules file")]
pub struct RulesFile {
    /// The version of the file's format.
    #[schemars(with = "Within<1, 1>")]
    format: Format,
    /// A note for the reader.
    name: Label,
    /// A list of switches, or a preset.
    #[schemars(with = "Option<Named>")]
    rules: Option<de::IgnoredAny>,
    /// Gentler or stricter readings of the rules.
    options: Option<Options>,
    /// A miscast table in place of the standard one.
    #[schemars(with = "Option<Vec<MiscastRow>>")]
    miscast: Option<de::IgnoredAny>,
    /// Cases that change how a miss strays.
    #[schemars(with = "Option<Vec<Situation>>")]
    situation: Option<de::IgnoredAny>,
    /// More things that a hero can aim for.
    #[schemars(with = "Option<Vec<Aim>>")]
    aim: Option<de::IgnoredAny>,
}

/// The value of `rules`.
pub enum Named {
    Switches(BTreeSet<Switch>),
    /// A preset, a comma list or a file.
    Text(String),
}

impl JsonSchema for Named {
    fn schema_name() -> Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let presets: Vec<_> = built_in::preset_ids().collect();
        json_schema!({ "anyOf": [generator.subschema_for::<Vec<Switch>>(), { "type": "string", "examples": presets }] })
    }
}

/// One item of a list of switches.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Listed(BTreeSet<Switch>);

impl TryFrom<String> for Listed {
    type Error = BadText;

    fn try_from(text: String) -> Result<Self, BadText> {
        if preset(&text).is_some() {
            return Err(BadText(format!(
                "`{text}` is a preset; write `rules = \"{text}\"`, with no brackets"
            )));
        }
        switches(&text).map(Self).map_err(|wrong| BadText::unknown("rule", wrong, Switch::all()))
    }
}

fn preset(text: &str) -> Option<Rulebook> {
    built_in::preset(&tidy(text).replace([' ', '_'], "-"))
}

/// The switches in a list with commas or spaces, or else the first item that is none.
fn switches(text: &str) -> Result<BTreeSet<Switch>, &str> {
    let mut switches = BTreeSet::new();
    for item in text.split(',') {
        let whole = item.parse().map(|switch| vec![switch]);
        let words = whole.or_else(|_| item.split_whitespace().map(str::parse::<Switch>).collect());
        switches.extend(words.map_err(|_| item)?);
    }
    Ok(switches)
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrText;

        impl<'de> de::Visitor<'de> for ListOrText {
            type Value = Named;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a preset such as \"as-written\", or a list such as [\"line\", \"sweep\"]")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Named, E> {
                Ok(Named::Text(text.trim().to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Named, A::Error> {
                let listed = Vec::<Listed>::deserialize(de::value::SeqAccessDeserializer::new(items))?;
                Ok(Named::Switches(listed.into_iter().flat_map(|listed| listed.0).collect()))
            }
        }

        deserializer.deserialize_any(ListOrText)
    }
}

pub fn read(source: &Source) -> Result<Rulebook, FileError> {
    source.parse::<Versioned>()?;
    if FileKind::of(source)? != FileKind::Rules {
        return Err(
            source.fault("this is not a rules file; name one that has `rules` and no map or creatures")
        );
    }
    let RulesFile { rules, options, miscast, situation, aim, .. } = source.parse()?;
    if rules.or(miscast).or(situation).or(aim).is_none() && options.is_none() {
        return Err(source.fault(
            "there is nothing in it for the game; a file needs a `map`, a `[[creature]]` or `rules`",
        ));
    }
    // A rules file may start from a preset, but not from another file, so none can come round to itself.
    source.parse::<RuleKeys>()?.build(source, None)
}

/// The rules that some text names: a preset, a comma list of switches, or a file. A list changes only the
/// switches of `current`.
pub fn find_rules(text: &str, current: &Rulebook, nearby: &SearchPath) -> Result<Rulebook, FileError> {
    resolve(text, current, Some(Path::new("")), Some(nearby))
        .map_err(|error| error.unwrap_or_else(|bad| FileError::about("--rules", bad)))
}

/// A path starts from `folder`, and an id is looked for `nearby`. Neither is allowed where that is none.
fn resolve(
    text: &str,
    current: &Rulebook,
    folder: Option<&Path>,
    nearby: Option<&SearchPath>,
) -> Result<Rulebook, Result<FileError, BadText>> {
    if let Some(preset) = preset(text) {
        return Ok(preset);
    }
    let wrong = match switches(text) {
        Ok(switches) => return Ok(Rulebook { switches, ..current.clone() }),
        Err(wrong) => wrong,
    };
    let path = folder.map(|folder| folder.join(text));
    if !path.as_ref().is_some_and(|path| path.is_file())
        && let Some(found) = nearby.and_then(|nearby| nearby.find(FileKind::Rules, text))
    {
        return found.and_then(|source| read(&source)).map_err(Ok);
    }
    match path.filter(|path| path.exists() || text.contains(['.', '/', '\\'])) {
        Some(path) => Source::open(&path).and_then(|source| read(&source)).map_err(Ok),
        None if preset(wrong).is_some() => Err(Err(BadText(format!(
            "`{}` is a preset, and cannot be part of a list; name it alone, or list switches",
            wrong.trim()
        )))),
        None if text.to_lowercase().ends_with(".toml") => Err(Err(BadText(
            "only a scenario file can name a rules file; name a preset, or list switches".into(),
        ))),
        None => {
            let known = Switch::all()
                .map(|switch| switch.to_string())
                .chain(built_in::preset_ids().map(String::from));
            let own = nearby.into_iter().flat_map(|nearby| nearby.ids(FileKind::Rules));
            Err(Err(BadText::unknown("rule", wrong, known.chain(own.map(|id| id.to_string())))))
        }
    }
}

impl RuleKeys {
    /// `nearby` is where a rules file that these keys name would be, if they may name one.
    pub fn build(self, source: &Source, nearby: Option<&SearchPath>) -> Result<Rulebook, FileError> {
        let mut rules = built_in::no_rules();
        match self.rules.map(|named| (named.span(), named.into_inner())) {
            Some((_, Named::Switches(switches))) => rules.switches = switches,
            Some((span, Named::Text(text))) => {
                let folder = nearby.and_then(|nearby| nearby.beside.as_deref());
                rules = resolve(&text, &rules, folder, nearby).map_err(|error| match error {
                    Ok(inside) if inside.has_place() => inside,
                    Ok(whole) => source.error(span, whole),
                    Err(bad) => source.error(span, bad),
                })?;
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
                let message = format!(
                    "the miscast table has {} rows for {total}; give each total from 2 to 12 exactly one",
                    rows_for(total)
                );
                return Err(source.error(table.span(), message));
            }
            for row in table.get_ref() {
                let fail = |fault| source.error(table.span(), format!("the miscast `{}` {fault}", row.name));
                check_row(row).map_err(fail)?;
            }
            rules.tables.miscasts = table.into_inner();
        }
        rules.tables.situations.extend(self.situation);
        for aim in self.aim {
            let (span, aim) = (aim.span(), aim.into_inner());
            let fail = |fault| source.error(span.clone(), format!("the aim `{}` {fault}", aim.id));
            check_line(&aim.wound.effects, Holder::Other).map_err(fail)?;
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
    row.blasts.iter().try_for_each(|blast| check_line(&blast.effects, Holder::Other))
}
