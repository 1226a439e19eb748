//! Monsters roll nothing. They show what is coming, and the hero defends or counters.

mod facts;

pub use facts::*;

use super::common::*;

pub const PLAYER_ROLLS: HouseRule = HouseRule::new("player-rolls", plugin)
    .summary("Monsters show their attack, and the hero defends or counters.")
    .source(SourceText::CombatModules)
    .needs(has_heroes_against_monsters, "heroes against monsters")
    .options(&[&COUNTER_COSTS_IMMEDIATE, &DC_BASE, &DC_BONUS])
    .fires_on::<Telegraphed>();

const COUNTER_COSTS_IMMEDIATE: RuleOption<bool> =
    RuleOption::new("counter_costs_immediate", false, "A counter spends the hero's immediate action.");
const DC_BASE: RuleOption<i16> =
    RuleOption::new("defense_dc_base", 10, "The base of a defense's DC.").choices(&[10, 12]);
const DC_BONUS: RuleOption<DcBonus> =
    RuleOption::new("defense_dc", DcBonus::StatBlock, "Where the bonus in that DC comes from.")
        .choices(DcBonus::ALL);

vocabulary! {
    DcBonus, "formula" { StatBlock, Level, HitDice }
}

fn plugin(app: &mut App) {
    require(app, stand_in_die_plugin);
    require(app, opening_plugin)
        .add_handler(Stage::Intercept, telegraph)
        .add_question::<Telegraph>("telegraph")
        .add_handler(Stage::Apply, answer)
        .add_handler(Stage::Follow, apply_ruling)
        .add_rule("defend", roll_defense)
        .add_rule("defended", defend)
        .add_rule("counter", counter)
        .add_rule("defend-again", defend_again)
        .add_handler(Stage::Follow, note_hard_counter)
        .add_handler(Stage::Adjust, waste_missed_counter)
        .add_rule("countered", resolve_counter)
        .add_handler(Stage::Adjust, average_monster_damage)
        .add_fact::<Telegraphed>()
        .add_fact::<DefenseRolled>()
        .add_fact::<HitHard>()
        .add_fact::<CounterSettled>();
    app.explain_roll(|Defend(roll, way): &Defend, cast| {
        format!("{} tries to {}", cast.name(roll.strike.target), verb(way.defense))
    });
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Telegraph {
    shown: Telegraphed,
    roll: RollToHit,
    ways: Vec<DefenseOption>,
    /// What the game master has said of it.
    narration: Option<Label>,
}

impl Question for Telegraph {
    const TOPIC: &'static str = "telegraph";
    const KIND: QuestionKind = QuestionKind::Defense;
    const SETTING: Option<QuestionSetting> = QuestionSetting::required("Defend or counter");

    fn prompt(&self, cast: &Cast) -> String {
        let seen =
            self.narration.as_ref().map_or_else(|| self.shown.words(cast), |words| format!("“{words}”"));
        format!("{seen} How does {} answer?", cast.name(self.shown.hero))
    }
}

/// One way to defend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct DefenseOption {
    defense: Defense,
    bonus: i32,
    dc: i32,
}

impl DefenseOption {
    fn outcome(self, natural: i32) -> Evasion {
        match (natural, natural + self.bonus - self.dc) {
            (1, _) => Evasion::Suffered,
            (20, _) | (_, HARD_MARGIN..) => Evasion::Opening,
            (_, 0..) => Evasion::Evaded,
            _ => Evasion::Suffered,
        }
    }
}

/// Waits for the hero's d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Defend(RollToHit, DefenseOption);

/// A defense and its die, once it is known that the attack is not a miscast.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Defended(Defend, i32);

/// A counter that has been declared, once it is known that the attack has not fizzled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Counter(RollToHit, LegalAction);

/// A failed defense and its die, after the interrupts that it allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct DefendAgain(Defend, i32);

/// Waits under the hero's counter on the stack, and records whether it hit hard.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Countered {
    roll: RollToHit,
    hard: bool,
}

/// What a hero does to defend with this.
pub fn verb(defense: Defense) -> &'static str {
    match defense {
        Defense::Ac => "block",
        Defense::Fortitude => "brace",
        Defense::Reflex => "dodge",
        Defense::Will => "resist",
    }
}

