//! A scenario's tips, each shown at the player's first decision after its trigger.

use bevy::prelude::*;

use crate::app::orders::OrderOptions;
use crate::app::session::{ActiveGame, FightSystems, GameChanged};
use crate::app::ui::Screen;
use crate::app::view::VisibleGame;
use crate::content::Tip;
use crate::engine::{Entry, Fact};
use crate::model::{CreatureId, Label};
use crate::rules::TurnBegan;
use crate::variants::common::OpeningGiven;

pub fn plugin(app: &mut App) {
    let pick = pick_tip.after(FightSystems::Preview).before(FightSystems::Decide);
    app.add_systems(OnEnter(Screen::Fight), load_tips)
        .add_systems(Update, pick.run_if(in_state(Screen::Fight)));
}

#[derive(Resource, Default)]
pub struct Tips {
    waiting: Vec<Tip>,
    /// How much of the journal has been searched for triggers.
    read: usize,
    is_up_to_date: bool,
    /// The tip that came with this decision.
    pub current: Option<Label>,
}

fn load_tips(mut commands: Commands, game: Res<ActiveGame>) {
    commands.insert_resource(Tips { waiting: game.scenario.tips.clone(), ..default() });
}

fn pick_tip(
    mut changes: MessageReader<GameChanged>,
    mut tips: ResMut<Tips>,
    visible: Res<VisibleGame>,
    options: Res<OrderOptions>,
) {
    tips.is_up_to_date &= changes.read().count() == 0;
    let (fight, cast) = (&visible.fight, visible.cast());
    let Some(ask) = fight.question().filter(|_| options.creature.is_some() && !tips.is_up_to_date) else {
        return;
    };
    let is_by = |tip: &Tip, creature: Option<CreatureId>| {
        tip.by.as_ref().is_none_or(|by| {
            creature.is_some_and(|creature| cast[creature].id.is(by) || cast[cast[creature].team].is(by))
        })
    };
    let actor = |entry: &Entry| {
        let fields = entry.to_json(cast);
        let keys = ["user", "attacker", "caster", "hero", "owner", "creature"];
        cast.find(keys.iter().find_map(|key| fields[key].as_str())?).ok()
    };
    let is_asked = |tip: &Tip| tip.on.is(&ask.topic) && is_by(tip, Some(ask.creature));
    // `turn` and `opening` name both an event and a question. Such a tip is about the question.
    let is_news = |entry: &&Entry| ![TurnBegan::NAME, OpeningGiven::NAME].contains(&entry.name());
    let news = fight.journal().iter().skip(tips.read).filter(is_news);
    let has_happened = |tip: &Tip| {
        news.clone().any(|entry| {
            tip.on.replace('-', "_").eq_ignore_ascii_case(entry.name()) && is_by(tip, actor(entry))
        })
    };

    // One tip is shown at a time. The rest wait to be triggered again, so that none is out of date.
    let next = tips.waiting.iter().position(|tip| is_asked(tip) || has_happened(tip));
    tips.current = next.map(|index| tips.waiting.remove(index).text);
    (tips.read, tips.is_up_to_date) = (fight.journal().len(), true);
}
