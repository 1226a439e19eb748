//! Rules text, generated from the data so that the two always agree.

use super::{
    Action, Against, Aura, Bonus, Duration, Edge, Effect, Force, Label, MiscastRow, Pick, Power, Sheet,
    Simple, Status, Test, Victims, Whom, capitalized, listed,
};

/// One line of a power card or a stat block: a heading and its text.
pub type CardLine = (&'static str, String);

impl Power {
    /// For example "Melee 1, +7 vs AC".
    pub(crate) fn headline(&self) -> String {
        let targets = (self.targets > 1 && self.whom != Whom::AllyThenEnemy)
            .then(|| format!("up to {} targets", self.targets));
        let whom = matches!(self.whom, Whom::Enemies | Whom::Allies | Whom::Party)
            .then(|| format!("{} only", self.whom));
        let parts = [
            Some(capitalized(&self.range.to_string())),
            targets,
            whom,
            self.attack.map(|attack| attack.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// For example "Encounter, minor action".
    pub(crate) fn price(&self) -> String {
        let times = if self.uses > 1 { format!(" ({} uses)", self.uses) } else { String::new() };
        let action = match self.action {
            Action::Interrupt | Action::Reaction => format!("immediate {}", self.action),
            action => format!("{action} action"),
        };
        format!("{}{times}, {action}", capitalized(&self.usage.to_string()))
    }

    /// Everything below the headline.
    pub(crate) fn card(&self) -> Vec<CardLine> {
        let triggers: Vec<&str> = self.triggers.iter().map(|trigger| trigger.meaning()).collect();
        let lines = [
            ("When", triggers.join(", or ")),
            ("Hit", describe(&self.hit)),
            ("Crit", self.crit.iter().map(|dice| format!("{dice} extra damage")).collect()),
            ("Miss", describe(&self.miss)),
            ("Effect", describe(&self.effect)),
            (
                "Unseen",
                self.wound
                    .iter()
                    .map(|wound| format!("{}: {}", wound.name, describe(&wound.effects)))
                    .collect(),
            ),
            ("Keywords", self.keywords.iter().map(|keyword| &**keyword).collect::<Vec<_>>().join(", ")),
        ];
        lines.into_iter().filter(|(_, text)| !text.is_empty()).chain(by_hand(&self.notes)).collect()
    }
}

/// The lines for rules that the game does not apply.
pub fn by_hand(notes: &[Label]) -> impl Iterator<Item = CardLine> {
    notes.iter().map(|note| ("By hand", note.to_string()))
}

impl Sheet {
    /// The stat block's lines other than its numbers and its powers.
    pub(crate) fn traits(&self) -> Vec<CardLine> {
        let amounts = |table: &std::collections::BTreeMap<Against, i32>| {
            listed(table.iter().map(|(against, amount)| format!("{amount} {against}")))
        };
        let mut lines = vec![
            ("Resist", amounts(&self.resist)),
            ("Vulnerable", amounts(&self.vulnerable)),
            ("Immune", listed(&self.immune)),
        ];
        lines.extend((self.regeneration > 0).then(|| ("Regeneration", self.regeneration.to_string())));
        lines.extend(self.threatening_reach.then(|| ("Threatening reach", self.reach().to_string())));
        lines.extend(self.flies.then(|| ("Flies", "over difficult and hindering terrain".to_owned())));
        lines.extend(self.striker.iter().map(|striker| {
            let test = striker.test.map(|test| format!(" if {}", clause(test))).unwrap_or_default();
            ("Once a round", format!("{}: {} extra damage{test}", striker.name, striker.damage))
        }));
        lines.extend(self.auras.iter().map(|aura| {
            let (name, who) = (aura.id.title(), noun(aura.whom));
            ("Aura", format!("{name}: each {who} within {} {}", aura.size, aura.predicate(&self.name)))
        }));
        lines.extend(self.relentless.iter().map(|relentless| {
            let when = if relentless.when == Edge::TurnStart { "starts" } else { "ends" };
            let victims = match relentless.target {
                Victims::Grabbed => "whoever it has grabbed",
                Victims::AdjacentEnemies => "adjacent enemies",
                Victims::Itself => "itself",
            };
            let effects = describe(&relentless.effects);
            ("Relentless", format!("{}: as a turn {when}, {effects} to {victims}", relentless.name))
        }));
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }
}

impl MiscastRow {
    /// All that the row does, such as "the spell fizzles; 2d10 to the caster".
    pub fn summary(&self) -> String {
        let blasts = self.blasts.iter().map(|blast| {
            let center = blast.center.of("the caster", "the target");
            let who = blast.within.map_or(center.into(), |far| format!("all within {far} of {center}"));
            let damage = blast.damage.iter().map(|damage| format!("{damage} to {who}"));
            let subject =
                blast.within.map_or(center.into(), |far| format!("anyone within {far} of {center}"));
            let others = (!blast.effects.is_empty()).then(|| {
                format!("{subject} {}", listed(blast.effects.iter().map(|it| predicate(it, "the caster"))))
            });
            listed(damage.chain(others))
        });
        let interrupt = self.interrupt.then(|| "an enemy may strike at once".to_owned());
        [self.spell.meaning().to_owned()]
            .into_iter()
            .chain(blasts)
            .chain(interrupt)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// What a line of effects does to its target.
pub fn describe(line: &[Effect]) -> String {
    describe_from("the user", line)
}

/// The same, with a name for whoever causes it.
pub fn describe_from(user: &str, line: &[Effect]) -> String {
    // A full stop marks the end of a phrase that contains a nested line.
    let ending = |effect: &Effect| if effect.nested().is_empty() { "; " } else { ". Also, " };
    let times = |count| if count == 1 { String::new() } else { format!(", {count} times") };
    let runs = line.chunk_by(|a, b| a == b);
    let mut phrases =
        runs.flat_map(|run| [phrase(&run[0], user) + &times(run.len()), ending(&run[0]).into()]);
    phrases.next_back();
    phrases.collect()
}

/// [`describe`] without the parts in brackets.
pub fn gist(line: &[Effect]) -> String {
    let mut depth = 0;
    let is_outside = |&c: &char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && c != ')'
    };
    let brief = describe(line).replace(" (", "(").chars().filter(is_outside).collect::<String>();
    match line {
        [Effect::Heal { surge: true, amount }] if amount.fixed() != Some(0) => {
            format!("heals a surge + {amount}")
        }
        _ => brief,
    }
}

impl Aura {
    /// What it does to a creature inside, such as "has +1 to attack".
    pub(crate) fn predicate(&self, owner: &str) -> String {
        let grants =
            self.grants.iter().map(|bonus| format!("has {}", status_words(&Status::Bonus(bonus.clone()))));
        let effects = listed(self.effects.iter().map(|it| predicate(it, owner)));
        listed(grants.chain((!self.effects.is_empty()).then(|| format!("{effects} as its turn starts"))))
    }
}

fn noun(whom: Whom) -> &'static str {
    match whom {
        Whom::Creatures => "creature",
        Whom::Enemies => "enemy",
        Whom::Allies | Whom::AllyThenEnemy => "ally",
        Whom::Party => "friend",
    }
}

fn status_words(status: &Status) -> String {
    match status {
        Status::Ongoing(..) => format!("{status} damage"),
        Status::Bonus(Bonus { kind: None, .. }) => status.to_string().replacen(' ', " to ", 1),
        Status::Resist(_, Against::All) | Status::Vulnerable(_, Against::All) => {
            status.to_string().replace(" all", " to all damage")
        }
        _ => status.to_string(),
    }
}

fn duration_words(duration: Duration, user: &str) -> String {
    let Duration::Until(edge, party) = duration else { return duration.to_string() };
    let edge = if edge == Edge::TurnStart { "start" } else { "end" };
    format!("until the {edge} of {} next turn", party.of(format!("{user}'s"), "its".into()))
}

/// A singular subject for [`predicate`].
fn subject(pick: Pick, user: &str) -> String {
    match pick {
        Pick::The(party) => party.of(user, "the target").into(),
        Pick::Near { one, whom, within, of } => {
            let near = if within == 1 { "next to".into() } else { format!("within {within} of") };
            format!(
                "{} {} {near} {}",
                if one { "one" } else { "each" },
                noun(whom),
                of.of(user, "the target")
            )
        }
    }
}

/// An effect as the rest of a sentence about the creature that it happens to.
pub fn predicate(effect: &Effect, user: &str) -> String {
    let verb = match effect {
        Effect::Damage(_) | Effect::HalfDamage | Effect::Status(Status::Ongoing(..), _) => "takes ",
        Effect::Status(Status::Condition(_), _) | Effect::Simple(Simple::Slain) => "is ",
        Effect::Status(Status::Loses(_), _) | Effect::Heal { .. } | Effect::Move(..) => "",
        Effect::Status(..) => "has ",
        Effect::TemporaryHp(_) => "gains ",
        Effect::Force(Force::Slide, squares) => return format!("is slid {squares}"),
        Effect::Force(force, squares) => return format!("is {force}ed {squares}"),
        Effect::Simple(Simple::Follow | Simple::AidAttack | Simple::AidDefense) => "is affected: ",
        Effect::Simple(_) => "",
        _ => "is affected: ",
    };
    format!("{verb}{}", phrase(effect, user))
}

fn phrase(effect: &Effect, user: &str) -> String {
    let describe = |line: &[Effect]| describe_from(user, line);
    match effect {
        Effect::Damage(damage) => format!("{damage} damage"),
        Effect::HalfDamage => "half damage".into(),
        Effect::Status(status, Duration::Fight) => status_words(status),
        Effect::Status(status, duration) => {
            format!("{} ({})", status_words(status), duration_words(*duration, user))
        }
        Effect::Heal { surge: true, amount } if amount.fixed() == Some(0) => "spends a healing surge".into(),
        Effect::Heal { surge: true, amount } => format!("spends a healing surge and regains {amount} more"),
        Effect::Heal { surge: false, amount } => format!("regains {amount} hit points"),
        Effect::TemporaryHp(hp) => format!("{hp} temporary hit points"),
        Effect::Force(force, squares) => format!("{force} {squares}"),
        Effect::Move(gait, squares) => format!("may {gait} {squares}"),
        Effect::Simple(Simple::Follow) => format!("{user} steps after it"),
        Effect::Simple(simple) => simple_phrase(*simple).into(),
        Effect::To(pick, line) => {
            format!("{} {}", subject(*pick, user), listed(line.iter().map(|effect| predicate(effect, user))))
        }

        Effect::If { test, then, otherwise } if otherwise.is_empty() => {
            format!("if {}, {}", clause(*test), describe(then))
        }
        Effect::If { test, then, otherwise } => {
            format!("if {}, {}; otherwise {}", clause(*test), describe(then), describe(otherwise))
        }
        Effect::Check(skill, dc, line) => format!("on a {skill} check of {dc}, {}", describe(line)),
        Effect::Secondary(secondary) => {
            let miss = if secondary.miss.is_empty() {
                String::new()
            } else {
                format!("; miss: {}", describe(&secondary.miss))
            };
            let (on, attack, hit) = (subject(secondary.on, user), secondary.attack, describe(&secondary.hit));
            format!("a further attack on {on}, {attack} (hit: {hit}{miss})")
        }
        Effect::Zone(zone) => {
            let terrain =
                zone.terrain.map(|terrain| format!(" of {} terrain", terrain.to_string().replace('-', " ")));
            let harm = (!zone.effects.is_empty()).then(|| {
                format!(": {} to {} that enter or start a turn there", describe(&zone.effects), zone.whom)
            });
            format!(
                "a zone{} ({}){}",
                terrain.unwrap_or_default(),
                duration_words(zone.lasts, user),
                harm.unwrap_or_default()
            )
        }
    }
}

fn simple_phrase(simple: Simple) -> &'static str {
    match simple {
        Simple::Slain => "slain",
        Simple::Felled => "drops to 0 hit points",
        Simple::Save => "makes a saving throw",
        Simple::Stable => "stops making death saves",
        Simple::SecondWind => "uses its second wind",
        Simple::BasicAttack => "may make a basic attack",
        Simple::Follow => "the user steps after it",
        Simple::AidAttack => "the ally has +2 to its next attack on the enemy",
        Simple::AidDefense => "the ally has +2 to defenses against the enemy's next attack",
    }
}

fn clause(test: Test) -> String {
    match test {
        Test::Advantage => "the user has combat advantage".into(),
        Test::Bloodied(party) => format!("the {party} is bloodied"),
        Test::Nearest => "the target is the nearest enemy".into(),
        Test::Is(condition) => format!("the target is {condition}"),
    }
}
