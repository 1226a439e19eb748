//! From rules prose to effects, clause by clause. A clause that is not wholly understood is kept word for word.

use std::ops::Range as Span;

use super::{
    pattern,
    phrases::{self, DICE, Falls, TYPE},
};
use crate::{dice::DiceExpr, model::*};

/// Whose rules these are.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub name: &'a str,
    pub speed: i32,
    /// How long a status lasts if the text does not say.
    pub lasts: Option<Duration>,
}

#[derive(Debug, Default)]
pub struct Reading {
    pub effects: Vec<Effect>,
    /// What was not understood.
    pub rest: Vec<String>,
}

struct Clause {
    span: Span<usize>,
    /// `None` if it was not understood.
    meaning: Option<(Party, Vec<Effect>)>,
    /// It has a status that waits for a duration.
    is_open: bool,
}

impl Voice<'_> {
    pub fn read(self, text: &str) -> Reading {
        let mut reading = Reading::default();
        let text = pattern!(r"\bvs\.").replace_all(text, "vs");
        for sentence in pattern!(r"(?:[^.(]|\([^)]*\)?)+").find_iter(&text) {
            let sentence = sentence.as_str().trim_matches([' ', ';', ',']);
            // Brackets hold either a duration or an aside.
            let mut asides = Vec::new();
            let bare = pattern!(r" ?\(([^)]*)\)").replace_all(sentence, |found: &regex::Captures| {
                let inside = found[1].trim();
                let ending = pattern!(
                    r"^(save ends(?: both| all)?|until the (?:end|start) of [^,;]* turn)[,;]? ?(.*)$"
                )
                .captures(inside);
                let aside =
                    ending.as_ref().map_or(inside, |ending| ending.get(2).map_or("", |rest| rest.as_str()));
                asides.extend((!["", "until escape"].contains(&aside)).then(|| aside.to_owned()));
                ending.map_or(String::new(), |ending| format!(" ({})", &ending[1]))
            });
            // The game sets no limit on grabs, so that proviso is only an aside.
            let proviso =
                pattern!(r" (?:if|unless) it (?:does not |doesn't |already )?ha(?:s|ve) [a-z ]*grabbed");
            asides.extend(proviso.find(&bare).map(|found| format!("the grab is only{}", found.as_str())));
            let bare = proviso.replace(&bare, "");
            let before = reading.effects.len();
            let rest = self.read_sentence(&bare, &mut reading.effects);
            if reading.effects.len() == before && !sentence.is_empty() {
                reading.rest.push(sentence.into());
            } else {
                let (extras, asides): (Vec<_>, Vec<_>) = (asides.into_iter())
                    .map(|aside| (alternative(&tidy(&aside), reading.effects.iter()), aside))
                    .partition(|read| read.0.is_some());
                reading
                    .effects
                    .extend(extras.into_iter().flat_map(|read| read.0).flat_map(|meaning| meaning.1));
                reading.rest.extend(rest.into_iter().chain(asides.into_iter().map(|read| read.1)));
            }
        }
        reading
    }

    /// Whether these words name the creature itself.
    pub fn is_user(self, words: &str) -> bool {
        let (words, name) = (tidy(words), tidy(self.name));
        let bare = words.strip_prefix("the ").unwrap_or(&words);
        let is_other = pattern!("^(target|enem|creature|all(y|ies)|attack|zone|burst|blast|wall|area|aura|effect|mount|rider|damage|grab|cloud|triggering)").is_match(bare);
        let is_pronoun =
            pattern!("^(it|they|anyone|each|both|this|that|which|who|and|but|or|if|when)?$").is_match(bare);
        // A renamed monster often keeps its old name in its powers, so any other single word will do.
        ["you", "he", "she"].contains(&bare)
            || bare.split(' ').all(|word| name.split([' ', ',', '(', ')']).any(|own| own == word))
            || (bare.chars().all(|c| c.is_alphabetic() || c == '-') && !is_other && !is_pronoun)
    }

    fn read_sentence(self, sentence: &str, effects: &mut Vec<Effect>) -> Vec<String> {
        let small = sentence.to_ascii_lowercase();
        let mut clauses: Vec<Clause> = Vec::new();
        let (mut subject, mut lasts, mut test, mut is_lost) = (Some(Party::Target), self.lasts, None, false);
        for span in clause_spans(&small) {
            let (text, duration) = split_duration(&small[span.clone()]);
            let mut clause = Clause { span, meaning: None, is_open: false };
            if let Some(found) = phrases::test(text).filter(|_| clauses.is_empty() && test.is_none()) {
                test = Some(found);
                continue;
            } else if text.is_empty() && clauses.is_empty() {
                lasts = duration.and_then(|words| self.duration(words, Party::User));
                is_lost = lasts.is_none();
                clause.meaning = lasts.map(|_| (Party::Target, Vec::new()));
            } else if !is_lost {
                let so_far = clauses.iter().flat_map(|clause| &clause.meaning).flat_map(|meaning| &meaning.1);
                clause.meaning = alternative(text, effects.iter().chain(so_far))
                    .filter(|_| text.starts_with("or "))
                    .or_else(|| self.read_clause(text, &mut subject));
                // What follows a condition or a choice may hang on it.
                is_lost = clause.meaning.is_none()
                    && pattern!(
                        r"\b(if|when|whenever|while|unless|instead|or|each time|as long as|either|that)\b",
                        r"|^(at|on|before|after|until|for|during|once|as)\b"
                    )
                    .is_match(text);
            }
            clause.is_open = clause.meaning.iter().flat_map(|meaning| &meaning.1).any(needs_duration);
            let is_ruled_out = is_lost && clause.meaning.is_none();
            clauses.push(clause);
            if let Some(words) = duration.filter(|_| !is_ruled_out) {
                settle(&mut clauses, self.duration(words, subject.unwrap_or(Party::Target)));
            }
        }
        settle(&mut clauses, lasts);
        let mut line = Vec::new();
        let mut unread: Vec<Span<usize>> = Vec::new();
        let mut was_unread = false;
        for Clause { span, meaning, .. } in clauses {
            match (&meaning, unread.last_mut()) {
                (Some((Party::Target, more)), _) => line.extend_from_slice(more),
                (Some((Party::User, more)), _) => {
                    line.push(Effect::To(Pick::The(Party::User), more[..].into()))
                }
                (None, Some(last)) if was_unread => last.end = span.end,
                (None, _) => unread.push(span),
            }
            was_unread = meaning.is_none();
        }
        match test {
            Some(test) if unread.is_empty() && !line.is_empty() => {
                effects.push(Effect::If { test, then: line.into(), otherwise: [].into() })
            }
            Some(_) => {}
            None => effects.extend(line),
        }
        unread.into_iter().map(|span| sentence[span].trim().to_owned()).collect()
    }

    /// `subject` carries over to the clauses that name none, and is `None` after one that is neither party.
    fn read_clause(self, text: &str, subject: &mut Option<Party>) -> Option<(Party, Vec<Effect>)> {
        let verb = pattern!(
            r"^(?:in addition,? )?(?<subject>.*?) ?\b(?:(?:can|also|then|immediately) )*(?<predicate>(?:is|are|becomes?|falls?|takes?|suffers?|deals?|gains?|has|have|gets?|grants?",
            r"|drops?|push(?:es)?|pulls?|slides?|grabs?|marks?|knocks?|shifts?|teleports?|moves?|flies|fly|regains?|heals?|spends?|makes?|cannot|can't|loses?|must|uses?)\b.*)$"
        );
        let found = verb.captures(text);
        let (named, predicate) =
            found.as_ref().map_or(("", text), |found| (&found["subject"], &found["predicate"]));
        let is_target =
            pattern!("^((the|each) )?(triggering |primary |secondary )?(target|enemy|creature)s?$")
                .is_match(named)
                && !pattern!("^each (enemy|creature)").is_match(named);
        let is_vague = ["", "it"].contains(&named);
        if !is_vague {
            let is_user = self.is_user(named) || named == "the attack";
            *subject = is_target.then_some(Party::Target).or(is_user.then_some(Party::User));
        }
        if found.is_none()
            && pattern!(r"^(each|one|all|any|its|your|the) ").is_match(text)
            && !text.starts_with("the target ")
        {
            *subject = None;
        }
        let (falls, effects) = phrases::read(predicate, self.speed)?;
        let is_harm = effects.iter().any(|effect| effect.is_harm() || matches!(effect, Effect::Force(..)));
        let party = match (falls, *subject) {
            (Falls::OnSubject, _) if named == "it" && is_harm => Party::Target,
            (Falls::OnTarget, Some(_)) | (Falls::FromSubject, Some(Party::User)) => Party::Target,
            (Falls::FromSubject, Some(_)) if is_vague => Party::Target,
            (Falls::OnSubject, Some(party)) => party,
            _ => return None,
        };
        Some((party, effects))
    }

    fn duration(self, words: &str, subject: Party) -> Option<Duration> {
        let Some(found) = pattern!(r"(end|start|beginning) of (.*?)(?:'s?)? next turn").captures(words)
        else {
            return Some(if words.contains("save ends") { Duration::SaveEnds } else { Duration::Fight });
        };
        let party = match &found[2] {
            "its" | "their" | "his or her" => subject,
            "the target" | "the enemy" | "the creature" => Party::Target,
            whose => {
                (["his", "her", "your"].contains(&whose) || self.is_user(whose)).then_some(Party::User)?
            }
        };
        Some(Duration::Until(if &found[1] == "end" { Edge::TurnEnd } else { Edge::TurnStart }, party))
    }
}

