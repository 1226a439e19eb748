//! The clauses of rules prose that the game has effects for.

use regex::Captures;

use super::pattern;
use crate::model::*;

pub const DICE: &str = r"(?:\d*d\d+|\d+)(?: ?[+-] ?(?:\d*d\d+|\d+))*";
pub const TYPE: &str = "(?:acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)";
const CONDITION: &str = "(?<condition>blinded|dazed|dominated|grabbed|immobilized|helpless|marked|prone|restrained|slowed\
                         |stunned|unconscious|petrified|weakened|invisible|insubstantial)";
const THE_TARGET: &str = "(?:(?:the|each|that) (?:triggering )?(?:target|enemy|creature)s?|it|them)";
const SQUARES: &str = r"(?:back |away )?(?:up to )?(?<squares>\d+)(?: squares?)?";
const STAT: &str =
    "(?:attack(?: roll)?s|damage rolls|(?:all )?defenses|ac|fortitude|reflex|will|speed|saving throws)";

/// Who a clause's effects land on.
#[derive(Clone, Copy, PartialEq)]
pub enum Falls {
    /// "is dazed"
    OnSubject,
    /// "pushes the target 2 squares"
    FromSubject,
    /// "ongoing 5 damage"
    OnTarget,
}

pub fn count(word: &str) -> Option<u8> {
    let words: [&[&str]; 6] =
        [&["one", "once", "a", "an"], &["two", "twice"], &["three"], &["four"], &["five"], &["six"]];
    let by_word = words.iter().position(|names| names.contains(&tidy(word).as_str())).map(|at| at as u8 + 1);
    by_word.or_else(|| word.parse().ok().filter(|n| (1..=6).contains(n)))
}

/// The effects of a predicate in small letters. Statuses are given their durations later.
pub fn read(predicate: &str, speed: i32) -> Option<(Falls, Vec<Effect>)> {
    let (falls, written) = harm(predicate).or_else(|| state(predicate)).or_else(|| deed(predicate, speed))?;
    Some((falls, written.split('|').map(|effect| effect.parse().ok()).collect::<Option<_>>()?))
}

fn part<'a>(found: &'a Captures, name: &str) -> &'a str {
    found.name(name).map_or("", |part| part.as_str())
}

fn harm(text: &str) -> Option<(Falls, String)> {
    let damage = pattern!(
        r"^(?<verb>takes? |suffers? |deals? )?(?:an? )?(?:extra |additional )?(?<ongoing>ongoing )?(?<dice>",
        DICE,
        r")(?: extra)?(?<late> ongoing)?(?<types>(?: (?:and )?",
        TYPE,
        r",?)*)(?<word> damage)?$"
    );
    if pattern!("^(?:(?:takes?|deals?) )?half damage$").is_match(text) {
        return Some((Falls::OnTarget, "half damage".into()));
    }
    let found = damage.captures(text)?;
    let [verb, ongoing, late, dice, types, word] =
        ["verb", "ongoing", "late", "dice", "types", "word"].map(|name| part(&found, name));
    let falls = match verb.trim_end_matches([' ', 's']) {
        "" => Falls::OnTarget,
        "deal" => Falls::FromSubject,
        _ => Falls::OnSubject,
    };
    let is_amount = dice.contains('d') || !(word.is_empty() && types.is_empty() && ongoing.is_empty());
    is_amount.then(|| (falls, format!("{ongoing}{late} {dice}{types}")))
}

fn state(text: &str) -> Option<(Falls, String)> {
    let bonus = pattern!(
        r"^(?:takes?|suffers?|gains?|ha(?:s|ve)|gets?)? ?an? (?<by>[+-] ?\d+) (?<kind>[a-z]+ )?(?:penalty|bonus) (?:to|on) (?<stats>",
        STAT,
        "(?:(?:,| and|, and) (?:to )?",
        STAT,
        ")*)(?: defenses?)?$"
    );
    let written = if let Some(found) = pattern!("^(?:(?:is|are|becomes?|falls?) )?(?:also )?(?:knocked |rendered )?", CONDITION, "$").captures(text) {
        found["condition"].to_owned()
    } else if let Some(found) = bonus.captures(text) {
        let stats = pattern!(STAT).find_iter(&found["stats"]).map(|stat| match stat.as_str() {
            "saving throws" => "saves",
            "all defenses" => "defenses",
            "attacks" => "attack",
            stat => stat.trim_end_matches(" rolls"),
        });
        stats.map(|stat| format!("{} {}{stat}", &found["by"], part(&found, "kind"))).collect::<Vec<_>>().join("|")
    } else if let Some(found) = pattern!(r"^(?:gains?|has) (?<what>resist|vulnerab|regeneration)(?:le|ility)? (?<amount>\d+)(?: to)?(?: (?<type>all|", TYPE, "))?(?: damage)?$").captures(text) {
        format!("{} {} {}", found["what"].replace("vulnerab", "vulnerable"), &found["amount"], part(&found, "type"))
    } else if let Some(found) = pattern!("^(?:(?:is|are) )?(?<how>pushed|pulled|slid|slides) ", SQUARES, "$").captures(text) {
        format!("{} {}", force(&found["how"]), &found["squares"])
    } else if pattern!("^grants? combat advantage$").is_match(text) {
        "exposed".into()
    } else if pattern!("^(?:drops?|is reduced) to 0 hit points$").is_match(text) {
        "felled".into()
    } else {
        return None;
    };
    Some((Falls::OnSubject, written))
}

