//! When a power can be used: its action, its usage and its trigger.

use super::{PowerReader, Recharge};
use crate::import::pattern;
use crate::import::prose::{Event, targets, triggers};
use crate::model::{Action, Criterion, Party, Standing, Test, Trigger, Usage, capitalized, number, tidy};

/// What a power's heading says.
#[derive(Default)]
struct Terms {
    action: Option<Action>,
    usage: Option<Usage>,
    /// It is called triggered, or takes an action that only a trigger allows.
    is_triggered: bool,
    is_no_action: bool,
    /// It recharges, though perhaps not on a roll.
    recharges: bool,
    recharges_when: Option<String>,
    /// The words that limit it to one use a round.
    once_a_round: Option<String>,
    trigger: Option<String>,
}

impl PowerReader<'_> {
    /// Reads words such as "standard; requires a spear, recharge 5 6". `trigger` is a Trigger line, if it has one.
    /// Of two actions or usages, the later holds.
    pub(super) fn read_terms(&mut self, text: &str, trigger: Option<&str>) {
        let mut terms = Terms::default();
        // A trigger may hold commas, so it runs on to the next term that is known.
        let known = pattern!(r"[,;] ?(?:at[- ]?will|encounter|daily|recharges?|\d ?/ ?[a-z]+)\b|;");
        let trigger_end = |text: &str| known.find(text).map_or(text.len(), |next| next.start());
        let text = pattern!(r"(\d|[⚀-⚅]), ?([1-6⚀-⚅]\b|[⚀-⚅])").replace_all(text, "$1 $2");
        let text = pattern!(r"(\d|[⚀-⚅]), ?([1-6]$|[1-6][; ]|[⚀-⚅])").replace_all(&text, "$1 $2");
        let mut left = &*text;
        while let Some(start) = left.find(|sign| ![' ', ';', ','].contains(&sign)) {
            left = &left[start..];
            let is_trigger =
                pattern!(r"^([a-z]+ (reaction|interrupt|action) |free )?(when|whenever|if) ").is_match(left);
            let end =
                if is_trigger { trigger_end(left) } else { left.find([';', ',']).unwrap_or(left.len()) };
            self.read_term(&mut terms, left[..end].trim());
            left = &left[end..];
        }
        let trigger = trigger
            .map(|line| pattern!(r", ?(at[- ]?will|encounter|daily|recharges?)\b.*$").replace(line, ""));
        terms.trigger = trigger.map(String::from).or(terms.trigger);
        self.set_usage(&terms);
        self.set_action(&terms);
        match (terms.is_no_action && self.power.action == Action::Free, self.power.triggers.is_empty()) {
            (true, true) => self.assume("it takes a free action, since it has no trigger"),
            (true, false) => self.power.action = Action::None,
            (false, _) => {}
        }
    }

    fn read_term(&mut self, terms: &mut Terms, term: &str) {
        let once = pattern!(r"\(?\b(?:1 ?/ ?|once per |once a )(?:round|turn)\b\)?");
        terms.once_a_round = once.find(term).map(|words| words.as_str().into()).or(terms.once_a_round.take());
        let term = once.replace(term, "");
        let action = pattern!(
            r"^(?:immediate )?(standard|move|minor|free|interrupt|reaction|opportunity|triggered|no action|none)(?: action)?\b ?(.*)$"
        );
        let mut rest = term.trim();
        if let Some(found) = action.captures(rest) {
            terms.is_triggered |= pattern!("^(int|rea|opp|trig)").is_match(&found[1]);
            // Editors write "none" for an action that was left blank.
            let unnamed = match &*tidy(&found[1]) {
                "none" => None,
                "opportunity" => Some(Action::Interrupt),
                _ => Some(Action::Free),
            };
            terms.action.take_if(|_| ["opportunity", "no action"].contains(&&*tidy(&found[1])));
            terms.is_no_action |= tidy(&found[1]) == "no action";
            if tidy(&found[1]) == "opportunity" {
                self.assume("its opportunity action is an immediate one, of which it has one a round");
            }
            terms.action =
                found[1].parse().ok().filter(|&it| it != Action::None).or(terms.action).or(unnamed);
            rest = found.get(2).map_or("", |rest| rest.as_str());
        }
        let usage = pattern!(
            r"^(?:(?<uses>[1-9]) ?/ ?)?(?<usage>at[- ]?will|encounter|daily|day|recharges?)\b ?(?<faces>[\s(]*(?:[1-6⚀-⚅][\s+)-]*)+)?(?<rest>.*)$"
        );
        if let Some(found) = usage.captures(rest) {
            let face = |sign: char| {
                "⚀⚁⚂⚃⚄⚅".chars().position(|die| die == sign).map(|at| at as u32 + 1).or(sign.to_digit(10))
            };
            let least = found.name("faces").and_then(|faces| faces.as_str().chars().filter_map(face).min());
            self.power.uses =
                found.name("uses").and_then(|uses| number(uses.as_str())).unwrap_or(self.power.uses);
            terms.usage = match tidy(&found["usage"]).get(..2) {
                Some("at") => Some(Usage::AtWill),
                Some("en") => Some(Usage::Encounter),
                Some("da") => Some(Usage::Daily),
                _ => {
                    terms.recharges = true;
                    least
                        .map(|least| Usage::Recharge(least as u8))
                        .or(terms.usage.filter(|&it| it != Usage::AtWill))
                }
            };
            match found["rest"].trim_matches([' ', '(', ')']) {
                "" => {}
                when if pattern!("^rech").is_match(rest) => {
                    terms.recharges_when = Some(tidy(when));
                    self.recharge = self.read_recharge(&pattern!("^(and|or) ").replace(when, ""));
                    if self.recharge.is_none() {
                        self.keep(&capitalized(&tidy(rest).replace("recharges", "recharge")))
                    }
                }
                more => self.read_term(terms, more),
            }
        } else if pattern!("^(when|whenever|if) ").is_match(rest) {
            terms.trigger = Some(rest.into());
        } else if let Some(when) =
            rest.strip_prefix("and ").and_then(|it| self.read_recharge(it)).filter(|_| terms.recharges)
        {
            self.recharge = Some(when);
        } else if pattern!(r"^(sustain|see|and|or|\d)").is_match(rest) {
            self.keep(rest);
        } else if !rest.is_empty() {
            self.require(rest);
        }
    }

    fn set_usage(&mut self, terms: &Terms) {
        self.power.usage =
            terms.usage.unwrap_or(if terms.recharges { Usage::Encounter } else { Usage::AtWill });
        match terms.usage {
            None if self.recharge.is_some() => {}
            None if terms.recharges => self.assume("once a fight, since it has no recharge roll"),
            None => self.assume("at-will, since no usage is given"),
            Some(_) => {}
        }
        let is_immediate = terms.is_triggered || terms.trigger.is_some();
        match (&terms.once_a_round, self.power.usage) {
            (Some(_), Usage::AtWill) if !is_immediate && !self.power.basic => {
                self.power.usage = Usage::Recharge(1);
                self.assume("recharge 1, which is once a round");
            }
            (Some(words), usage) if !is_immediate && (usage == Usage::AtWill || self.power.uses > 1) => {
                self.keep(words.trim_matches(['(', ')']))
            }
            _ => {}
        }
    }

    fn set_action(&mut self, terms: &Terms) {
        self.power.action = terms.action.unwrap_or_default();
        let is_on_turn = matches!(terms.action, Some(Action::Standard | Action::Move | Action::Minor))
            && !terms.is_triggered;
        match &terms.trigger {
            // Some files repeat "recharges when bloodied" as a trigger.
            Some(text)
                if is_on_turn
                    && terms.recharges_when.as_ref().is_some_and(|it| it.ends_with(&tidy(text))) => {}
            // With no usage, "standard" is only what an editor fills in.
            Some(text) if is_on_turn && (terms.usage.is_some() || terms.action != Some(Action::Standard)) => {
                self.require(text)
            }
            Some(text) => self.read_trigger(text),
            None if terms.is_triggered => self.read_trigger("not given"),
            None if terms.action.is_none() => self.assume("a standard action, since none is given"),
            None if self.power.action == Action::Free && self.power.usage == Usage::AtWill => {
                self.power.action = Action::Minor;
                self.assume("a minor action, since a free one needs a limit");
            }
            None => {}
        }
    }

    fn read_trigger(&mut self, text: &str) {
        let stated = self.power.action;
        let is_early = |event: &Event| {
            stated == Action::Interrupt && event.triggers.iter().all(|it| it.can_be_interrupted())
        };
        // A reaction to a walk comes after its first step, and not after all of it.
        let is_late = |event: &Event| !is_early(event);
        let Some(mut event) = triggers::read(text, self.creature) else {
            self.power.action = if stated == Action::Interrupt { stated } else { Action::Reaction };
            self.keep(&format!("Trigger: {text}"));
            return self.assume("it is never offered, since the game has no such trigger");
        };
        if is_late(&event) {
            event
                .triggers
                .iter_mut()
                .filter(|it| **it == Trigger::EnemySetsOff)
                .for_each(|it| *it = Trigger::EnemyLeaves);
        }
        // No creature has a reaction on its own turn.
        let is_on_own_turn =
            event.test.asks(Standing::Active) || event.triggers.iter().all(|it| it.comes_on_own_turn());
        let is_unstated = stated == Action::Standard
            && event.triggers.iter().all(|it| matches!(it, Trigger::Bloodied | Trigger::Drops));
        self.power.action = match stated {
            _ if is_early(&event) => stated,
            _ if stated == Action::Free || is_on_own_turn || is_unstated => Action::Free,
            _ => Action::Reaction,
        };
        if stated != self.power.action {
            self.assume(&format!("its action is {}, which comes after its trigger", self.power.action));
        }
        if event.is_first_only && self.power.usage == Usage::AtWill {
            self.power.usage = Usage::Encounter;
        }
        (self.power.triggers, self.power.requires) = (event.triggers, self.power.requires.and(&event.test));
    }

    /// "when first bloodied", "if the power misses", "when it has no creature grabbed"
    fn read_recharge(&mut self, text: &str) -> Option<Recharge> {
        if pattern!("^(on a miss|(if|when) (the|this) (power|attack) misses( (every|all) targets?)?)$")
            .is_match(text)
        {
            return Some(Recharge::OnAMiss);
        }
        if let Some(text) = text.strip_suffix(" other than this one") {
            let event = triggers::read(text, self.creature)?;
            let test = event.test.and(&Test::from(Criterion::With(self.power.id.clone())).negated()?);
            return Some(Recharge::When(Event { test, ..event }));
        }
        let none = pattern!(r"^when no (?:creature|enemy) is ([a-z]+) by this power$").captures(text);
        if let Some(condition) = none.and_then(|found| found[1].parse().ok()) {
            let test = Criterion::Inflicting(condition).of(Party::User).negated()?;
            return Some(Recharge::When(Event { test, ..Event::of(Trigger::TurnStart) }));
        }
        let state = || {
            let test = targets::requirement(text, self.creature).filter(|test| test.split().1.is_always())?;
            Some(Event { test, ..Event::of(Trigger::TurnStart) })
        };
        triggers::read(text, self.creature).or_else(state).map(Recharge::When)
    }

    /// Takes the sentence that says how often it can be used out of a text.
    pub(super) fn without_uses(&mut self, text: &str) -> String {
        let uses = pattern!(
            r"(?:^|\. )[a-z' -]+ can use this power (?:only )?(?<times>twice|three times) per encounter",
            r"(?:, but (?<more>only once per (?:round|turn)))?(?:\.|$)"
        );
        let Some(found) = uses.captures(text).filter(|_| self.power.usage == Usage::Encounter) else {
            return text.into();
        };
        self.power.uses = if tidy(&found["times"]) == "twice" { 2 } else { 3 };
        self.keep(found.name("more").map_or("", |more| more.as_str()));
        uses.replace(text, ".").trim_start_matches(['.', ' ']).into()
    }
}