/// Where the clauses are. "Fire and cold" and "AC and Reflex" are not cut.
fn clause_spans(sentence: &str) -> Vec<Span<usize>> {
    let lists = pattern!(
        TYPE,
        "(?:(?:,|,? and) ",
        TYPE,
        r")+|\b(?:ac|fortitude|reflex|will|rolls|defenses|speed)",
        r"(?:(?:,|,? and) (?:to )?(?:ac|fortitude|reflex|will|speed|saving throws|(?:all )?defenses|(?:attack|damage) rolls)\b)+"
    );
    let uncut: Vec<Span<usize>> = lists.find_iter(sentence).map(|list| list.range()).collect();
    let joints = pattern!(r" ?[,;] ?(?:(?:and then|and|plus|then) )?| (?:and then|and|plus|then) ")
        .find_iter(sentence);
    let (mut spans, mut from) = (Vec::new(), 0);
    for joint in joints.filter(|joint| uncut.iter().all(|list| !list.contains(&joint.start()))) {
        spans.push(from..joint.start());
        from = joint.end();
    }
    spans.into_iter().chain(std::iter::once(from..sentence.len())).filter(|span| !span.is_empty()).collect()
}

fn split_duration(clause: &str) -> (&str, Option<&str>) {
    let ending = pattern!(
        r" ?\(?(save ends(?: both| all)?|until the (?:end|start|beginning) of (?:the encounter|[^()]*? next turn))\)?$"
    );
    ending.find(clause).map_or((clause, None), |found| (&clause[..found.start()], Some(found.as_str())))
}

