//! Which screen is up, and the order in which screens draw.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Scenarios,
    Gauntlet,
    Fight,
    Gallery,
    Lab,
    Editor,
}

/// The panels of whichever screen is up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScreenPanels;

/// Dialogs that any screen can open, over its panels.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SharedDialogs;
