//! The controls, and the keys that are bound to them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;

use super::key_combo::{KeyCombo, ModifierKey};
use crate::content::Settings;
use crate::model::{BadText, capitalized, vocabulary};

vocabulary! {
    /// Something that a key can do in a fight.
    #[derive(Actionlike, Reflect)]
    Control, "control" {
        Up, Down, Left, Right, NextTarget, Confirm, Waypoint, Back, EndTurn, NextAim, MoreActions, Threats, Skip,
        Undo, Redo, #[strum(to_string = "desk")] GameMaster, Menu, StatBlock, Log, LookAlone,
        Card1, Card2, Card3, Card4, Card5, Card6, Card7, Card8, Card9,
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
            Self::Back => "Cancel".into(),
            Self::EndTurn => "End the turn, or pass".into(),
            Self::Threats => "What enemies can reach".into(),
            Self::Skip => "Skip; play or pause a replay".into(),
            Self::StatBlock => "Pin a stat block".into(),
            Self::Log => "Open the log".into(),
            Self::GameMaster => "Game master's tools".into(),
            _ => capitalized(&self.to_string().replace('-', " ").replace("card", "card ")),
        }
    }

    fn works_with_waypoint_held(self) -> bool {
        use Control::*;
        matches!(self, Up | Down | Left | Right | NextTarget | Confirm | PanUp | PanDown | PanLeft | PanRight)
    }

    fn default_combos(self) -> Vec<KeyCombo> {
        use KeyCode::*;
        let (shortcut, shift) = (ModifierKey::shortcut(), ModifierKey::Shift);
        let shortcuts = match self {
            Self::Undo => vec![KeyCombo::new([shortcut], KeyZ)],
            Self::Redo => vec![KeyCombo::new([shortcut], KeyY), KeyCombo::new([shortcut, shift], KeyZ)],
            Self::ZoomIn => vec![KeyCombo::new([shift], Equal)],
            _ => Vec::new(),
        };
        let keys: &[KeyCode] = match self {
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
            Self::GameMaster => &[KeyG],
            Self::Menu => &[KeyM],
            Self::StatBlock => &[KeyI],
            Self::Log => &[KeyL],
            Self::LookAlone => &[KeyH],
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
        };
        keys.iter().map(|&key| key.into()).chain(shortcuts).collect()
    }
}

/// The keys of each control, with the player's changes.
#[derive(Resource, Default)]
pub struct Bindings {
    keys: BTreeMap<Control, Vec<KeyCombo>>,
    /// Errors in the settings file's bindings.
    pub faults: Vec<String>,
}

impl Bindings {
    pub fn of(settings: &Settings) -> Self {
        let keys = Control::ALL.iter().map(|&control| (control, control.default_combos())).collect();
        let mut bindings = Self { keys, faults: Vec::new() };
        for (control, names) in &settings.keys {
            let combos = || names.iter().map(|name| name.parse()).collect::<Result<Vec<KeyCombo>, BadText>>();
            match control.parse().and_then(|control| Ok((control, combos()?))) {
                Ok((control, chosen)) => {
                    bindings.keys.values_mut().for_each(|keys| keys.retain(|key| !chosen.contains(key)));
                    bindings.keys.insert(control, chosen);
                }
                Err(fault) => bindings.faults.push(format!("In the settings file, under [keys]: {fault}")),
            }
        }
        bindings
    }

    /// A control that already had this key gets the old one in exchange, so that none is left unbound.
    pub fn rebind(settings: &mut Settings, control: Control, combo: KeyCombo) {
        let bindings = Self::of(settings);
        let displaced = bindings.bound_to(&combo).filter(|&other| other != control).map(|other| {
            // Secondary shortcuts such as Ctrl+Z are not passed on, or one could come to end the turn.
            let old = bindings.keys[&control].iter().enumerate();
            let old = old.filter(|(place, old)| *place == 0 || old.modifiers.is_empty()).map(|old| old.1);
            (other, old.chain(&bindings.keys[&other]).filter(|&kept| *kept != combo).cloned().collect())
        });
        for (control, combos) in displaced.into_iter().chain([(control, vec![combo.clone()])]) {
            let word = control.to_string().parse().expect("a control is one word");
            let names = combos.iter().map(|combo| combo.to_string().as_str().into());
            settings.keys.insert(word, names.collect());
        }
    }

    /// Its first key, as the window shows it.
    pub fn name(&self, control: Control) -> String {
        self.keys.get(&control).and_then(|keys| keys.first()).map_or("none".into(), KeyCombo::to_string)
    }