/// Being prone or grabbed, and ongoing damage, each end in a way of their own.
fn needs_duration(effect: &Effect) -> bool {
    use Condition::{Grabbed, Prone};
    matches!(effect, Effect::Status(status, _) if !matches!(status, Status::Condition(Prone | Grabbed)))
}

/// Gives a duration to the statuses that wait for one. With none to give, their clauses are not understood after all.
fn settle(clauses: &mut [Clause], duration: Option<Duration>) {
    for clause in clauses.iter_mut().filter(|clause| clause.is_open) {
        let mut is_settled = true;
        for effect in clause.meaning.iter_mut().flat_map(|meaning| &mut meaning.1) {
            match (effect, duration) {
                (Effect::Status(_, lasts), Some(duration)) => *lasts = duration,
                (Effect::Status(status, _), None) => is_settled &= matches!(status, Status::Ongoing(..)),
                _ => {}
            }
        }
        clause.meaning.take_if(|_| !is_settled);
        clause.is_open = false;
    }
}

/// "or 2d6+5 damage if ...": the difference from the plain damage, as an extra.
fn alternative<'a>(text: &str, mut so_far: impl Iterator<Item = &'a Effect>) -> Option<(Party, Vec<Effect>)> {
    let found = pattern!("^(?:or )?(?<dice>", DICE, ")(?: (?:and )?", TYPE, ")*(?: damage)? (?<test>.*)$")
        .captures(text)?;
    let base =
        so_far.find_map(|effect| if let Effect::Damage(damage) = effect { Some(damage) } else { None })?;
    let (greater, test) = (found["dice"].parse::<DiceExpr>().ok()?, phrases::test(&found["test"])?);
    let mut dice: Vec<u16> = greater.each_die().collect();
    for sides in base.dice.each_die() {
        dice.remove(dice.iter().position(|&die| die == sides)?);
    }
    let more = Some(greater.bonus() - base.dice.bonus())
        .filter(|&more| more > 0 || (more == 0 && !dice.is_empty()))?;
    let terms = dice.chunk_by(|a, b| a == b).map(|same| format!("{}d{}+", same.len(), same[0]));
    let extra =
        Damage { dice: (terms.collect::<String>() + &more.to_string()).parse().ok()?, types: base.types };
    Some((
        Party::Target,
        vec![Effect::If { test, then: [Effect::Damage(extra)].into(), otherwise: [].into() }],
    ))
}
