//! What the panels read, and what they report.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::tips::Tips;
use crate::app::input::Bindings;
use crate::app::orders::{Card, Intent, LatestAims, OrderOptions, OrderPreview, TableCommand, ThreatRange};
use crate::app::session::{Notice, TriedDemo, TurnControl};
use crate::app::ui::Art;
use crate::app::view::{Annotation, GameView, Lifetime, Playback, ReplayCommand, Tokens};
use crate::content::Settings;
use crate::grid::Square;
use crate::model::{Cast, CreatureId, Order, Presence};
use crate::table::Newcomer;

/// Asks the fight screen for something that covers or replaces the panels.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ScreenRequest {
    Menu,
    Rules,
    Log,
    /// The game master picks a creature to add.
    Newcomer,
    Result,
    Ruling(RulingKind, CreatureId),
    Restart,
    CopyLink,
    Leave,
}

#[derive(Message, Clone)]
pub struct AddCreature {
    pub newcomer: Newcomer,
    pub at: Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RulingKind {
    Aim,
    Defense,
    /// The game master's description of a telegraphed attack.
    Narration,
}

/// Everything that panels read. It holds nothing that is hidden from the people at the screen.
#[derive(SystemParam)]
pub struct HudView<'w, 's> {
    pub game: GameView<'w>,

    pub control: Res<'w, TurnControl>,
    pub demo: Option<Res<'w, TriedDemo>>,
    pub notice: Res<'w, Notice>,
    pub playback: Res<'w, Playback>,
    pub options: Res<'w, OrderOptions>,
    pub preview: Res<'w, OrderPreview>,
    pub aims: Res<'w, LatestAims>,
    pub art: Res<'w, Art>,
    pub tips: Res<'w, Tips>,
    pub threats: Res<'w, ThreatRange>,
    pub settings: Res<'w, Settings>,
    pub bindings: Res<'w, Bindings>,
    pub tokens: Tokens<'w, 's>,
    pub annotations: Query<'w, 's, (&'static Annotation, &'static Lifetime)>,
}

impl HudView<'_, '_> {
    pub fn cast(&self) -> &Cast {
        self.game.cast()
    }

    /// Who is being asked, or else whose turn is being shown.
    pub fn actor(&self) -> Option<CreatureId> {
        let actor = self.options.creature.or(self.playback.active);
        let shown = |creature| self.tokens.shown(creature);
        actor.filter(|&creature| !shown(creature).is_secret() && shown(creature).presence != Presence::Dead)
    }
}

/// What the player did to the panels in one pass.
#[derive(Default)]
pub struct HudOutput {
    pub intents: Vec<Intent>,
    pub hovered_order: Option<Order>,
    pub hovered_card: Option<Card>,
    pub inspected: Option<CreatureId>,
    /// A creature whose stat block is to be pinned, or unpinned if it is already.
    pub pinned: Option<CreatureId>,
    pub opened: Option<ScreenRequest>,
    pub skipped: bool,
    pub table_commands: Vec<TableCommand>,
    pub replay_command: Option<ReplayCommand>,
    pub toggled_gm_panel: bool,
    pub added: Option<AddCreature>,
}
