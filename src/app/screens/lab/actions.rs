//! What the lab's buttons ask for.

use bevy::prelude::*;

use crate::sim::NotableFight;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LabAction {
    Start,
    Stop,
    Watch(usize, NotableFight),
    SavePage,
    Leave,
}
