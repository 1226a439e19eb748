//! A natural 1 on a spell's first roll sends the caster to a table of 2d6.

use super::common::*;

pub const MISCASTS: HouseRule = HouseRule::new("miscasts", plugin)
    .summary("A 1 on a spell may fizzle, explode, or surge.")
    .source(SourceText::Miscasts)
    .needs(|cast| has_attack(cast, |power| power.has("spell")), "someone with an attack spell")
    .fires_on::<Miscast>();

const TABLE_DICE: Dice = Dice { count: 2, sides: 6 };
/// The highest face that an uncontrolled caster counts as a 1.
const UNCONTROLLED: i32 = 10;

fn plugin(app: &mut App) {
    require(app, stand_in_die_plugin)
        .add_handler(Stage::Intercept, miscast_on_low_die)
        .add_handler(Stage::Apply, read_stand_in)
        .add_rule("roll-for-control", roll_for_control)
        .add_rule("miscast", apply_table_row)
        .add_rule("explode", explode)
        .add_rule("offer-cut-in", offer_interrupt)
        .add_question::<MiscastInterrupt>("cut-in")
        .add_handler(Stage::Apply, interrupt)
        .add_fact::<Miscast>()
        .add_fact::<Exploded>();
    app.explain_roll(|table_roll: &RollOnTable, cast| {
        format!("{} miscasts", cast.name(table_roll.roll.strike.attacker))
    });
    app.explain_roll(|RollForControl(roll): &RollForControl, cast| {
        format!("{} casts, and may miscast", cast.name(roll.strike.attacker))
    });
}

/// Waits for the table's dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct RollOnTable {
    roll: RollToHit,
    natural: i32,
    #[serde(default)]
    die: FirstDie,
}

/// What the d20 that miscast was rolled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum FirstDie {
    #[default]
    Attack,
    /// The target's answer decides whether the spell hits, unless the table does.
    StandIn,
}

/// Waits for a d20 that decides nothing but whether the spell miscasts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct RollForControl(RollToHit);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Explode(Strike, Blast);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct OfferMiscastInterrupt {
    caster: CreatureId,
    action: Action,
    asked: Group,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct MiscastInterrupt(CreatureId, OfferMiscastInterrupt);

impl Question for MiscastInterrupt {
    const TOPIC: &'static str = "interrupt";
    const KIND: QuestionKind = QuestionKind::Interrupt;

    fn prompt(&self, cast: &Cast) -> String {
        format!(
            "{}'s spell falters: {} may use a {} power.",
            cast.name(self.1.caster),
            cast.name(self.0),
            self.1.action
        )
    }
}

fn miscasts_on(board: &Board, attack: &Attack, natural: i32) -> bool {
    let highest = if board.conditions(attack.user).is_uncontrolled() { UNCONTROLLED } else { 1 };
    natural <= highest && attack.data(board).has("spell")
}

fn miscast_on_low_die(mut step: Step<AttackDie>, board: Board) {
    let natural = step.rolled().total;
    if !step.attack().opened && miscasts_on(&board, step.attack(), natural) {
        let roll = step.0.clone();
        step.take_over();
        step.roll(TABLE_DICE, RollOnTable { roll, natural, die: FirstDie::Attack });
    }
}

fn read_stand_in(mut step: Step<StandInDie>, board: Board) {
    let StandInDie { roll, natural } = step.clone();
    if miscasts_on(&board, step.attack(), natural.unwrap_or(1)) {
        match natural {
            Some(natural) => step.roll(TABLE_DICE, RollOnTable { roll, natural, die: FirstDie::StandIn }),
            None => step.roll(D20, RollForControl(roll)),
        }
    }
}

fn roll_for_control(mut step: Step<RollForControl>) {
    let (roll, natural) = (step.0.clone(), Some(step.rolled().total));
    step.then(StandInDie { roll, natural });
}

fn apply_table_row(mut step: Step<RollOnTable>, board: Board, tables: Res<RuleTables>) {
    let RollOnTable { roll, natural, die } = step.clone();
    let Roll { total, faces } = step.rolled().clone();
    let (strike, caster) = (roll.strike, roll.strike.attacker);
    let Some(row) = tables.miscasts.iter().find(|row| row.roll.0.contains(&total)) else {
        return set_spell_fate(&mut step, &board, roll, die, SpellFate::Misses);
    };
    let endangers = row.blasts.iter().flat_map(|blast| caught_in(&board, strike, blast)).collect();
    step.note(Miscast {
        interrupt: row.interrupt,
        roll: total,
        faces,
        natural,
        caster,
        row: row.name.clone(),
        spell: row.spell,
        endangers,
    });
    set_spell_fate(&mut step, &board, roll, die, row.spell);
    row.blasts.iter().for_each(|blast| step.later(Phase::Backlash, Explode(strike, blast.clone())));
    if row.interrupt {
        let action = step.attack().data(&board).action;
        step.later(Phase::Backlash, OfferMiscastInterrupt { caster, action, asked: Group::new() });
    }
}

