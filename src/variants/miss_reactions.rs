//! A hero's miss sets off the reaction of the monster that was missed.

use super::common::*;

pub const MISS_REACTIONS: HouseRule = HouseRule::new("miss-reactions", plugin)
    .summary("When a hero misses, a monster within reach strikes back.")
    .source(SourceText::CombatModules)
    .needs(has_heroes_against_monsters, "heroes against monsters")
    .card_lines(card_lines)
    .fires_on::<MissPunished>();

/// With its level, what a monster that has no melee basic attack deals.
const UNARMED_DAMAGE: i32 = 8;

fn plugin(app: &mut App) {
    app.add_handler(Stage::Follow, queue_reaction)
        .add_rule("miss-reaction", react)
        .add_fact::<MissPunished>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Punish {
    monster: CreatureId,
    hero: CreatureId,
    band: ReactionBand,
}

/// A monster's own reactions, or else the default one.
pub fn reaction_bands(sheet: &Sheet) -> Vec<ReactionBand> {
    sheet.miss_reaction.clone().unwrap_or_else(|| {
        let effects = match sheet.melee_basic() {
            Some((_, power)) => damage_only(&power.hit),
            None => [Effect::Damage((UNARMED_DAMAGE + sheet.level).into())].into(),
        };
        vec![ReactionBand { name: None, margin: 0, effects }]
    })
}

fn card_lines(sheet: &Sheet) -> Vec<CardLine> {
    let line = |band: &ReactionBand| match band.margin {
        ..=1 => ("When missed", describe_from(&sheet.name, &band.effects)),
        margin => {
            ("When missed", format!("by {margin} or more, {}", describe_from(&sheet.name, &band.effects)))
        }
    };
    if sheet.kind == Kind::Monster { reaction_bands(sheet).iter().map(line).collect() } else { Vec::new() }
}

fn queue_reaction(mut step: Step<Missed>, board: Board) {
    let Missed { strike: Strike { attacker: hero, target: monster, stray, .. }, margin, fumble, .. } = *step;
    let attack = step.attack();
    if stray
        || attack.secondary.is_some()
        || attack.verb == Verb::Counter
        || !is_monster_on_hero(&board, monster, hero)
        || !board.threatens(monster, hero)
    {
        return;
    }
    let reached =
        reaction_bands(board.sheet(monster)).into_iter().filter(|band| fumble || margin >= band.margin);
    if let Some(band) = reached.max_by_key(|band| band.margin).filter(|band| !band.effects.is_empty()) {
        step.defer::<Attack>(Phase::Retort.at(board.place(monster)), Punish { monster, hero, band });
    }
}

fn react(mut step: Step<Punish>, board: Board) {
    let Punish { monster, hero, band } = step.clone();
    [monster, hero].into_iter().for_each(|creature| step.depends_on(creature, Detail::Standing));
    if board.threatens(monster, hero) {
        step.note(MissPunished { monster, hero, name: band.name, effects: band.effects.clone() });
        step.then(Affect::new(Origin::of(monster, Cause::Reaction), hero, band.effects));
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MissPunished {
    pub monster: CreatureId,
    pub hero: CreatureId,
    pub name: Option<Label>,
    pub effects: Effects,
}

impl Fact for MissPunished {
    const NAME: &'static str = "miss_reaction";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let how = self.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
        Some(full_stop(&format!("{} punishes {}'s miss{how}", cast.name(self.monster), cast.name(self.hero))))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Some(Omen {
            text: format!("{} hits back: {}", cast.name(self.monster), describe_from("it", &self.effects)),
            endangers: vec![self.hero],
        })
    }
}
