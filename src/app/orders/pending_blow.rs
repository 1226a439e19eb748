//! The attack that follows a walk, when one click has ordered both.

use bevy::prelude::*;

use super::options::OrderOptions;
use super::selection::Intent;
use crate::app::session::{FightSystems, GameChanged, reset};
use crate::app::ui::Screen;
use crate::app::view::{Tokens, VisibleGame};
use crate::grid::Square;
use crate::model::{CreatureId, Order};

pub(super) fn plugin(app: &mut App) {
    let strike = strike_on_arrival.after(FightSystems::Preview).before(FightSystems::Decide);
    app.add_systems(OnEnter(Screen::Fight), reset::<PendingBlow>)
        .add_systems(Update, strike.run_if(in_state(Screen::Fight)));
}

/// An attack that is to be made once its user has walked to a square.
#[derive(Clone)]
pub struct Blow {
    pub user: CreatureId,
    pub from: Square,
    pub order: Order,
}

#[derive(Resource, Default)]
pub struct PendingBlow(pub Option<Blow>);

/// The blow is dropped if the walk was cut short or undone, or has made it illegal.
fn strike_on_arrival(
    (mut pending, mut changes): (ResMut<PendingBlow>, MessageReader<GameChanged>),
    (options, mut visible, tokens): (Res<OrderOptions>, ResMut<VisibleGame>, Tokens),
    mut intents: MessageWriter<Intent>,
) {
    if changes.read().filter(|&&change| change == GameChanged::Jumped).count() > 0 {
        pending.0 = None;
    }
    let Some(blow) = pending.0.take_if(|_| options.creature.is_some() && !options.is_out_of_turn) else {
        return;
    };
    let has_arrived = options.creature == Some(blow.user) && tokens.shown(blow.user).space.at == blow.from;
    if has_arrived && visible.as_asked(|fight| fight.check(&blow.order).is_ok()) {
        intents.write(Intent::Give(blow.order));
    }
}
