//! Prints the fight as JSON, for a program that follows it. It is added only by `--json`.

use bevy::prelude::*;

use crate::app::platform::console;
use crate::app::session::{ActiveGame, FightSystems, GameChanged, TurnControl, Waiting, reset};
use crate::app::ui::Screen;
use crate::app::view::Playback;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<Printed>)
        .add_systems(Update, print_news.in_set(FightSystems::Show));
}

#[derive(Resource, Default)]
struct Printed {
    facts: usize,
    is_current: bool,
}

/// Prints the new facts and then the state, whenever playback has caught up and the AI has nothing to do.
fn print_news(
    mut changes: MessageReader<GameChanged>,
    mut printed: ResMut<Printed>,
    (mut game, control, playback): (ResMut<ActiveGame>, Res<TurnControl>, Res<Playback>),
) {
    printed.is_current &= changes.read().count() == 0;
    if printed.is_current || !playback.has_caught_up(&game) || control.waiting(&mut game) == Waiting::Ai {
        return;
    }
    let (state, fight) = (game.fight.state(), &game.fight);
    let facts = fight.journal().iter().skip(printed.facts).map(|entry| entry.to_json(fight.cast()));
    facts.chain([state]).for_each(console::print);
    *printed = Printed { facts: fight.journal().len(), is_current: true };
}
