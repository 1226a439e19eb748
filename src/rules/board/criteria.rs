//! Whether a test passes.

use crate::rules::prelude::*;

/// What is happening, as far as a test can ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Circumstances {
    /// The power in question, with its user.
    pub power: Option<(CreatureId, PowerId)>,
    pub advantage: bool,
    pub crit: bool,
    pub charging: bool,
    pub is_opportunity: bool,
    pub has_one_target: bool,
    /// How many of the power's attack rolls have hit.
    pub hits: u8,
    pub is_damage: bool,
    pub types: DamageTypes,
    pub gait: Option<Gait>,
    /// How far from its start a move has ended.
    pub moved: u32,
    /// Whoever gave the status that is being tested.
    pub source: Option<CreatureId>,
}

impl Circumstances {
    pub fn using(user: CreatureId, power: PowerId) -> Self {
        Self { power: Some((user, power)), ..Self::default() }
    }

    pub fn moving(gait: Gait) -> Self {
        Self { gait: Some(gait), charging: gait == Gait::Charge, ..Self::default() }
    }
}

impl Board<'_, '_> {
    /// With no target, whatever is asked about one is false, even with `not`.
    pub(crate) fn passes(
        &self,
        test: &Test,
        user: CreatureId,
        target: Option<CreatureId>,
        now: Circumstances,
    ) -> bool {
        let holds = |part: &TestPart| {
            let is_met = match part.criterion.is_about_a_creature() {
                true => {
                    let [it, other] = part.party.of([Some(user), target], [target, Some(user)]);
                    it.and_then(|it| self.meets(&part.criterion, user, it, other, now))
                }
                false => Some(self.is_happening(&part.criterion, now)),
            };
            is_met == Some(!part.is_negated)
        };
        test.lists().iter().all(|list| list.iter().any(holds))
    }

    /// `None` if that depends on the other creature, and there is none.
    fn meets(
        &self,
        criterion: &Criterion,
        user: CreatureId,
        it: CreatureId,
        other: Option<CreatureId>,
        now: Circumstances,
    ) -> Option<bool> {
        Some(match *criterion {
            Criterion::Standing(Standing::Bloodied) => self.is_bloodied(it),
            Criterion::Standing(Standing::Unhurt) => self.hp(it) == self.sheet(it).max_hp,
            Criterion::Standing(Standing::Unready) => self.actions(it).turn_began == 0,
            Criterion::Standing(Standing::Active) => self.clock().active == Some(it),
            Criterion::Standing(Standing::Source) => now.source == Some(it),
            Criterion::Standing(Standing::Enemy) => self.are_enemies(it, other?),
            Criterion::Standing(Standing::Unseen) => !self.sees(other?, it),
            Criterion::Standing(Standing::Nearest) => {
                let other = other?;
                let seen =
                    self.enemies(other).filter(|&enemy| self.is_conscious(enemy) && self.sees(other, enemy));
                seen.map(|enemy| self.distance(other, enemy))
                    .all(|distance| distance >= self.distance(other, it))
            }
            Criterion::Standing(Standing::Flanked) => {
                let (from, space) = (self.space(other?), self.space(it));
                from.distance(space) == 1
                    && self.flanking_partners(other?, it).iter().any(|&ally| flanks(from, ally, space))
            }
            Criterion::Is(condition) => self.has(it, condition),
            Criterion::IsBecauseOfOther(condition) => {
                let other = other?;
                self.sources(it, condition).any(|source| source == other)
            }
            Criterion::Ongoing(wanted) => self.statuses(it).any(|held| match held.2.status {
                Status::Ongoing(_, types) => wanted.iter().all(|kind| types.has(kind)),
                _ => false,
            }),
            Criterion::AtMost(size) => self.sheet(it).size <= size,
            Criterion::Tagged(ref tag) => self.sheet(it).is_tagged(tag),
            Criterion::InForm(ref form) => self.form(it).is_some_and(|own| form.is(own)),
            Criterion::LevelAtMost(level) => self.sheet(it).level <= level.into(),
            Criterion::Inflicting(condition) => {
                self.living().any(|victim| self.sources(victim, condition).any(|by| by == it))
            }
            Criterion::Grabbing(least) => {
                let is_held =
                    |&victim: &CreatureId| self.sources(victim, Condition::Grabbed).any(|by| by == it);
                self.living().filter(is_held).count() >= least.into()
            }
            Criterion::Within(most) => self.distance(it, other?) <= most,
            Criterion::Crowd { count, ref tag, whom, within } => {
                let counts = |near: &CreatureState| {
                    ![it, user].contains(&near.id)
                        && near.space.distance(self.space(it)) <= within
                        && self.is_among(whom, user, near.id)
                        && tag.as_ref().is_none_or(|tag| self.sheet(near.id).is_tagged(tag))
                };
                self.those(counts).count() >= count.into()
            }
            _ => self.is_happening(criterion, now),
        })
    }

