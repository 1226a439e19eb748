//! What the lab's buttons ask for.

use bevy::prelude::*;

use crate::sim::Specimen;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LabAction {
    Start,
    Stop,
    Watch(usize, Specimen),
    SavePage,
    Leave,
}
