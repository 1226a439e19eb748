//! Skill checks, and effects that depend on one or on a plain d20.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("check", apply_on_success).add_fact::<CheckRolled>();
    app.explain_roll(|check: &Check, cast| {
        let name = cast.name(check.reward.origin.user);
        match check.skill {
            Some(skill) => format!("{name} rolls for {skill}"),
            None => format!("{name} rolls for {} or more", check.dc),
        }
    });
}

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Check {
    pub skill: Option<Skill>,
    pub dc: i32,
    pub reward: Affect,
}

fn apply_on_success(mut step: Step<Check>, board: Board) {
    let Check { skill, dc, reward } = step.clone();
    if passes_check(&mut step, &board, reward.origin.user, skill, dc) {
        queue_effects(step.flow(), reward.origin, reward.target, &reward.line);
    }
}

/// Resolves the step's d20 as a check, notes it, and returns whether it passed.
pub(super) fn passes_check<S: Data>(
    step: &mut Step<S>,
    board: &Board,
    creature: CreatureId,
    skill: Option<Skill>,
    dc: i32,
) -> bool {
    let natural = step.rolled().total;
    let total = natural + skill.map_or(0, |skill| board.sheet(creature).skill(skill));
    step.note(CheckRolled { creature, skill, natural, total, dc });
    total >= dc
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CheckRolled {
    pub creature: CreatureId,
    /// `None` for a plain d20.
    pub skill: Option<Skill>,
    pub natural: i32,
    pub total: i32,
    pub dc: i32,
}

impl Fact for CheckRolled {
    const NAME: &'static str = "check";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let Self { creature, skill, natural, total, dc } = *self;
        let (name, roll) = (cast.name(creature), sum(natural, total));
        let result = if total >= dc { "passes" } else { "fails" };
        let kind = skill.map_or("roll".into(), |skill| format!("{} check", capitalized(&skill.to_string())));
        Some(format!("{name} {result} the {kind}: {roll} against {dc}."))
    }
}
