//! What the panels keep from one frame to the next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::desk::GameMasterPanel;
use crate::app::orders::Selection;
use crate::app::view::{Pointer, Viewpoint};
use crate::model::CreatureId;

#[derive(SystemParam)]
pub struct HudState<'w> {
    pub(super) viewpoint: ResMut<'w, Viewpoint>,
    pub(super) pointer: ResMut<'w, Pointer>,
    pub(super) selection: ResMut<'w, Selection>,
    pub(super) gm_panel: ResMut<'w, GameMasterPanel>,
    pub(super) pinned: ResMut<'w, PinnedCreature>,
}

/// The creature whose stat block stays in the panel, where it can be scrolled.
#[derive(Resource, Default)]
pub struct PinnedCreature(pub(super) Option<CreatureId>);

impl PinnedCreature {
    pub(super) fn toggle(&mut self, creature: CreatureId) {
        self.0 = Some(creature).filter(|_| self.0 != Some(creature));
    }
}