    pub(crate) fn form(&self, creature: CreatureId) -> Option<&str> {
        let taken = self.statuses(creature).find_map(|held| match &held.2.status {
            Status::InForm(form) => Some(&**form),
            _ => None,
        });
        taken.or(self.sheet(creature).first_form())
    }

    fn is_happening(&self, criterion: &Criterion, now: Circumstances) -> bool {
        let power = now.power.and_then(|(user, power)| self.sheet(user).power(power));
        let attack = power.filter(|power| power.is_attack());
        let range = attack.map_or(Range::Personal, |attack| attack.range);
        match *criterion {
            Criterion::Manner(manner) => match manner {
                Manner::Advantage => now.advantage,
                Manner::Attack => attack.is_some(),
                Manner::Melee => range.is_melee(),
                Manner::Ranged => range.is_ranged(),
                Manner::Close => {
                    matches!(range, Range::Close(_) | Range::CloseBurst(_) | Range::CloseBlast(_))
                }
                Manner::Area => matches!(range, Range::AreaBurst { .. }),
                Manner::Basic => attack.is_some_and(|attack| attack.basic),
                Manner::AtWill => power.is_some_and(|power| power.usage == Usage::AtWill && !power.granted),
                Manner::Charge => now.charging,
                Manner::Opportunity => now.is_opportunity,
                Manner::Crit => now.crit,
                Manner::Single => now.has_one_target,
                Manner::Damage => now.is_damage,
                Manner::Shift => now.gait == Some(Gait::Shift),
            },
            Criterion::With(ref word) => power.is_some_and(|power| power.id.is(word) || power.has(word)),
            Criterion::Damage(kind) => now.types.has(kind),
            Criterion::Hits(least) => now.hits >= least,
            Criterion::Moved(least) => now.moved >= least,
            _ => false,
        }
    }

    /// Tells the odds what a test in the middle of an attack looks at.
    pub(crate) fn note_what_is_tested(
        &self,
        flow: &mut Flow,
        test: &Test,
        user: CreatureId,
        target: CreatureId,
    ) {
        for TestPart { party, criterion, .. } in test.parts() {
            let it = party.of(user, target);
            match criterion {
                Criterion::Standing(Standing::Bloodied) => flow.depends_on(it, Detail::Bloodied),
                Criterion::Standing(Standing::Unhurt) => flow.depends_on(it, Detail::HitPoints),
                Criterion::Is(_) | Criterion::IsBecauseOfOther(_) | Criterion::Ongoing(_) => {
                    flow.depends_on(it, Detail::Standing)
                }
                Criterion::Standing(Standing::Nearest) => {
                    let other = party.of(target, user);
                    self.enemies(other).for_each(|enemy| flow.depends_on(enemy, Detail::Standing))
                }
                Criterion::Standing(Standing::Flanked | Standing::Unseen)
                | Criterion::Grabbing(_)
                | Criterion::Inflicting(_)
                | Criterion::Crowd { .. } => {
                    self.living().for_each(|creature| flow.depends_on(creature, Detail::Standing))
                }
                _ => {}
            }
        }
    }
}
