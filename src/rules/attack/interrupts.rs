//! Interrupts to an attack roll that is about to hit.

use crate::rules::prelude::*;

/// The roll that hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ShownRoll {
    Attack {
        natural: i32,
        total: i32,
        defense: i32,
    },
    /// The target rolled a defense, and failed.
    Defense {
        natural: i32,
        total: i32,
        dc: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PendingHit {
    target: CreatureId,
    versus: Defense,
    roll: ShownRoll,
    /// The attack bonus minus the defense, at the time of the roll.
    lead: i32,
}

/// Offers interrupts to a hit, and returns whether any creature has one.
pub fn offer_hit_interrupts(
    flow: &mut Flow,
    board: &Board,
    RollToHit { strike, .. }: &RollToHit,
    versus: Defense,
    roll: ShownRoll,
) -> bool {
    let now = flow.pending::<Attack>().map(Attack::circumstances).unwrap_or_default();
    let responses: Vec<Respond> = [Trigger::Hit, Trigger::AllyHit]
        .into_iter()
        .flat_map(|trigger| {
            TriggerEvent::upon(trigger, strike.attacker, strike.target)
                .with(now)
                .responses(board, Action::Interrupt)
        })
        .collect();
    let Some(attack) = flow.pending::<Attack>().filter(|_| !responses.is_empty()) else { return false };
    let hit =
        PendingHit { target: strike.target, versus, roll, lead: attack.lead(board, strike.target, versus) };
    responses.into_iter().for_each(|response| flow.then(response.against(hit)));
    true
}

impl PendingHit {
    /// Whether the roll would still hit with `setback` more in the defender's favor.
    fn survives(self, board: &Board, attack: &Attack, setback: i32) -> bool {
        let lost = self.lead - attack.lead(board, self.target, self.versus) + setback;
        match self.roll {
            ShownRoll::Attack { natural, total, defense } => natural == 20 || total - lost >= defense,
            ShownRoll::Defense { natural, total, dc } => natural == 1 || total + lost < dc,
        }
    }

    /// Whether the roll still hits after the interrupts so far.
    pub fn stands(self, board: &Board, attack: &Attack) -> bool {
        attack.is_live_against(self.target) && self.survives(board, attack, 0)
    }

    /// What this use of a power would do to the hit. `None` unless it changes the defense or the attack bonus.
    pub fn guard(self, board: &Board, attack: &Attack, declared: &PowerUse) -> Option<Guard> {
        let sides = [
            (self.target, attack.user, Stat::Defense(self.versus)),
            (attack.user, self.target, Stat::Attack),
        ];
        let [defense, offense] = sides.map(|(creature, other, stat)| {
            let mut given = bonuses_given(board, declared, creature);
            given.retain(|given| given.bonus.stat.covers(stat));
            let with = |more| {
                board.bonus_in(board.standpoint(creature, Some(other), attack.circumstances()), stat, more)
            };
            (!given.is_empty()).then(|| with(&given) - with(&[]))
        });
        defense.or(offense)?;
        Some(Guard {
            target: self.target,
            harm: average_damage(&attack.hit_line(board)),
            is_enough: !self.survives(board, attack, defense.unwrap_or(0) - offense.unwrap_or(0)),
        })
    }

    /// For example "12+5 = 17 against AC 15".
    pub fn words(self) -> String {
        match self.roll {
            ShownRoll::Attack { natural, total, defense } => {
                format!("{} against {} {defense}", sum(natural, total), self.versus)
            }
            ShownRoll::Defense { natural, total, dc } => {
                format!("the defense rolled {} against {dc}", sum(natural, total))
            }
        }
    }
}

/// The bonuses and penalties that a power's Effect line always gives this creature.
fn bonuses_given<'a>(board: &'a Board, declared: &PowerUse, creature: CreatureId) -> Vec<SourcedBonus<'a>> {
    let (power, targets) = (&board.sheet(declared.user)[declared.power], legal::targets(board, declared));
    let first = targets.first().copied().unwrap_or(declared.user);
    let reaching = power.effect.iter().flat_map(|effect| match effect {
        Effect::To(pick, line) if board.picked(*pick, declared.user, first).contains(&creature) => line,
        _ if targets.contains(&creature) => std::slice::from_ref(effect),
        _ => &[],
    });
    let bonus = |effect: &'a Effect| match effect {
        Effect::Status(Status::Bonus(bonus), _) => Some(SourcedBonus { bonus, source: Some(&power.id) }),
        _ => None,
    };
    reaching.filter_map(bonus).collect()
}