/// The defense that is attacked comes first.
fn ways(board: &Board, roll: &RollToHit, options: &Options) -> Vec<DefenseOption> {
    let (monster, tally) = (board.sheet(roll.strike.attacker), &roll.tally);
    let bonus = match options.get(&DC_BONUS) {
        DcBonus::StatBlock => tally.bonus,
        DcBonus::Level => 5 + monster.level,
        DcBonus::HitDice => 1 + monster.hit_dice,
    };
    let dc = i32::from(options.get(&DC_BASE)) + bonus + tally.total() - tally.bonus;
    let listed = &monster[roll.strike.power].defend;
    let fitting =
        std::iter::once(tally.versus).chain(listed.keys().copied().filter(|&other| other != tally.versus));
    let change = |defense| listed.get(&defense).copied().unwrap_or(0);
    fitting
        .map(|defense| DefenseOption {
            defense,
            bonus: board.defense_against(roll.strike, defense) - 10,
            dc: dc + change(defense),
        })
        .collect()
}

fn telegraph(mut step: Step<RollToHit>, board: Board, options: Res<Options>) {
    let Strike { attacker: monster, target: hero, power, stray } = step.strike;
    let opposed = is_monster_on_hero(&board, monster, hero) && board.are_enemies(monster, hero);
    if stray
        || !opposed
        || !board.can_act(hero)
        || is_unaware(&board, hero, monster)
        || !board.sees(hero, monster)
    {
        return;
    }
    step.take_over();
    let roll = step.clone();
    let attack = step.attack_mut();
    attack.all_missed = false;

    let ways = ways(&board, &roll, &options);
    let harm = average_damage(&attack.hit_line(&board));
    let mut offer = Offer::one_of(ways.iter().map(|way| {
        let stake =
            Stake::Avoids { how: verb(way.defense).into(), needs: (way.dc - way.bonus).clamp(2, 20), harm };
        Choice::with(&format!("defend {}", way.defense).to_lowercase(), stake)
    }));
    let counter = Grant::Power { which: WhichPower::NamedAttack, on: Some(monster), verb: Verb::Counter };
    let able = if options.get(&COUNTER_COSTS_IMMEDIATE) {
        board.has_immediate_action(hero)
    } else {
        board.can_react(hero)
    };
    offer.grant = (able && legal::has_use(&board, hero, counter)).then_some(counter);

    let power = &board.sheet(monster)[power];
    let shown = Telegraphed { monster, hero, power: power.name.clone(), tell: power.tell.clone() };
    step.note(shown.clone());
    step.ask(hero, offer, Telegraph { shown, roll, ways, narration: None });
}

fn answer(mut step: Step<Telegraph>, board: Board) {
    let Telegraph { roll, ways, .. } = step.clone();
    let Some(counter) = step.answer().deed() else {
        let way = ways[step.answer().choice()];
        return begin_defense(&mut step, &board, roll, way);
    };
    stand_in(&mut step, &roll, None);
    step.then(Counter(roll, counter));
}

/// The first answer to a power takes the place of its first attack roll.
fn stand_in<S: Data>(step: &mut Step<S>, roll: &RollToHit, natural: Option<i32>) {
    if !std::mem::replace(&mut step.attack_mut().opened, true) {
        step.then(StandInDie { roll: roll.clone(), natural });
    }
}

/// No defense is rolled against a natural 20.
fn begin_defense<S: Data>(step: &mut Step<S>, board: &Board, roll: RollToHit, way: DefenseOption) {
    if step.attack().is_fated_to_hit(roll.strike.target) {
        count_as(step, board, roll, 20);
    } else {
        step.roll(D20, Defend(roll, way));
    }
}

fn counter(mut step: Step<Counter>, options: Res<Options>) {
    let Counter(roll, counter) = step.clone();
    if !step.attack().is_live_against(roll.strike.target) {
        return;
    }
    if options.get(&COUNTER_COSTS_IMMEDIATE) {
        step.then(SpendImmediate(counter.actor));
    }
    step.then(counter);
    step.then(Countered { roll, hard: false });
}

/// The game master tells the attack in their own words, or allows a defense in the player's.
fn apply_ruling(mut step: Step<Ruling>, board: Board) {
    let ruling = step.clone();
    let Some((mut telegraph, ask)) = step.flow().withdraw::<Telegraph>() else { return };
    match ruling {
        Ruling::Defense { way: Some((defense, change)), .. } => {
            let bonus = board.defense_against(telegraph.roll.strike, defense) - 10;
            let way = DefenseOption { defense, bonus, dc: telegraph.ways[0].dc + change };
            return begin_defense(&mut step, &board, telegraph.roll, way);
        }
        Ruling::Narration { words } => telegraph.narration = Some(words),
        _ => {}
    }
    step.ask(ask.creature, ask.offer, telegraph);
}

