//! The traits that the game has rules for.

use super::{block::Entry, id_of, pattern, phrases::DICE, prose::Voice, whole};
use crate::model::*;

pub enum Trait {
    Aura(Aura),
    Regeneration(i32),
    Striker(Striker),
    ThreateningReach,
    Insubstantial,
}

/// The trait, and whether it is all that the text says.
pub fn read(entry: &Entry, voice: Voice) -> Option<(Trait, bool)> {
    let text = Label::from(entry.body.as_str());
    if let Some(size) = entry.aura {
        return aura(entry, &text, u8::try_from(size).ok()?, voice);
    }
    let is_short = !text.trim_end_matches('.').contains(". ");
    let regeneration = pattern!(
        r"regains (\d+) hit points whenever it starts its turn|whenever [a-z' -]+ starts its turn[a-z0-9 ]*, it regains (\d+) hit points"
    );
    let extra = pattern!("(?:extra|additional) (", DICE, ") damage|(", DICE, ") (?:extra|additional) damage");
    let amount = |found: regex::Captures| Some(found.get(1).or(found.get(2))?.as_str().to_owned());
    if let Some(amount) = regeneration.captures(&text).and_then(amount) {
        Some((Trait::Regeneration(whole(&amount)?), is_short))
    } else if let Some(dice) =
        extra.captures(&text).and_then(amount).filter(|_| tidy(&text).contains("combat advantage"))
    {
        let striker = Striker {
            name: entry.name.as_str().into(),
            damage: dice.parse().ok()?,
            test: Some(Test::Advantage),
        };
        Some((Trait::Striker(striker), is_short && tidy(&text).contains("once per")))
    } else {
        match tidy(&entry.name).as_str() {
            "threatening reach" => Some((Trait::ThreateningReach, is_short)),
            "insubstantial" => Some((Trait::Insubstantial, false)),
            _ => None,
        }
    }
}

fn aura(entry: &Entry, text: &str, size: u8, voice: Voice) -> Option<(Trait, bool)> {
    let found = pattern!(
        r"^(?:while (?:with)?in the aura, )?(?:(?:any|each|all|an?) )?(?<only>living |nonundead )?(?<who>enem|all|creature)(?:y|ies|s)?",
        r"(?: (?:that|who) (?<when>(?:enters?|starts?|begins?|ends?)\b[a-z ]*?))?(?: (?:with)?in(?:side)? (?:the )?(?:aura|area)| there)?",
        r"(?<start> at the start of (?:its|their) turns?)? (?<rest>(?:takes?|gains?|is|are|suffers?|regains?|ha(?:s|ve)|gets?)\b.*)$"
    )
    .captures(text)?;
    let whom = match tidy(&found["who"]).as_str() {
        "enem" => Whom::Enemies,
        "all" => Whom::Allies,
        _ => Whom::Creatures,
    };
    let when = found.name("when").or(found.name("start")).map(|when| tidy(when.as_str()));
    let voice = Voice { lasts: when.is_none().then_some(Duration::Fight), ..voice };
    let rest = pattern!(" while (with)?in the aura").replace(&found["rest"], "");
    let reading = voice.read(&format!("The target {rest}"));
    let mut aura =
        Aura { id: id_of(&entry.name, "aura"), size, whom, grants: Vec::new(), effects: [].into() };
    let bonus = |effect: &Effect| match effect {
        Effect::Status(Status::Bonus(bonus), Duration::Fight) => Some(bonus.clone()),
        _ => None,
    };
    match when {
        Some(_) => aura.effects = reading.effects[..].into(),
        None => aura.grants = reading.effects.iter().map(bonus).collect::<Option<_>>()?,
    }
    // The game's auras act only as a turn starts, and not on entering or as it ends.
    let is_timely = when.is_none_or(|when| !pattern!(r"\b(enter|end)").is_match(&when));
    let is_whole = reading.rest.is_empty() && is_timely && found.name("only").is_none();
    (!reading.effects.is_empty()).then_some((Trait::Aura(aura), is_whole))
}
