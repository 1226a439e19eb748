//! A `[[creature.power]]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::limits::{LineOwner, check_line, check_standing};
use super::numbers::{Signed, Within, or};
use crate::dice::DiceExpr;
use crate::model::{
    Action, Damage, Defense, Effect, Effects, Id, Label, LeadIn, Power, Range, Status, Test, ToHit, Trigger,
    Usage, Whom, Wound,
};

/// The AI scores every position of an area, and every square in each.
const WIDEST_AREA: u32 = 20;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PowerEntry {
    /// The id used in orders.
    id: Id,
    /// The name shown.
    name: Option<Label>,
    /// The level from which the creature has it.
    level: Option<Within<0, 100>>,
    /// Its range or area, such as "melee 1" or "close burst 2".
    range: Range,
    /// The action that it takes.
    #[serde(default)]
    action: Action,
    /// How often it can be used.
    #[serde(default)]
    usage: Usage,
    /// How many times a limited power can be used.
    uses: Option<Within<1, 20>>,
    /// A basic attack. A melee one serves for opportunity attacks and charges.
    #[serde(default)]
    basic: bool,
    /// Any ids. The rules look for `spell`, `weapon`, `slashing`, `piercing` and `bludgeoning`.
    #[serde(default)]
    keywords: Vec<Id>,
    /// The triggers of an interrupt, a reaction, a free action or a power that takes no action.
    #[serde(default)]
    triggers: Vec<Trigger>,
    /// The number of targets of a melee or ranged power.
    targets: Option<Within<1, 20>>,
    /// Who it affects.
    #[serde(default)]
    whom: Whom,
    /// The target may be at most one size larger.
    #[serde(default)]
    size_limited: bool,
    /// What must be true of its user. For a triggered power, the target of the test is whoever set it off.
    requires: Option<Test>,
    /// What must be true of each target.
    only: Option<Test>,
    /// Statuses that its user has for this power alone, such as "+2 attack if prone".
    #[serde(default)]
    has: Vec<Status>,
    /// It can be used only when an effect such as `use ID` says so.
    #[serde(default)]
    granted: bool,
    /// How its user moves first: "shift 1 before", "walk 6 during", "charge" or "may charge".
    #[serde(rename = "move")]
    lead_in: Option<LeadIn>,
    /// The attack bonus and defense, such as "+7 vs AC".
    attack: Option<ToHit>,
    /// Damage on a hit.
    damage: Option<Damage>,
    /// A condition on a hit.
    condition: Option<Effect>,
    /// A miss deals half damage.
    #[serde(default)]
    half_on_miss: bool,
    /// What a hit does.
    #[serde(default)]
    hit: Vec<Effect>,
    /// What a miss does.
    #[serde(default)]
    miss: Vec<Effect>,
    /// What happens, hit or miss.
    #[serde(default)]
    effect: Vec<Effect>,
    /// Dice that only a crit adds.
    crit: Option<DiceExpr>,
    /// What a hero sees coming, under `player-rolls`.
    tell: Option<Label>,
    /// Other defenses against it under `player-rolls`, each with its change to the difficulty.
    #[serde(default)]
    defend: BTreeMap<Defense, Signed>,
    /// What it inflicts from hiding, under `unseen`.
    wound: Option<Wound>,
    /// Rules that the game does not apply. They are shown on its card.
    #[serde(default)]
    notes: Vec<Label>,
}

/// A validated power.
#[derive(Clone, Deserialize)]
#[serde(try_from = "PowerEntry")]
pub struct LeveledPower {
    pub power: Power,
    /// The level from which its owner has it.
    pub level: i32,
}

/// The shorthand keys `damage` and `condition`, followed by a full line.
pub fn effect_line(damage: Option<Damage>, condition: Option<Effect>, rest: Vec<Effect>) -> Effects {
    damage.map(Effect::Damage).into_iter().chain(condition).chain(rest).collect()
}

impl TryFrom<PowerEntry> for LeveledPower {
    type Error = String;