fn set_spell_fate(
    step: &mut Step<RollOnTable>,
    board: &Board,
    roll: RollToHit,
    die: FirstDie,
    fate: SpellFate,
) {
    step.attack_mut().fate = match (fate, die) {
        (SpellFate::Fizzles, _) => Fate::Void,
        (SpellFate::AllTwenties, _) => Fate::Twenties,
        (SpellFate::Twenty, FirstDie::StandIn) => Fate::FirstTwenty,
        _ => Fate::Rolled,
    };
    if die == FirstDie::Attack && fate != SpellFate::Fizzles {
        count_as(step, board, roll, if fate == SpellFate::Misses { 1 } else { 20 });
    }
}

fn caught_in(board: &Board, strike: Strike, blast: &Blast) -> Group {
    let center = blast.center.of(strike.attacker, strike.target);
    let caught = |&other: &CreatureId| match blast.within {
        Some(within) => {
            other != center && board.distance(center, other) <= within.into() && board.has_line(center, other)
        }
        None => other == center,
    };
    board.living().filter(caught).collect()
}

fn explode(mut step: Step<Explode>, board: Board) {
    let Explode(strike, blast) = step.clone();
    let caster = strike.attacker;
    let damage =
        blast.damage.clone().map(|damage| Damage { dice: damage.dice + board.sheet(caster).cha, ..damage });
    let line = damage.map(Effect::Damage).into_iter().chain(blast.effects.iter().cloned()).collect();
    let center = board.space(blast.center.of(caster, strike.target));
    step.note(Exploded { center, within: blast.within.unwrap_or(0) });
    affect_together(
        step.flow(),
        Origin::of(caster, Cause::Miscast),
        caught_in(&board, strike, &blast),
        &line,
    );
}

fn offer_interrupt(mut step: Step<OfferMiscastInterrupt>, board: Board) {
    let mut offer = step.clone();
    let grant = Grant::Power { which: WhichPower::Taking(offer.action), on: None, verb: Verb::Use };
    // A hidden caster is a legal target too, though nobody would think to list it.
    let on_caster =
        Grant::Power { which: WhichPower::Taking(offer.action), on: Some(offer.caster), verb: Verb::Use };
    let able = |&enemy: &CreatureId| {
        board.are_enemies(enemy, offer.caster)
            && !offer.asked.contains(&enemy)
            && board.has_immediate_action(enemy)
            && [grant, on_caster].into_iter().any(|grant| legal::has_use(&board, enemy, grant))
    };
    if let Some(enemy) = board.by_initiative().find(able) {
        offer.asked.push(enemy);
        step.ask(enemy, Offer::to_act(grant), MiscastInterrupt(enemy, offer));
    }
}

fn interrupt(mut step: Step<MiscastInterrupt>) {
    let MiscastInterrupt(enemy, offer) = step.clone();
    let Some(deed) = step.answer().deed() else { return step.then(offer) };
    step.then(SpendImmediate(enemy));
    step.then(deed);
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Miscast {
    pub roll: i32,
    pub faces: Faces,
    /// What the d20 showed.
    pub natural: i32,
    pub caster: CreatureId,
    pub row: Label,
    pub spell: SpellFate,
    /// Who stands in its blasts.
    pub endangers: Vec<CreatureId>,
    /// Whether an enemy may strike at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupt: bool,
}

impl Fact for Miscast {
    const NAME: &'static str = "miscast";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let (name, dice) = (cast.name(self.caster), dice_sum(&self.faces, self.roll));
        Some(format!(
            "{name} rolls {} and miscasts! On the table, {dice} = {} is {}: {}{}.",
            self.natural,
            self.roll,
            self.row,
            self.spell.meaning(),
            if self.interrupt { ", and an enemy may strike at once" } else { "" }
        ))
    }

    fn tone(&self) -> Tone {
        Tone::Magic
    }

    fn omen(&self, _: &Cast) -> Option<Omen> {
        Some(Omen { text: format!("miscast: {}", self.row), endangers: self.endangers.clone() })
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::PublicWith(self.caster)
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exploded {
    pub center: Space,
    pub within: u8,
}

impl Fact for Exploded {
    const NAME: &'static str = "explosion";

    fn tell(&self, _: &Cast) -> Option<String> {
        (self.within > 0).then(|| format!("Raw magic bursts {} out from {}.", self.within, self.center.at))
    }

    fn tone(&self) -> Tone {
        Tone::Magic
    }
}
