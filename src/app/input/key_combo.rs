//! A key, with the modifier keys that are held as it is pressed.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use bevy::input::keyboard::{Key, NativeKeyCode};
use bevy::prelude::*;

use crate::app::platform::uses_command_key;
use crate::model::{BadText, capitalized};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum ModifierKey {
    #[strum(to_string = "Ctrl", serialize = "Control")]
    Ctrl,
    #[strum(to_string = "Alt", serialize = "Option")]
    Alt,
    #[strum(to_string = "Cmd", serialize = "Super", serialize = "Win")]
    Cmd,
    Shift,
}

impl ModifierKey {
    /// The one that the platform's shortcuts use.
    pub fn shortcut() -> Self {
        if uses_command_key() { Self::Cmd } else { Self::Ctrl }
    }

    /// For example "Ctrl+S".
    pub fn shortcut_with(letter: char) -> String {
        format!("{}+{letter}", Self::shortcut())
    }

    pub fn of(key: KeyCode) -> Option<Self> {
        match key {
            KeyCode::ControlLeft | KeyCode::ControlRight => Some(Self::Ctrl),
            KeyCode::AltLeft | KeyCode::AltRight => Some(Self::Alt),
            KeyCode::SuperLeft | KeyCode::SuperRight => Some(Self::Cmd),
            KeyCode::ShiftLeft | KeyCode::ShiftRight => Some(Self::Shift),
            _ => None,
        }
    }
}

/// It is written like `Q` or `Ctrl+Shift+Z`.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyCombo {
    pub modifiers: BTreeSet<ModifierKey>,
    pub key: KeyCode,
}

impl KeyCombo {
    pub fn new(modifiers: impl IntoIterator<Item = ModifierKey>, key: KeyCode) -> Self {
        Self { modifiers: modifiers.into_iter().collect(), key }
    }

    pub fn typed(key: KeyCode, held: impl IntoIterator<Item = KeyCode>) -> Self {
        Self::new(held.into_iter().filter_map(ModifierKey::of), key)
    }
}

impl From<KeyCode> for KeyCombo {
    fn from(key: KeyCode) -> Self {
        Self::new([], key)
    }
}

impl fmt::Display for KeyCombo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.modifiers.iter().try_for_each(|modifier| write!(f, "{modifier}+"))?;
        let name = format!("{:?}", self.key);
        f.write_str(name.trim_start_matches("Key").trim_start_matches("Digit").trim_start_matches("Arrow"))
    }
}

impl FromStr for KeyCombo {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let bad = || BadText::expected("a key", text, "`Q`, `1`, `Up`, `Enter` or `Ctrl+Shift+Z`");
        let mut parts = text.rsplit('+').map(str::trim);
        let key = parts.next().and_then(key_named).ok_or_else(bad)?;
        Ok(Self { modifiers: parts.map(str::parse).collect::<Result<_, _>>().map_err(|_| bad())?, key })
    }
}

fn key_named(name: &str) -> Option<KeyCode> {
    let spellings = [capitalized(name), capitalized(&name.to_lowercase())];
    let prefixed = |kind| spellings.iter().map(move |name| format!("{kind}{name}"));
    let mut names = ["", "Key", "Digit", "Arrow"].into_iter().flat_map(prefixed);
    names.find_map(|name| serde_json::from_value(name.into()).ok())
}

/// The key of a US keyboard that has this key's label. Digits, and the letters of other alphabets, go by their place.
pub fn as_labelled(place: KeyCode, typed: &Key) -> KeyCode {
    let (name, Key::Character(label)) = (format!("{place:?}"), typed) else { return place };
    match label.as_bytes() {
        _ if name.starts_with("Digit") || name.starts_with("Numpad") => place,
        [letter] if letter.is_ascii_alphabetic() => key_named(label).unwrap_or(place),
        b"-" => KeyCode::Minus,
        b"+" | b"=" => KeyCode::Equal,
        [_] if name.starts_with("Key") => KeyCode::Unidentified(NativeKeyCode::Unidentified),
        _ => place,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_its_label_on_any_layout() {
        use KeyCode::*;
        for (layout, place, label, key) in [
            ("QWERTZ", KeyY, "z", KeyZ),
            ("QWERTZ", Slash, "-", Minus),
            ("AZERTY", KeyQ, "A", KeyA),
            ("AZERTY", Digit6, "-", Digit6),
            ("AZERTY", KeyM, ",", Unidentified(NativeKeyCode::Unidentified)),
            ("Russian", KeyE, "у", KeyE),
        ] {
            assert_eq!(as_labelled(place, &Key::Character(label.into())), key, "{layout}");
        }
    }
}