    /// The control for a key that is pressed with these others held. The modifiers must match the binding exactly.
    pub fn control_for(&self, key: KeyCode, held: &[KeyCode]) -> Option<Control> {
        let is_waypoint = |key: KeyCode| self.bound_to(&key.into()) == Some(Control::Waypoint);
        let beside_waypoint = KeyCombo::typed(key, held.iter().copied().filter(|&held| !is_waypoint(held)));
        (self.bound_to(&KeyCombo::typed(key, held.iter().copied())))
            .or(self.bound_to(&beside_waypoint).filter(|control| control.works_with_waypoint_held()))
            .or(is_waypoint(key).then_some(Control::Waypoint))
    }

    fn bound_to(&self, combo: &KeyCombo) -> Option<Control> {
        self.keys.iter().find(|(_, combos)| combos.contains(combo)).map(|(&control, _)| control)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_has_one_control_and_a_name_that_reads_back() {
        let combos: Vec<KeyCombo> =
            Control::ALL.iter().flat_map(|control| control.default_combos()).collect();
        for (index, combo) in combos.iter().enumerate() {
            assert!(!combos[..index].contains(combo), "{combo}");
            assert_eq!(&combo.to_string().parse::<KeyCombo>().unwrap(), combo);
        }
        let read =
            ["q", "ENTER", "shift + control + z"].map(|name| name.parse::<KeyCombo>().unwrap().to_string());
        assert_eq!(read, ["Q", "Enter", "Ctrl+Shift+Z"]);
        assert!(["Ctrl+", "Hyper+Z", "Z+Ctrl"].iter().all(|name| name.parse::<KeyCombo>().is_err()));
    }

    #[test]
    fn a_key_does_nothing_under_a_modifier_that_it_is_not_bound_with() {
        use KeyCode::*;
        let bindings = Bindings::of(&Settings::default());
        let shortcut = if cfg!(target_os = "macos") { SuperLeft } else { ControlLeft };
        for held in [ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, ShiftLeft] {
            assert_eq!([KeyE, Digit1, Space].map(|key| bindings.control_for(key, &[held])), [None; 3]);
        }
        for (key, held, control) in [
            (KeyE, vec![KeyW], Some(Control::EndTurn)),
            (KeyZ, vec![shortcut], Some(Control::Undo)),
            (KeyZ, vec![ShiftRight, shortcut], Some(Control::Redo)),
            (Enter, vec![ShiftLeft], Some(Control::Confirm)),
            (Enter, vec![AltLeft], None),
        ] {
            assert_eq!(bindings.control_for(key, &held), control, "{key:?} with {held:?}");
        }
    }

    #[test]
    fn a_modifier_that_is_bound_to_waypoints_lets_the_cursor_work() {
        let mut settings = Settings::default();
        settings.keys.insert("waypoint".into(), vec!["ControlLeft".into()]);
        let under_ctrl = |key| Bindings::of(&settings).control_for(key, &[KeyCode::ControlLeft]);
        assert_eq!([KeyCode::Enter, KeyCode::KeyE].map(under_ctrl), [Some(Control::Confirm), None]);
    }

    #[test]
    fn taking_another_controls_key_swaps_the_two() {
        let mut settings = Settings::default();
        Bindings::rebind(&mut settings, Control::EndTurn, KeyCode::Space.into());
        let bindings = Bindings::of(&settings);
        assert_eq!([Control::EndTurn, Control::Skip].map(|control| bindings.name(control)), ["Space", "E"]);

        Bindings::rebind(&mut settings, Control::Undo, KeyCode::Space.into());
        let z = |held: &[KeyCode]| Bindings::of(&settings).control_for(KeyCode::KeyZ, held);
        assert_eq!([z(&[]), z(&[KeyCode::ControlLeft])], [Some(Control::EndTurn), None]);
    }

    #[test]
    fn the_game_masters_control_keeps_its_name_in_settings_files() {
        assert_eq!("desk".parse::<Control>().unwrap(), Control::GameMaster);
    }

    #[test]
    fn a_misspelt_control_or_key_is_reported_and_changes_nothing() {
        let mut settings = Settings::default();
        settings.keys.insert("end-tunr".into(), vec!["Z".into()]);
        settings.keys.insert("skip".into(), vec!["Spacebar".into()]);
        let bindings = Bindings::of(&settings);
        assert!(bindings.faults[0].contains("did you mean `end-turn`"));
        assert!(bindings.faults[1].contains("`Spacebar` is not a key"));
        assert_eq!(bindings.name(Control::Skip), "Space");
    }
}
