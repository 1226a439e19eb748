//! Effects and statuses, as rules text.

use super::{
    Against, Bonus, Duration, Edge, Effect, Force, MAX_DISTANCE, Moment, Pick, Simple, Stages, Status, Test,
    Trigger, Use, UseWay, Whom, counted, listed,
};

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

pub fn occasions(triggers: &[Trigger]) -> String {
    triggers.iter().map(|trigger| trigger.meaning()).collect::<Vec<_>>().join(", or ")
}

impl Status {
    /// The rest of a sentence about its bearer, with these words for whoever it attacks or is attacked by.
    pub fn predicate(&self, other: &str) -> String {
        match self {
            Self::While(test, status) => {
                format!("{} if {}", status.predicate(other), test.clause("it", other))
            }
            _ => format!("{}{}", status_verb(self), status_words(self)),
        }
    }
}

fn status_verb(status: &Status) -> &'static str {
    match status.bare() {
        Status::Ongoing(..) => "takes ",
        Status::Condition(_) | Status::Immune(_) | Status::Under(_) | Status::InForm(_) => "is ",
        Status::Extra(_) => "deals ",
        Status::Loses(_) | Status::Feature(_) | Status::CritsOn(_) | Status::Steady(_) => "",
        _ => "has ",
    }
}

pub(super) fn noun(whom: Whom) -> &'static str {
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
        Status::Under(id) => format!("under {}", id.title()),
        Status::Extra(damage) => format!("{damage} extra damage"),
        Status::Steady(squares) => format!("moves {} less when forced", counted(*squares as usize, "square")),
        Status::While(test, status) => {
            format!("{} if {}", status_words(status), test.clause("it", "the other creature"))
        }
        _ => status.to_string(),
    }
}

fn duration_words(duration: Duration, user: &str) -> String {
    if let Duration::UntilAttack(Some((edge, party))) = duration {
        return format!("until it attacks or {}", duration_words(Duration::Until(edge, party), user));
    }
    let Duration::Until(edge, party) = duration else { return duration.to_string() };
    let edge = if edge == Edge::TurnStart { "start" } else { "end" };
    format!("until the {edge} of {} next turn", party.of(format!("{user}'s"), "its".into()))
}

/// A singular subject for [`predicate`].
fn subject(pick: Pick, user: &str) -> String {
    match pick {
        Pick::The(party) => party.of(user, "the target").into(),
        Pick::InArea(whom) => format!("each {} in the area", noun(whom)),
        Pick::Near { one, whom, within, of } => {
            let near = match within {
                1 => "next to".into(),
                MAX_DISTANCE => "in sight of".into(),
                _ => format!("within {within} of"),
            };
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
        Effect::Damage(_) | Effect::HalfDamage => "takes ",
        Effect::Simple(Simple::Slain) | Effect::Ends(_) | Effect::Use(Use { way: UseWay::OnTarget, .. }) => {
            "is "
        }
        Effect::Heal { .. }
        | Effect::Move(..)
        | Effect::Recharge(_)
        | Effect::Use(_)
        | Effect::Adapt(_)
        | Effect::Approach(_) => "",
        Effect::Check(None, least, line) => {
            let then = listed(line.iter().map(|it| predicate(it, user)));
            return format!("{then}, on a d20 of {least} or more");
        }
        Effect::Staged(stages) => {
            return listed(stages.effects.iter().map(|it| predicate(it, user))) + &sequels(stages, user);
        }
        Effect::Aid(..) => "has ",
        Effect::Simple(Simple::Charged) | Effect::ForceBeside(..) => "is ",
        Effect::Either(one, other) => {
            let [one, other] = [one, other].map(|line| listed(line.iter().map(|it| predicate(it, user))));
            return format!("either {one}, or {other}");
        }
        Effect::Status(status, _) => status_verb(status),
        Effect::TemporaryHp(_) => "gains ",
        Effect::Force(force, squares) => return format!("is {} {squares}", moved(*force)),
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
        Effect::Heal { surge: false, amount } if amount.fixed() == Some(1) => "regains 1 hit point".into(),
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
            format!("if {}, {}", clause(test), describe(then))
        }
        Effect::If { test, then, otherwise } => {
            format!("if {}, {}; otherwise {}", clause(test), describe(then), describe(otherwise))
        }
        Effect::Check(Some(skill), dc, line) => format!("on a {skill} check of {dc}, {}", describe(line)),
        Effect::Check(None, least, line) => format!("on a d20 of {least} or more, {}", describe(line)),
        Effect::Secondary(secondary) => {
            let miss = if secondary.miss.is_empty() {
                String::new()
            } else {
                format!("; miss: {}", describe(&secondary.miss))
            };
            let (on, attack, hit) = (subject(secondary.on, user), secondary.attack, describe(&secondary.hit));
            format!("a further attack on {on}, {attack} (hit: {hit}{miss})")
        }
        Effect::Ends(condition) => format!("no longer {condition}"),
        Effect::Recharge(power) => format!("recharges {}", power.title()),
        Effect::Use(Use { power, other, way }) => {
            let names =
                [Some(power), other.as_ref()].into_iter().flatten().map(|power| power.title().to_string());
            let names = names.collect::<Vec<_>>().join(" or ");
            match way {
                UseWay::Freely => format!("may use {names}"),
                UseWay::Evading => format!("may use {names} (its target then makes no opportunity attack)"),
                UseWay::Charging => format!("may charge with {names}"),
                UseWay::OnTarget => format!("open to {user}'s {names}"),
            }
        }
        Effect::Approach(approach) => {
            let (when, effects) =
                (if approach.goes_on { "on the way" } else { "then" }, describe(&approach.effects));
            format!("may {} {}, and {when} {effects}", approach.gait, approach.squares)
        }
        Effect::Either(one, other) => format!("either {}, or {}", describe(one), describe(other)),
        Effect::MoveBeside(gait, squares) => {
            format!("{user} may {gait} up to {squares}, to a square beside it")
        }
        Effect::ForceBeside(force, squares) => {
            format!("{} up to {squares}, to a square beside {user}", moved(*force))
        }
        Effect::Aid(bonus, duration) => {
            let aid = phrase(&Effect::Status(Status::Bonus(bonus.clone()), *duration), user);
            aid.replacen("to attack", "to its next attack on the power's target", 1)
        }
        Effect::Adapt(amount) => {
            format!("gains resist {amount} to that type of damage, until this power is used again")
        }
        Effect::Staged(stages) => describe(&stages.effects) + &sequels(stages, user),
        Effect::Zone(zone) => {
            let terrain =
                zone.terrain.map(|terrain| format!(" of {} terrain", terrain.to_string().replace('-', " ")));
            let moments = zone.moments().iter().map(|moment| match moment {
                Moment::Enters => "enter",
                Moment::TurnStart => "start a turn there",
                Moment::TurnEnd => "end a turn there",
            });
            let moments = moments.collect::<Vec<_>>().join(" or ");
            let harm = (!zone.effects.is_empty())
                .then(|| format!(": {} to {} that {moments}", describe(&zone.effects), zone.whom));
            let grants = listed(zone.grants.iter().map(|status| status.predicate("the other creature")));
            let grants = Some(grants)
                .filter(|it| !it.is_empty())
                .map(|it| format!(" where each {} {it}", noun(zone.whom)));
            format!(
                "a zone{}{} ({}){}",
                terrain.unwrap_or_default(),
                grants.unwrap_or_default(),
                duration_words(zone.lasts, user),
                harm.unwrap_or_default()
            )
        }
    }
}

