//! An actor's powers and traits.

use serde_json::Value;

use super::formulas::Formulas;
use super::json::{active_effects, is_set, list, members, number_at, strip_html, system, text};
use crate::import::block::Entry;
use crate::import::power::to_hit;
use crate::import::prose::{TYPE, difference};
use crate::import::{integer, pattern};
use crate::model::{Defense, Range, ToHit, tidy};

pub fn entry(item: &Value, formulas: &Formulas) -> Option<Entry> {
    let (kind, data) = (tidy(&text(item, "/type")), system(item.is_object().then_some(item)?));
    let mut entry = Entry { name: text(item, "/name"), ..Entry::default() };
    let prose = strip_html(&text(data, "/description/value"));
    if pattern!("^monster knowledge").is_match(&entry.name) {
        return None;
    } else if kind.contains("feat") {
        let aura = pattern!(r"(?m)\A(?:[a-z, ]{1,40}\n)?aura (\d+)\b;?").captures(&prose);
        let size = aura.as_ref().and_then(|found| integer(&found[1])).or(number_at(data, "/auraSize"));
        entry.aura = size.filter(|&size| size > 0);
        entry.body = prose[aura.map_or(0, |found| found[0].len())..].trim().into();
        return Some(entry);
    } else if !kind.starts_with("power") && data.get("useType").is_none() {
        return None;
    }
    entry.keywords =
        flags(data, "/damageType").chain(flags(data, "/effectType")).collect::<Vec<_>>().join(", ");
    entry.basic = is_set(data, "/attack/isBasic") || text(data, "/subType") == "basic";
    let rules = without_heading(&mut entry, &prose, data);
    entry.terms += &terms(data);
    let formulas = formulas.for_power(data);
    let mut unread = read_numbers(&mut entry, data, &formulas);
    unread.extend(active_effects(item));
    write_rules(&mut entry, data, &rules, &formulas);
    unread.iter().for_each(|text| entry.add_line("Special", text));
    Some(entry)
}

fn flags<'a>(data: &'a Value, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_on = |flag: &(&String, &Value)| flag.1 == true && !["physical", "damage"].contains(&&**flag.0);
    members(data, path).filter(is_on).map(|flag| flag.0.as_str())
}

/// The action and the usage that the fields give.
fn terms(data: &Value) -> String {
    let (usage, uses) = (text(data, "/useType"), number_at(data, "/uses/max").unwrap_or(1));
    let usage = match &*usage {
        "other" | "item" | "" => String::new(),
        "recharge" => format!("recharge {}", text(data, "/rechargeRoll")),
        "encounter" | "daily" if uses > 1 => format!("{}/{usage}", uses.min(9)),
        _ => usage,
    };
    let condition =
        Some(text(data, "/rechargeCondition")).filter(|text| !text.is_empty() && usage.starts_with("re"));
    let condition = condition.map(|text| format!("; recharge {}", text.replace(',', ""))).unwrap_or_default();
    let per = text(data, "/uses/per");
    let once = if ["round", "turn"].contains(&&*per) { format!("; 1/{per}") } else { String::new() };
    format!("{}; {usage}{condition}{once}", text(data, "/actionType"))
}

/// Reads the lines of terms and keywords that a description opens with, and gives the rules that follow.
fn without_heading(entry: &mut Entry, prose: &str, data: &Value) -> String {
    let is_terms = pattern!(
        r"^(?:(?:\d ?/ ?)?(?:at-will|encounter|daily|recharges?)\b[^:.]*",
        r"|(?:standard|move|minor|free|triggered|no|opportunity|immediate [a-z]+)(?: action)?(?: ?[,;(1][^:.]*)?)$"
    );
    let known: String = list(data, "/keyWords").map(|word| tidy(&text(word, ""))).collect();
    let is_keywords = |line: &str| {
        let letters = |text: &str| tidy(text).replace([',', ' '], "");
        letters(line) == letters(&known)
            || pattern!("^(?:(?:", TYPE, "|weapon|healing|teleportation),? ?)+$").is_match(line)
    };
    let mut lines = prose.lines().peekable();
    while let Some(line) = lines.peek() {
        let (terms, keywords) =
            line.split_once('✦').map_or((*line, ""), |(terms, more)| (terms.trim(), more));
        if is_terms.is_match(terms) {
            entry.terms += &format!("{terms}; ");
        } else if !terms.eq_ignore_ascii_case("basic attack") && !is_keywords(terms) {
            break;
        }
        let usage = pattern!(r"\bat-will\b").find(keywords).map_or(keywords.len(), |found| found.start());
        let (keywords, usage) = keywords.split_at(usage);
        entry.terms.extend((!usage.is_empty()).then(|| format!("{usage}; ")));
        entry.keywords += &format!(", {keywords}");
        lines.next();
    }
    // In the older layout, the trigger's line is followed by an effect with no label.
    let (mut rules, mut was_labeled) = (String::new(), false);
    for line in lines {
        let label = if was_labeled && !pattern!(r"^[a-z ()]+:").is_match(line) { "Effect: " } else { "" };
        rules += &format!("{label}{line};\n");
        was_labeled = pattern!("^(trigger|requirement):").is_match(line);
    }
    let glued = pattern!(r"(?-i)(vs\.? (?:AC|Fortitude|Reflex|Will))([A-Z])");
    glued.replace_all(&rules.replace(".;\n", ".\n"), "$1; $2").into_owned()
}

