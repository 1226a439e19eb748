//! The player's settings for the window.

use std::collections::BTreeMap;

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::format::{Format, Within};
use super::{FileError, Source};
use crate::engine::{Ask, QuestionKind};
use crate::model::{Id, Label, vocabulary};
use crate::rulebook::Topic;

vocabulary! {
    /// Playback speed.
    #[derive(Default)]
    #[allow(missing_docs)]
    Pace, "pace" { Slow, #[default] Normal, Fast, Instant }
}

vocabulary! {
    /// How a kind of question is answered for a human player.
    Policy, "way to answer" {
        /// The player is asked.
        Ask,
        /// The AI answers for them.
        Always,
        /// It is declined if it can be, and otherwise asked.
        Never,
    }
}

impl Policy {
    fn default_for(kind: QuestionKind) -> Self {
        if kind == QuestionKind::Routine { Self::Always } else { Self::Ask }
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: Format,
    #[serde(rename = "settings")]
    pub general: General,
    /// Only the policies that the player has changed.
    pub questions: BTreeMap<Topic, Policy>,
    /// Only the bindings that the player has changed. The window validates the names.
    pub keys: BTreeMap<Id, Vec<Label>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct General {
    pub pace: Pace,
    pub reduced_motion: bool,
    /// Whether ending a turn in which nothing was done takes a second press.
    pub confirm_unused_turn: bool,
    /// Whether a turn ends by itself once there is nothing left to do in it.
    pub end_spent_turn: bool,
    /// Whether an interrupt that only guards against a hit is passed over when it could not turn that hit.
    pub pass_futile_guards: bool,
    /// Both in percent.
    pub scale: Within<100, 200>,
    pub volume: Within<0, 100>,
    /// The address of the browser game that links lead to, if it is not the usual one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub site: String,
}

impl Default for General {
    fn default() -> Self {
        Self {
            pace: Pace::default(),
            reduced_motion: false,
            confirm_unused_turn: true,
            end_spent_turn: true,
            pass_futile_guards: true,
            scale: Within(100),
            volume: Within(60),
            site: String::new(),
        }
    }
}

impl Settings {
    pub fn read(source: &Source) -> Result<Self, FileError> {
        source.check_format()?;
        source.parse()
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("settings are plain tables")
    }

    pub fn policy(&self, topic: Topic) -> Policy {
        match self.questions.get(&topic) {
            Some(Policy::Never) if !topic.setting.can_decline => Policy::Ask,
            chosen => chosen.copied().unwrap_or(Policy::default_for(topic.kind)),
        }
    }

    pub fn policy_for(&self, ask: &Ask) -> Policy {
        Topic::of(ask).map_or(Policy::default_for(ask.kind), |topic| self.policy(topic))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_still_opens_whole_and_survives_being_saved() {
        let frozen = include_str!("../../tests/frozen/settings-1.toml");
        let settings = Settings::read(&Source::new("frozen", frozen)).unwrap();
        let general = General {
            pace: Pace::Fast,
            reduced_motion: true,
            scale: Within(150),
            volume: Within(30),
            ..General::default()
        };
        assert_eq!(settings.general, general);
        let policies = ["opening", "reaction", "sweep", "opportunity-attack"];
        assert_eq!(
            policies.map(|topic| settings.policy(topic.parse().unwrap())),
            [Policy::Always, Policy::Never, Policy::Ask, Policy::Always]
        );
        assert_eq!(settings.keys[&Id::from("end-turn")], ["Backspace".into(), "Z".into()]);
        assert_eq!(Settings::read(&Source::new("again", &settings.to_toml())).unwrap(), settings);
    }

    #[test]
    fn a_question_that_cannot_be_declined_is_asked_in_place_of_never() {
        let settings = Settings::read(&Source::new("mine", "questions.sweep = 'never'")).unwrap();
        assert_eq!(settings.policy("sweep".parse().unwrap()), Policy::Ask);
    }
}
