//! A scenario's tips, each shown at the player's first decision after its cue.

use super::{known::Known, plan::Hand, prelude::*};
use crate::content::Tip;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands, session: Res<Session>| {
        commands.insert_resource(Tips { waiting: session.scenario.tips.clone(), ..default() });
    })
    .add_systems(Update, advise.in_set(FightSystems::Show));
}

#[derive(Resource, Default)]
pub struct Tips {
    waiting: Vec<Tip>,

    /// How much of the journal has been searched for cues, and after how many orders.
    read: usize,
    answered: Option<u32>,
    /// The latest tip, and whether it came with this decision.
    pub current: Option<(Label, bool)>,
}

fn advise(mut tips: ResMut<Tips>, known: Res<Known>, hand: Res<Hand>) {
    let (fight, cast) = (&known.fight, known.cast());
    let Some(ask) =
        fight.question().filter(|_| hand.is_dealt_for(&known) && tips.answered != Some(known.answered))
    else {
        return;
    };
    let is_by = |tip: &Tip, creature: Option<CreatureId>| {
        tip.by.as_ref().is_none_or(|by| {
            creature.is_some_and(|creature| cast[creature].id.is(by) || cast[cast[creature].team].is(by))
        })
    };
    let actor = |entry: &Entry| {
        let fields = entry.to_json(cast);
        let named = ["user", "attacker", "caster", "hero", "owner", "creature"]
            .iter()
            .find_map(|key| fields[key].as_str());
        cast.find(named?).ok()
    };
    let is_asked = |tip: &Tip| tip.on.is(&ask.topic) && is_by(tip, Some(ask.creature));
    // `turn` and `opening` name both an event and a question. Such a tip is about the question.
    let news =
        fight.journal().iter().skip(tips.read).filter(|entry| !["turn", "opening"].contains(&entry.name()));
    let has_happened = |tip: &Tip| {
        news.clone().any(|entry| {
            tip.on.replace('-', "_").eq_ignore_ascii_case(entry.name()) && is_by(tip, actor(entry))
        })
    };

    // One is shown at a time. The rest wait for their cues to come again, so that none speaks of old news.
    let next = tips.waiting.iter().position(|tip| is_asked(tip) || has_happened(tip));
    let faded = tips.current.take().map(|(text, _)| (text, false));
    tips.current = next.map(|index| (tips.waiting.remove(index).text, true)).or(faded);
    (tips.read, tips.answered) = (fight.journal().len(), Some(known.answered));
}