    fn try_from(entry: PowerEntry) -> Result<Self, String> {
        let miss = entry.half_on_miss.then_some(Effect::HalfDamage).into_iter().chain(entry.miss).collect();
        let power = Power {
            name: entry.name.unwrap_or_else(|| entry.id.title()),
            id: entry.id,
            action: entry.action,
            range: entry.range,
            usage: entry.usage,
            uses: or(entry.uses, 1) as u8,
            basic: entry.basic,
            common: false,
            keywords: entry.keywords,
            triggers: entry.triggers,
            targets: or(entry.targets, 1) as u8,
            whom: entry.whom,
            size_limited: entry.size_limited,
            requires: entry.requires.unwrap_or_default(),
            only: entry.only.unwrap_or_default(),
            has: entry.has,
            granted: entry.granted,
            lead_in: entry.lead_in,
            attack: entry.attack,
            hit: effect_line(entry.damage, entry.condition, entry.hit),
            miss,
            effect: entry.effect.into(),
            crit: entry.crit,
            tell: entry.tell,
            defend: entry.defend.into_iter().map(|(defense, change)| (defense, change.0)).collect(),
            wound: entry.wound,
            notes: entry.notes,
        };
        check_power(&power).map_err(|why| format!("the power `{}` {why}", power.id))?;
        Ok(Self { power, level: or(entry.level, 0) })
    }
}

/// What is wrong with a power, worded to follow "the power `id`".
pub fn check_power(power: &Power) -> Result<(), String> {
    let immediate = power.action > Action::Standard;
    let too_late = power.action == Action::Interrupt
        && power.triggers.iter().any(|trigger| !trigger.can_be_interrupted());
    let errors = [
        (
            !power.is_attack() && power.hit.len() + power.miss.len() > 0,
            "has no attack to hit or miss with; add `attack = \"+5 vs AC\"`, or use `effect`",
        ),
        (!power.is_attack() && power.effect.is_empty(), "does nothing; add an `attack` or an `effect`"),
        (
            power.is_attack() && power.range == Range::Personal,
            "is personal and so cannot attack; give it another `range`",
        ),
        (
            immediate && power.triggers.is_empty() && power.notes.is_empty(),
            "has no trigger, which its `action` needs; add one, like `triggers = [\"hit\"]`",
        ),
        (
            !immediate && power.action != Action::Free && !power.triggers.is_empty(),
            "has triggers; make its `action` \"interrupt\", \"reaction\", \"free\" or \"none\"",
        ),
        (
            power.lead_in.is_some() && (!power.is_attack() || power.is_triggered()),
            "has `move`, which is for an attack with no trigger; use an effect table with `first` or `during`",
        ),
        (
            matches!(power.lead_in, Some(LeadIn::Charge | LeadIn::MayCharge))
                && !power.range.can_end_a_charge(),
            "cannot end a charge; make its `range` melee or a close burst",
        ),
        (
            power.basic && power.lead_in == Some(LeadIn::Charge),
            "is a basic attack, which needs no `move` to charge with",
        ),
        (too_late, "has a trigger that comes too late to interrupt; make its `action` \"reaction\""),
        (
            power.whom == Whom::AllyThenEnemy && power.targets != 2,
            "names an ally and an enemy; add `targets = 2`",
        ),
        (
            power.action == Action::Free && power.usage == Usage::AtWill && power.triggers.is_empty(),
            "is free and at-will, so a turn might never end; make its `action` \"minor\", or limit its `usage`",
        ),
    ];
    if let Some((_, message)) = errors.into_iter().find(|error| error.0) {
        return Err(message.into());
    }
    if let Range::CloseBurst(size) | Range::CloseBlast(size) | Range::AreaBurst { radius: size, .. } =
        power.range
        && size > WIDEST_AREA
    {
        return Err(format!("has too large an area; keep a burst or a blast within {WIDEST_AREA}"));
    }
    check_standing(&power.has)?;
    check_line(&power.hit, LineOwner::Power)?;
    check_line(&power.miss, LineOwner::Miss(&power.hit))?;
    check_line(&power.effect, LineOwner::Power)?;
    power.wound.iter().try_for_each(|wound| check_line(&wound.effects, LineOwner::Other))
}