fn roll_defense(mut step: Step<Defend>) {
    let (defense, natural) = (step.clone(), step.rolled().total);
    // The hero's best roll is the monster's worst.
    stand_in(&mut step, &defense.0, Some(21 - natural));
    step.then(Defended(defense, natural));
}

fn defend(mut step: Step<Defended>, board: Board) {
    let Defended(Defend(roll, way), natural) = step.clone();
    let shown = ShownRoll::Defense { natural, total: natural + way.bonus, dc: way.dc };
    if !step.attack().is_live_against(roll.strike.target) {
        return;
    }
    if step.attack().is_fated_to_hit(roll.strike.target) {
        count_as(&mut step, &board, roll, 20);
    } else if way.outcome(natural) == Evasion::Suffered
        && offer_hit_interrupts(step.flow(), &board, &roll, way.defense, shown)
    {
        step.then(DefendAgain(Defend(roll, way), natural));
    } else {
        settle_defense(&mut step, &board, roll, way, natural);
    }
}

fn defend_again(mut step: Step<DefendAgain>, board: Board) {
    let DefendAgain(Defend(before, way), natural) = step.clone();
    if step.attack().is_live_against(before.strike.target) {
        let roll = before.clone().recounted(&board, step.attack());
        let bonus = board.defense_against(roll.strike, way.defense) - 10;
        let dc = way.dc + roll.tally.total() - before.tally.total();
        settle_defense(&mut step, &board, roll, DefenseOption { bonus, dc, ..way }, natural);
    }
}

fn settle_defense<S: Data>(
    step: &mut Step<S>,
    board: &Board,
    roll: RollToHit,
    way: DefenseOption,
    natural: i32,
) {
    let Strike { attacker: monster, target: hero, .. } = roll.strike;
    let DefenseOption { defense, bonus, dc } = way;
    let (total, outcome) = (natural + bonus, way.outcome(natural));
    let modifiers = roll.tally.modifiers.to_vec();
    step.note(DefenseRolled {
        defender: hero,
        attacker: monster,
        way: defense,
        natural,
        total,
        dc,
        outcome,
        modifiers,
    });
    if outcome == Evasion::Suffered {
        return step.then(Hit::automatic(roll.strike, roll.tally.advantage));
    }
    // Just meeting the DC stands for the attack roll that just misses.
    step.then(Missed::by(board, &roll, (total - dc + 1).max(1), natural == 20));
    if outcome == Evasion::Opening {
        OfferOpening { hero, monster, needs_threat: false }.queue(step, board);
    }
}

fn is_counter<S: Data>(step: &Step<S>, strike: Strike) -> bool {
    step.attack().verb == Verb::Counter && step.attack().secondary.is_none() && !strike.stray
}

fn note_hard_counter(mut hit: Step<Hit>) {
    let hard = is_counter(&hit, hit.strike) && is_hard(&hit);
    if let Some(countered) = hit.pending_mut::<Countered>().filter(|_| hard) {
        countered.hard = true;
    }
    if hard {
        let hero = hit.strike.attacker;
        hit.note(HitHard { hero });
    }
}

fn waste_missed_counter(mut miss: Step<Missed>) {
    let strike = miss.strike;
    if is_counter(&miss, strike) {
        miss.attack_mut().spare(strike.target);
    }
}

fn resolve_counter(mut step: Step<Countered>) {
    let Countered { roll: RollToHit { strike, tally }, hard } = step.clone();
    step.note(CounterSettled { hero: strike.target, monster: strike.attacker, stopped: hard });
    if hard {
        step.attack_mut().spare(strike.target);
    } else {
        let crit = step.attack().is_fated_to_hit(strike.target);
        step.then(Hit { crit, ..Hit::automatic(strike, tally.advantage) });
    }
}

fn average_monster_damage(mut step: Step<Affect>, board: Board) {
    let origin = &mut step.origin;
    if !board.is_hero(origin.user) && origin.cause != Cause::Miscast && origin.rolling != Rolling::Bypassed {
        origin.rolling = Rolling::Average;
    }
}
