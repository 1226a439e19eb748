//! What the keys mean, and which keys those are.

use std::collections::BTreeMap;

use leafwing_input_manager::prelude::*;

use super::prelude::*;

vocabulary! {
    /// Something that a key can do in a fight.
    #[derive(Actionlike, Reflect)]
    Control, "control" {
        Up, Down, Left, Right, NextTarget, Confirm, Waypoint, Back, EndTurn, NextAim, MoreActions, Threats, Skip,
        Undo, Redo, Desk, Menu, Card1, Card2, Card3, Card4, Card5, Card6, Card7, Card8, Card9,
        PanUp, PanDown, PanLeft, PanRight, ZoomIn, ZoomOut, FitBoard,
    }
}

impl Control {
    pub const CARDS: [Self; 9] = {
        use Control::*;
        [Card1, Card2, Card3, Card4, Card5, Card6, Card7, Card8, Card9]
    };

    pub fn meaning(self) -> String {
        match self {
            Self::Up | Self::Down | Self::Left | Self::Right => format!("Cursor {self}"),
            Self::Confirm => "Move or attack there".into(),
            Self::Waypoint => "Held: add a waypoint".into(),
            Self::Back => "Back out".into(),
            Self::EndTurn => "End the turn, or pass".into(),
            Self::Threats => "What enemies can reach".into(),
            Self::Skip => "Skip; play or pause a replay".into(),
            Self::Desk => "The game master's desk".into(),
            _ => capitalized(&self.to_string().replace('-', " ").replace("card", "card ")),
        }
    }

    fn usual_keys(self) -> &'static [KeyCode] {
        use KeyCode::*;
        match self {
            Self::Up => &[ArrowUp],
            Self::Down => &[ArrowDown],
            Self::Left => &[ArrowLeft],
            Self::Right => &[ArrowRight],
            Self::NextTarget => &[Tab],
            Self::Confirm => &[Enter, NumpadEnter],
            Self::Waypoint => &[ShiftLeft, ShiftRight],
            Self::Back => &[Escape],
            Self::EndTurn => &[KeyE],
            Self::NextAim => &[KeyQ],
            Self::MoreActions => &[KeyX],
            Self::Threats => &[KeyT],
            Self::Skip => &[Space],
            Self::Undo => &[KeyZ],
            Self::Redo => &[KeyY],
            Self::Desk => &[KeyG],
            Self::Menu => &[KeyM],
            Self::Card1 => &[Digit1],
            Self::Card2 => &[Digit2],
            Self::Card3 => &[Digit3],
            Self::Card4 => &[Digit4],
            Self::Card5 => &[Digit5],
            Self::Card6 => &[Digit6],
            Self::Card7 => &[Digit7],
            Self::Card8 => &[Digit8],
            Self::Card9 => &[Digit9],
            Self::PanUp => &[KeyW],
            Self::PanDown => &[KeyS],
            Self::PanLeft => &[KeyA],
            Self::PanRight => &[KeyD],
            Self::ZoomIn => &[Equal, NumpadAdd],
            Self::ZoomOut => &[Minus, NumpadSubtract],
            Self::FitBoard => &[Home],
        }
    }
}

/// The keys of each control, with the player's changes.
#[derive(Resource, Default)]
pub struct Bindings {
    keys: BTreeMap<Control, Vec<KeyCode>>,
    /// What in the settings could not be made sense of.
    pub faults: Vec<String>,
}

fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
        .trim_start_matches("Key")
        .trim_start_matches("Digit")
        .trim_start_matches("Arrow")
        .to_owned()
}

fn key_named(name: &str) -> Option<KeyCode> {
    let spellings = [capitalized(name), capitalized(&name.to_lowercase())];
    let whole = ["", "Key", "Digit", "Arrow"]
        .iter()
        .flat_map(|kind| spellings.iter().map(move |name| format!("{kind}{name}")));
    whole.into_iter().find_map(|name| serde_json::from_value(name.into()).ok())
}

impl Bindings {
    pub fn of(settings: &Settings) -> Self {
        let keys = Control::ALL.iter().map(|&control| (control, control.usual_keys().to_vec())).collect();
        let mut bindings = Self { keys, faults: Vec::new() };
        for (control, names) in &settings.keys {
            let key = |name: &Label| {
                key_named(name).ok_or_else(|| BadText::expected("a key", name, "`Q`, `1`, `Up` or `Enter`"))
            };
            match control
                .parse()
                .and_then(|control| Ok((control, names.iter().map(key).collect::<Result<Vec<_>, _>>()?)))
            {
                Ok((control, chosen)) => {
                    bindings.keys.values_mut().for_each(|keys| keys.retain(|key| !chosen.contains(key)));
                    bindings.keys.insert(control, chosen);
                }
                Err(fault) => bindings.faults.push(format!("In the settings file, under [keys]: {fault}")),
            }
        }
        bindings
    }

    /// Whatever had this key gets the control's old one in exchange, so that nothing is left without.
    pub fn rebind(settings: &mut Settings, control: Control, key: KeyCode) {
        let Self { keys, .. } = Self::of(settings);
        let old: Vec<KeyCode> = keys[&control].iter().copied().filter(|&old| old != key).collect();
        let loser = keys
            .iter()
            .find(|(other, keys)| **other != control && keys.contains(&key))
            .map(|(&other, _)| (other, old));
        for (control, keys) in loser.into_iter().chain([(control, vec![key])]) {
            let word = control.to_string().parse().expect("a control is one word");
            settings.keys.insert(word, keys.into_iter().map(|key| key_name(key).as_str().into()).collect());
        }
    }

    /// Its first key, as the window shows it.
    pub fn name(&self, control: Control) -> String {
        self.keys.get(&control).and_then(|keys| keys.first()).map_or("none".into(), |&key| key_name(key))
    }

    pub fn input_map(&self) -> InputMap<Control> {
        InputMap::new(
            self.keys.iter().flat_map(|(&control, keys)| keys.iter().map(move |&key| (control, key))),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_key_has_one_control_and_a_name_that_reads_back() {
        let keys: Vec<KeyCode> =
            Control::ALL.iter().flat_map(|control| control.usual_keys()).copied().collect();
        for (index, &key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(&key), "{key:?}");
            assert_eq!(key_named(&key_name(key)), Some(key));
        }
        assert_eq!([key_named("q"), key_named("ENTER")], [Some(KeyCode::KeyQ), Some(KeyCode::Enter)]);
    }

    #[test]
    fn taking_another_controls_key_swaps_the_two() {
        let mut settings = Settings::default();
        Bindings::rebind(&mut settings, Control::EndTurn, KeyCode::Space);
        let bindings = Bindings::of(&settings);
        assert_eq!([Control::EndTurn, Control::Skip].map(|control| bindings.name(control)), ["Space", "E"]);
    }

    #[test]
    fn a_misspelt_control_or_key_is_reported_and_changes_nothing() {
        let mut settings = Settings::default();
        settings
            .keys
            .extend([("end-tunr".into(), vec!["Z".into()]), ("skip".into(), vec!["Spacebar".into()])]);
        let bindings = Bindings::of(&settings);
        assert!(
            bindings.faults[0].contains("did you mean `end-turn`")
                && bindings.faults[1].contains("`Spacebar` is not a key")
        );
        assert_eq!(bindings.name(Control::Skip), "Space");
    }
}
