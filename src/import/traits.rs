//! From a trait's prose to the game's traits, auras and flags, a sentence at a time.

use super::block::Entry;
use super::prose::{self, Creature, LineContext, Mode, Place, Reading, TYPE, is_conditional, traits};
use super::{id_of, integer, no_effect, pattern};
use crate::model::{
    Aura, Criterion, DamageTypes, Effect, Id, Label, Party, Standing, Status, Striker, Test, Trait, Trigger,
    tidy,
};

pub enum Rule {
    Trait(Trait),
    Aura(Aura),
    Regeneration(i32),
    Striker(Striker),
    ThreateningReach,
    Insubstantial,
}

#[derive(Default)]
pub struct TraitReading {
    pub rules: Vec<Rule>,
    /// Some of its text is not played.
    pub has_rest: bool,
    pub assumed: Vec<String>,
    pub no_effect: Vec<String>,
}

/// Sentences are played up to the first that is not understood, unless what is left restricts them.
pub fn read(entry: &Entry, creature: &Creature) -> TraitReading {
    let keywords = pattern!(r"\A(?:(?:", TYPE, r"|healing|weapon|illusion|charm|fear|teleportation),? ?)+\n");
    let text = Label::from(&*keywords.replace(&entry.body, ""));
    let text = pattern!(r"^only (while bloodied)[.;] ([^.;]+\.?)$").replace(&text, "$1, $2");
    let unbloodied =
        pattern!(r"^\(not active while bloodied\);? ?").find(&text).filter(|_| entry.aura.is_some());
    let (name, mut left) = (tidy(&entry.name), &text[unbloodied.map_or(0, |it| it.end())..]);
    let creature = &mut creature.clone();
    creature.aura_size = entry.aura.and_then(|size| size.try_into().ok());
    let mut reading = TraitReading::default();
    if no_effect::is_disguise(left) {
        return TraitReading { no_effect: vec![format!("{}: {text}", no_effect::DISGUISE)], ..reading };
    }
    while let Some((sentence, after)) = prose::first_sentence(left) {
        if reading.add(sentence, entry, creature).is_none() {
            reading.has_rest = true;
            break;
        }
        left = after;
    }
    if prose::is_restriction(left) {
        return TraitReading { has_rest: true, ..TraitReading::default() };
    }
    let has_own = |is_it: fn(&Rule) -> bool| reading.rules.iter().any(is_it);
    let by_name = match name.strip_prefix("regeneration ").and_then(integer) {
        _ if is_conditional(left) => None,
        Some(amount) => {
            (!has_own(|rule| matches!(rule, Rule::Regeneration(_)))).then_some(Rule::Regeneration(amount))
        }
        None if name == "insubstantial" && reading.rules.is_empty() => Some(Rule::Insubstantial),
        None => (name == "threatening reach" && text.is_empty()).then_some(Rule::ThreateningReach),
    };
    reading.rules.extend(by_name);
    reading.has_rest |= reading.rules.is_empty() && reading.no_effect.is_empty();
    for rule in reading.rules.iter_mut().filter(|_| unbloodied.is_some()) {
        if let (Rule::Aura(aura), Some(test)) =
            (rule, Criterion::from(Standing::Bloodied).of(Party::User).negated())
        {
            aura.test = aura.test.and(&test);
        }
    }
    reading
}

impl TraitReading {
    fn add(&mut self, sentence: &str, entry: &Entry, creature: &Creature) -> Option<()> {
        let reach =
            creature.powers.iter().find(|power| power.is_melee_basic()).map_or(1, |it| it.range.longest());
        let id = id_of(&entry.name, "trait");
        let once = pattern!("^once per round,? |,? once per round$");
        let rule = if let Some(amount) = traits::regeneration(sentence, creature) {
            Rule::Regeneration(amount)
        } else if traits::is_threatening_reach(sentence, creature, reach) {
            Rule::ThreateningReach
        } else {
            let context =
                LineContext { mode: Mode::Standing, own_id: Some(id.clone()), ..LineContext::default() };
            let mut reading = prose::read(&once.replace(sentence, ""), creature, &context);
            reading.rest.is_empty().then_some(())?;
            let (assumed, no_effect) =
                (std::mem::take(&mut reading.assumed), std::mem::take(&mut reading.no_effect));
            let rule = match () {
                _ if once.is_match(sentence) => Some(Rule::Striker(striker(entry, &reading)?)),
                _ if reading.has.is_empty() && reading.effects.is_empty() => None,
                _ => Some(rule_of(reading, id, creature)?),
            };
            self.assumed.extend(assumed);
            self.no_effect.extend(no_effect.into_iter().map(|(kind, text)| format!("{kind}: {text}")));
            self.rules.extend(rule);
            return Some(());
        };
        self.rules.push(rule);
        Some(())
    }
}

fn rule_of(reading: Reading, id: Id, creature: &Creature) -> Option<Rule> {
    let Reading { effects, has, targets, event, .. } = reading;
    Some(match (targets, event) {
        (Some(group), None) => {
            let Place::InAura(when) = group.place else { return None };
            let (size, effects) = (creature.aura_size?, effects.into());
            Rule::Aura(Aura { id, size, whom: group.whom, test: group.test, grants: has, when, effects })
        }
        (None, Some(event)) => {
            let has_other =
                event.triggers.iter().all(|it| it.gives_the_target() && *it != Trigger::WouldMiss);
            (has_other || effects.iter().all(|effect| matches!(effect, Effect::To(..)))).then_some(())?;
            let (when, test, once) = (event.triggers, event.test, event.is_first_only);
            Rule::Trait(Trait { id, has, when, test, once, effects: effects.into() })
        }
        (None, None) => Rule::Trait(Trait { has, ..Trait::named(id) }),
        (Some(_), Some(_)) => return None,
    })
}

/// A striker's dice have no type.
fn striker(entry: &Entry, reading: &Reading) -> Option<Striker> {
    let [status] = &reading.has[..] else { return None };
    let Status::Extra(damage) = status.bare() else { return None };
    let test: Option<Test> = if let Status::While(test, _) = status { Some(test.clone()) } else { None };
    (damage.types == DamageTypes::default() && reading.targets.is_none()).then(|| Striker {
        name: entry.name.as_str().into(),
        damage: damage.dice.clone(),
        test,
    })
}