fn force(verb: &str) -> &'static str {
    ["push", "pull"].into_iter().find(|force| verb.starts_with(force)).unwrap_or("slide")
}

fn deed(text: &str, speed: i32) -> Option<(Falls, String)> {
    if let Some(found) =
        pattern!("^(?<how>push|pull|slide)e?s? ", THE_TARGET, " ", SQUARES, "$").captures(text)
    {
        return Some((Falls::FromSubject, format!("{} {}", &found["how"], &found["squares"])));
    } else if let Some(found) =
        pattern!("^(?:(?<verb>grab|mark)s? ", THE_TARGET, "|knocks? ", THE_TARGET, " prone)$").captures(text)
    {
        let condition = match part(&found, "verb") {
            "grab" => "grabbed",
            "mark" => "marked",
            _ => "prone",
        };
        return Some((Falls::FromSubject, condition.into()));
    }
    let movement = pattern!(
        r"^(?<gait>shift|teleport|move|fl)(?:s|y|ies)? (?:",
        SQUARES,
        "|(?:up to )?(?<half>half )?(?:its|his|her|your) speed)$"
    );
    let written = if let Some(found) = movement.captures(text) {
        let by_speed = (if found.name("half").is_some() { speed / 2 } else { speed }).to_string();
        let gait = if ["move", "fl"].contains(&&found["gait"]) { "walk" } else { &found["gait"] };
        format!("{gait} {}", found.name("squares").map_or(by_speed.as_str(), |squares| squares.as_str()))
    } else if let Some(found) =
        pattern!("^(?:regains?|heals?) (?<dice>", DICE, ")(?: additional)? hit points?$").captures(text)
    {
        format!("heal {}", &found["dice"])
    } else if let Some(found) = pattern!(r"^gains? (\d+) temporary hit points?$").captures(text) {
        format!("temporary {}", &found[1])
    } else {
        let plain = [
            ("spend a healing surge", "heal surge"),
            ("make a saving throw", "save"),
            ("make a basic attack", "basic-attack"),
        ];
        let said = text.replacen("s a ", " a ", 1).replace("melee ", "").replace(" as a free action", "");
        plain.iter().find(|phrase| phrase.0 == said)?.1.into()
    };
    Some((Falls::OnSubject, written))
}

/// A test such as "if the target is prone" or "against a bloodied target".
pub fn test(text: &str) -> Option<Test> {
    let of_target = pattern!(
        "^(?:if the target is (?:already )?(?<is>[a-z]+)|(?:against|to|vs) (?:an? )?(?<a>[a-z]+) (?:targets?|creatures?|enemy|enemies))$"
    );
    let advantage = pattern!(
        r"^(?:with combat advantage|(?:if|when) (?:[a-z'-]+ ){1,4}ha(?:s|ve) combat advantage(?: against (?:the target|it))?",
        r"|(?:if the target (?:is granting|grants)|against a (?:target|creature) (?:granting|that grants)) combat advantage(?: to [a-z' -]+)?)$"
    );
    if let Some(found) = of_target.captures(text) {
        return [part(&found, "is"), part(&found, "a")].concat().parse().ok();
    }
    let is_hurt =
        pattern!(r"^(?:while bloodied|(?:if|while) (?:you are|the (?:[a-z'-]+ ){1,3}is) bloodied)$")
            .is_match(text);
    (advantage.is_match(text).then_some(Test::Advantage)).or(is_hurt.then_some(Test::Bloodied(Party::User)))
}