/// Reads the range, the attack and its damage, and gives the fields that could not be read.
fn read_numbers(entry: &mut Entry, data: &Value, formulas: &Formulas) -> Vec<String> {
    entry.range = range(data);
    if !is_set(data, "/attack/isAttack") {
        return Vec::new();
    }
    let defense = match tidy(&text(data, "/attack/def")).as_str() {
        "wil" => Some(Defense::Will),
        other => other.parse().ok(),
    };
    let bonus = formulas.value(&text(data, "/attack/formula")).and_then(|sum| sum.fixed());
    entry.attack = bonus.zip(defense).map(|(bonus, defense)| ToHit { ability: None, bonus, defense });
    let types = flags(data, "/damageType").collect::<Vec<_>>().join(" ");
    let first = is_set(data, "/hit/isDamage").then(|| (text(data, "/hit/formula"), types));
    // A part is `[formula, type]`, or in newer exports `{ formula, type: [...] }`.
    let more = list(data, "/damage/parts").map(|part| {
        let listed = list(part, "/type").map(|kind| text(kind, ""));
        let types: Vec<String> = listed.chain([text(part, "/type"), text(part, "/1")]).collect();
        (text(part, "/formula") + &text(part, "/0"), types.join(" "))
    });
    let mut unread = Vec::new();
    for (formula, types) in first.into_iter().chain(more).filter(|part| !part.0.is_empty()) {
        match formulas.damage(&formula, &types).filter(|_| unread.is_empty()) {
            Some(damage) => entry.damage.extend(Some(damage).filter(|damage| damage.dice.maximum() > 0)),
            None => unread.push(format!("its damage field says {formula} {types}")),
        }
    }
    let crit = formulas.value(&text(data, "/hit/critFormula")).filter(|crit| crit.fixed().is_none());
    entry.crit = crit
        .zip(entry.damage.first())
        .and_then(|(crit, first)| difference(&crit, &first.dice.maximum().into()));
    unread
}

fn range(data: &Value) -> Option<Range> {
    let (far, size) = (text(data, "/rangePower").replace(' ', ""), number_at(data, "/area").unwrap_or(0));
    let words = match text(data, "/rangeType").as_str() {
        "melee" | "touch" | "reach" => format!("melee {}", integer(&far).unwrap_or(1).max(1)),
        "range" => format!("ranged {far}"),
        "closeBurst" => format!("close burst {size}"),
        "closeBlast" => format!("close blast {size}"),
        "rangeBurst" => format!("area burst {size} within {far}"),
        // A square with an odd side is a burst around its middle.
        "rangeBlast" if size % 2 == 1 => format!("area burst {} within {far}", size / 2),
        _ => return None,
    };
    words.parse().ok()
}

/// The description is the rules if it is a whole stat block, or if the fields have none. Each field adds what the
/// description does not say.
fn write_rules(entry: &mut Entry, data: &Value, rules: &str, formulas: &Formulas) {
    let field = |path: &str| strip_html(&text(data, path));
    let is_attack = is_set(data, "/attack/isAttack");
    let has_details =
        ["/hit/detail", "/miss/detail", "/effect/detail"].iter().any(|path| !field(path).is_empty());
    let is_described =
        to_hit().is_match(rules) || !(has_details || entry.attack.is_some() || rules.is_empty());
    if is_described {
        entry.body = rules.into();
    } else {
        let shape = match text(data, "/rangeType").as_str() {
            "wall" => format!("area wall {} within {}; ", field("/area"), field("/rangePower")),
            "rangeBlast" if entry.range.is_none() => {
                format!("area blast {} within {}; ", field("/area"), field("/rangePower"))
            }
            _ => String::new(),
        };
        entry.add_line(
            "Attack",
            &(shape + &entry.attack.map(|attack| attack.to_string()).unwrap_or_default()),
        );
        if is_attack && entry.attack.is_none() {
            entry.add_line(
                "Requirement",
                &format!("an attack of {} vs {}", field("/attack/formula"), field("/attack/def")),
            );
        }
    }
    let miss = match formulas.damage(&field("/miss/formula"), "") {
        _ if rules.contains("Miss:") || !field("/miss/detail").is_empty() => field("/miss/detail"),
        _ if is_set(data, "/miss/halfDamage") => "Half damage".into(),
        Some(damage) => format!("{damage} damage"),
        None => field("/miss/formula"),
    };
    let fields = [
        ("Requirement".to_owned(), field("/requirement")),
        ("Requirement".into(), field("/requirements")),
        ("Trigger".into(), field("/trigger")),
        ("Target".into(), field("/target")),
        ("Hit".into(), field("/hit/detail")),
        ("Miss".into(), miss),
        ("Effect".into(), field("/effect/detail")),
        ("Special".into(), field("/special")),
        ("Special".into(), field("/attack/detail")),
        (format!("Sustain {}", field("/sustain/actionType")).trim().into(), field("/sustain/detail")),
    ];
    let more = list(data, "/specialAdd/parts").map(|part| ("Special".into(), strip_html(&text(part, ""))));
    for (label, text) in fields.into_iter().chain(more) {
        if !is_described || !tidy(rules).contains(tidy(&text).trim_end_matches('.')) {
            let is_second_effect = label == "Effect" && is_described;
            entry.add_line(if is_second_effect { "Special" } else { &label }, &text);
        }
    }
    let told = tidy(&entry.body);
    if is_set(data, "/hit/isHealing") && !pattern!("hit points|surge").is_match(&told) {
        entry.add_line(
            "Special",
            &format!("its healing field says {} {}", field("/hit/healFormula"), field("/hit/healSurge")),
        );
    }
    if is_set(data, "/hit/isDamage") && !is_attack && !is_described && !told.contains("damage") {
        entry.add_line("Special", &format!("its damage field says {}", field("/hit/formula")));
    }
    if !is_described {
        entry.add_line("Special", rules);
    }
}
