//! Powers that only name other powers: "makes two claw attacks and a bite attack".

use std::sync::Arc;

use super::{pattern, phrases::count, powers::Work, prose::Voice};
use crate::model::*;

const MOST_BLOWS: usize = 8;

/// Makes the power the first attack that it names, with the others to follow. Tells whether it named any.
pub fn read(work: &mut Work, text: &str, voice: Voice, others: &[Power]) -> bool {
    let renewal = pattern!(r"^(?:the [a-z' -]+'s |its )?([a-z' -]+?) recharges,? and .* uses it");
    let read = |sentence| match renewal.captures(sentence) {
        Some(found) => (sentence, (named(&found[1], others).into_iter().collect(), true)),
        None => (sentence, blows(sentence, voice, others)),
    };
    let Some((sentence, (blows, is_whole))) = text.split(". ").map(read).find(|found| !found.1.0.is_empty())
    else {
        return false;
    };
    let (first, rest) = (blows[0], &blows[1..]);
    let apart = pattern!(r"\b(different|separate) (target|creature|enem)").is_match(sentence);
    let power = &mut work.power;
    (power.range, power.whom, power.attack, power.targets) =
        (first.range, first.whom, first.attack, first.targets);
    (power.hit, power.miss, power.effect) = (first.hit.clone(), first.miss.clone(), first.effect.clone());
    power.keywords = first.keywords.clone();
    let all_round = pattern!(
        r" against each (adjacent )?(?<who>enemy|creature)( (with)?in (its )?reach| adjacent to it)?$"
    );
    if let (Some(found), Range::Melee(reach), []) = (all_round.captures(sentence), first.range, rest) {
        power.range = Range::CloseBurst(if sentence.contains("adjacent") { 1 } else { reach });
        power.whom = if tidy(&found["who"]) == "enemy" { Whom::Enemies } else { Whom::Creatures };
    } else if apart && rest.iter().all(|blow| blow.id == first.id) {
        power.targets = blows.len() as u8;
    } else if !rest.is_empty() {
        power.effect =
            power.effect.iter().cloned().chain(rest.iter().filter_map(|blow| again(blow))).collect();
        work.assume("all its attacks go to one target");
    }
    if !is_whole {
        work.keep(sentence);
        work.assume(&format!("it is only {}", listed(blows.iter().map(|blow| &blow.name))));
    }
    text.split(". ").filter(|other| *other != sentence).for_each(|other| work.keep(other));
    true
}

/// A power as a further attack on the same target.
pub fn again(blow: &Power) -> Option<Effect> {
    let (hit, miss) = ([&blow.hit, &blow.effect], [&blow.miss, &blow.effect]);
    let [hit, miss] =
        [hit, miss].map(|lines| lines.into_iter().flat_map(|line| line.iter().cloned()).collect());
    Some(Effect::Secondary(Arc::new(Secondary {
        on: Pick::The(Party::Target),
        attack: blow.attack?,
        hit,
        miss,
    })))
}

/// The attacks that a sentence lists, and whether it says nothing else.
fn blows<'a>(sentence: &str, voice: Voice, others: &'a [Power]) -> (Vec<&'a Power>, bool) {
    let Some(found) = pattern!(r"^(.*?)\b(?:can )?(?:makes?|uses?) (.*)$").captures(sentence) else {
        return (Vec::new(), false);
    };
    let speaker = pattern!(r"^(.*?) (?:can |shifts|moves|flies|teleports|charges|jumps)").captures(&found[1]);
    let speaker = speaker.as_ref().map_or(&found[1], |speaker| &speaker[1]).trim();
    if !speaker.is_empty() && !voice.is_user(speaker) {
        return (Vec::new(), false);
    }
    let item = pattern!(
        r"^(?:(?:makes?|uses?) )?(?:(?<count>an?|one|two|three|four|five|six|\d) )?(?:its |his |her )?(?<name>.+?)(?: attacks?)?",
        r"(?: (?<times>once|twice|(?:three|four|five|six) times))?(?: against (?:the same|one|a single) (?:target|creature))?(?<rest> (?:against|at|if|or|as|with|during|before|while)\b.*)?$"
    );
    let (mut blows, mut is_whole) = (Vec::new(), found[1].trim() == speaker);
    for piece in pattern!(r",? and (?:then )?|,? then |[,;] ").split(&found[2]) {
        let listed = item.captures(piece.trim_matches([' ', '.'])).and_then(|found| {
            let word = found.name("count").or(found.name("times")).map_or("one", |word| word.as_str());
            Some((
                named(&found["name"], others)?,
                count(word.split(' ').next()?)?,
                found.name("rest").is_none(),
            ))
        });
        let Some((power, times, is_all)) = listed.filter(|_| blows.len() < MOST_BLOWS) else {
            return (blows, false);
        };
        blows.extend(std::iter::repeat_n(power, times.into()));
        is_whole &= is_all;
        if !is_all {
            break;
        }
    }
    (blows, is_whole)
}

fn named<'a>(words: &str, others: &'a [Power]) -> Option<&'a Power> {
    let singular = |name: &str| tidy(name).trim_end_matches(" attack").trim_end_matches('s').to_owned();
    let words = singular(words);
    let basic =
        |is_ranged: bool| others.iter().find(|power| power.basic && power.range.is_ranged() == is_ranged);
    match words.as_str() {
        "basic" | "melee basic" | "basic melee" => basic(false).or(basic(true)),
        "ranged basic" | "basic ranged" => basic(true),
        _ => (others.iter().find(|power| singular(&power.name) == words))
            .or_else(|| others.iter().find(|power| singular(&power.name).ends_with(&format!(" {words}")))),
    }
}