/// What follows from some statuses, to go after their own words.
fn sequels(stages: &Stages, user: &str) -> String {
    let test = Some(stages.only.clause("it", "the other creature")).filter(|test| !test.is_empty());
    let test = test.map(|test| format!(", if {test}")).unwrap_or_default();
    let all = [
        (&*format!("meanwhile, when {}{test}", occasions(&stages.when)), &stages.then),
        ("each failed save", &stages.fails),
        ("on a failed save, instead", &stages.worsens),
        ("afterwards", &stages.after),
    ];
    let given = all.into_iter().filter(|sequel| !sequel.1.is_empty());
    given.map(|(when, line)| format!("; {when}: {}", describe_from(user, line))).collect()
}

fn simple_phrase(simple: Simple) -> &'static str {
    match simple {
        Simple::Slain => "slain",
        Simple::Felled => "drops to 0 hit points",
        Simple::Save => "makes a saving throw",
        Simple::Stable => "stops making death saves",
        Simple::SecondWind => "uses its second wind",
        Simple::BasicAttack => "may make a basic attack",
        Simple::MeleeBasicAttack => "may make a melee basic attack",
        Simple::StandardAction => "may take a standard action",
        Simple::MoveAction => "may take a move action",
        Simple::LosesSurge => "loses a healing surge",
        Simple::SaveNewest => "makes a saving throw against its newest effect",
        Simple::SaveAll => "makes a saving throw against each effect",
        Simple::SaveOngoing => "makes a saving throw against ongoing damage",
        Simple::Charge => "may charge",
        Simple::DrawsAttack => "is attacked in the user's place",
        Simple::Charged => "open to a charge by the user",
        Simple::AttacksAlly => "makes a basic attack on an ally of its own, whom the user chooses",
        Simple::AttacksAllyInMelee => {
            "makes a melee basic attack on an ally of its own, whom the user chooses"
        }
        Simple::AttacksNearestAlly => "makes a basic attack on its nearest ally",
        Simple::JoinsAttack => "may make a basic attack on the power's target",
        Simple::JoinsAttackInMelee => "may make a melee basic attack on the power's target",
        Simple::Reroll => "has the attack rolled again",
        Simple::Follow => "the user steps after it",
        Simple::AidAttack => "the ally has +2 to its next attack on the enemy",
        Simple::AidDefense => "the ally has +2 to defenses against the enemy's next attack",
    }
}

pub(super) fn clause(test: &Test) -> String {
    test.clause("the user", "the target")
}

fn moved(force: Force) -> &'static str {
    match force {
        Force::Push => "pushed",
        Force::Pull => "pulled",
        Force::Slide => "slid",
        Force::Displace => "teleported",
    }
}
