//! A hero's chance to act out of turn, because a monster has left itself open.

use crate::rules::prelude::*;

pub fn opening_plugin(app: &mut App) {
    app.add_rule("offer-opening", offer_opening)
        .add_question::<Opening>("opening")
        .add_handler(Stage::Apply, take_opening)
        .add_fact::<OpeningGiven>();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OfferOpening {
    pub hero: CreatureId,
    pub monster: CreatureId,
    pub needs_threat: bool,
}

impl OfferOpening {
    /// Gives the hero their place among the openings of the attack in progress.
    pub fn queue<S: Data>(self, step: &mut Step<S>, board: &Board) {
        step.defer::<Attack>(Phase::Openings.at(board.place(self.hero)), self);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Opening(OfferOpening);

impl Question for Opening {
    const TOPIC: &'static str = "opening";
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Use an opening");

    fn prompt(&self, cast: &Cast) -> String {
        format!(
            "{} is off balance: {} may take a standard action.",
            cast.name(self.0.monster),
            cast.name(self.0.hero)
        )
    }
}

fn offer_opening(mut step: Step<OfferOpening>, board: Board) {
    let offer @ OfferOpening { hero, monster, needs_threat } = *step;
    [hero, monster].into_iter().for_each(|creature| step.depends_on(creature, Detail::Standing));
    if board.has_opportunity_action(hero) && (!needs_threat || board.threatens(hero, monster)) {
        step.note(OpeningGiven { hero, monster });
        step.ask(
            hero,
            Offer::to_act(Grant::Action { least: Action::Minor, most: Action::Standard }),
            Opening(offer),
        );
    }
}

fn take_opening(mut step: Step<Opening>) {
    if let Some(deed) = step.answer().deed() {
        step.then(SpendOpportunity(deed.actor));
        step.then(deed);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpeningGiven {
    pub hero: CreatureId,
    pub monster: CreatureId,
}

impl Fact for OpeningGiven {
    const NAME: &'static str = "opening";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} leaves {} an opening.", cast.name(self.monster), cast.name(self.hero)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Some(Omen {
            text: format!("gives {} an opening", cast.name(self.hero)),
            endangers: vec![self.monster],
        })
    }
}
