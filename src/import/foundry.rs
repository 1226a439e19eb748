//! Actors exported from Foundry's dnd4e system.

use serde_json::Value;

use super::{
    block::{Block, Entry, abilities},
    pattern, plain, sections, whole, word_in,
};
use crate::{dice::DiceExpr, model::*};

/// Any value as text, since numbers come as numbers, strings or null.
fn text(from: &Value, path: &str) -> String {
    match from.pointer(path) {
        Some(Value::String(text)) => plain(text),
        Some(Value::Number(number)) => number.to_string(),
        _ => String::new(),
    }
}

fn number_at(from: &Value, path: &str) -> Option<i32> {
    whole(&text(from, path))
}

fn is_set(from: &Value, path: &str) -> bool {
    from.pointer(path) == Some(&Value::Bool(true))
}

fn list<'a>(from: &'a Value, path: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    from.pointer(path).and_then(Value::as_array).into_iter().flatten()
}

fn members<'a>(from: &'a Value, path: &str) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    from.pointer(path).and_then(Value::as_object).into_iter().flatten()
}

/// Older exports call it `data`.
fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

/// A number that is kept as `base`, or else only as `value`.
fn total(from: &Value, path: &str) -> Option<i32> {
    let at = |key| number_at(from, &format!("{path}/{key}"));
    at("base").filter(|&base| base != 0).or(at("value")).or(at("base"))
}

pub fn read(actor: &Value) -> Result<Block, String> {
    let data = if actor.is_object() { system(actor) } else { actor };
    if data.get("defences").is_none() {
        return Err("this JSON is not known; give a Foundry dnd4e actor or a Watabou dungeon".into());
    } else if text(actor, "/type").to_lowercase().contains("character") {
        return Err(
            "Foundry does not store a player character's totals; give its `.dnd4e` file instead".into()
        );
    }
    let (role, size) = (
        ["", "/primary", "/secondary"].map(|key| text(data, &format!("/details/role{key}"))).join(" "),
        text(data, "/details/size"),
    );
    let sizes = [("sm", Size::Small), ("lg", Size::Large), ("grg", Size::Gargantuan)];
    let mut block = Block {
        name: text(actor, "/name"),
        nature: ["origin", "type", "other"].map(|key| text(data, &format!("/details/{key}"))).join(" "),
        level: number_at(data, "/details/level"),
        role: word_in(&role),
        rank: word_in(&role).unwrap_or_default(),
        size: sizes
            .iter()
            .find(|short| short.0 == size)
            .map(|short| short.1)
            .or(size.parse().ok())
            .unwrap_or_default(),
        hp: number_at(data, "/attributes/hp/max"),
        defenses: ["ac", "fort", "ref", "wil"].map(|key| total(data, &format!("/defences/{key}"))),
        initiative: total(data, "/attributes/init"),
        ..Block::default()
    };
    block.entries = list(actor, "/items").filter_map(|item| entry(item, block.level.unwrap_or(1))).collect();
    for (ability, short) in abilities() {
        number_at(data, &format!("/abilities/{short}/value"))
            .into_iter()
            .for_each(|score| block.set_ability(ability, score));
    }
    let skills = [
        ("acr", Skill::Acrobatics),
        ("ath", Skill::Athletics),
        ("hea", Skill::Heal),
        ("prc", Skill::Perception),
        ("stl", Skill::Stealth),
    ];
    let bonus =
        |(key, skill)| Some((skill, total(data, &format!("/skills/{key}")).filter(|&bonus| bonus != 0)?));
    block.skills.extend(skills.into_iter().filter_map(bonus));
    let speed = |mode: &str| {
        Some((mode.to_owned(), number_at(data, &format!("/movement/{mode}/formula")).filter(|&n| n > 0)?))
    };
    let others: Vec<_> =
        ["fly", "swim", "climb", "burrow", "teleport"].into_iter().filter_map(speed).collect();
    block.list_speeds(total(data, "/movement/base"), &others);
    read_resistances(&mut block, data);
    Ok(block)
}

fn read_resistances(block: &mut Block, data: &Value) {
    for (kind, entry) in members(data, "/resistances") {
        let kind = if kind == "damage" { "all" } else { kind };
        let bonuses = list(entry, "/bonus").filter(|bonus| is_set(bonus, "/active"));
        let amounts: Vec<i32> = (bonuses.filter_map(|bonus| number_at(bonus, "/value")))
            .chain(number_at(entry, "/value"))
            .chain(number_at(entry, "/res"))
            .chain(number_at(entry, "/vuln").map(|amount| -amount.abs()))
            .collect();
        block.resist.extend(amounts.iter().max().filter(|&&n| n > 0).map(|n| format!("{n} {kind}")));
        block.vulnerable.extend(amounts.iter().min().filter(|&&n| n < 0).map(|n| format!("{} {kind}", -n)));
        block.immune.extend(is_set(entry, "/immune").then(|| kind.to_owned()));
    }
    let untyped = |key| list(data, &format!("/untypedResistances/{key}")).map(|item| text(item, ""));
    block.resist.extend(untyped("resistances"));
    block.vulnerable.extend(untyped("vulnerabilities"));
    block.immune.extend(untyped("immunities"));
}

/// HTML as lines of text.
fn unmarked(html: &str) -> String {
    let lines = pattern!(r"</(p|div|li|tr|h\d)>|<br\s*/?>").replace_all(html, "\n");
    let bare = pattern!(r"<[^<>]*>").replace_all(&lines, "");
    let text = pattern!(r"&(#?[a-z0-9]+);").replace_all(&bare, |found: &regex::Captures| {
        let named = [
            ("amp", '&'),
            ("lt", '<'),
            ("gt", '>'),
            ("quot", '"'),
            ("nbsp", ' '),
            ("rsquo", '\''),
            ("apos", '\''),
            ("ndash", '-'),
            ("minus", '-'),
        ];
        let numbered = || char::from_u32(found[1].strip_prefix('#')?.parse().ok()?);
        let letter =
            named.iter().find(|entity| entity.0 == &found[1]).map(|entity| entity.1).or_else(numbered);
        letter.map_or(found[0].to_owned(), String::from)
    });
    plain(&text)
}

fn entry(item: &Value, level: i32) -> Option<Entry> {
    let (kind, data) = (tidy(&text(item, "/type")), system(item.is_object().then_some(item)?));
    let (mut entry, prose) = (
        Entry { name: text(item, "/name"), ..Entry::default() },
        unmarked(&text(data, "/description/value")),
    );
    let is_lore = pattern!("^monster knowledge").is_match(&entry.name);
    if kind.contains("feat") && !is_lore {
        let aura = pattern!(r"(?m)\A(?:[a-z, ]{1,40}\n)?aura (\d+)\b;?").captures(&prose);
        entry.aura = aura
            .as_ref()
            .and_then(|found| whole(&found[1]))
            .or(number_at(data, "/auraSize"))
            .filter(|&size| size > 0);
        entry.body = prose[aura.map_or(0, |found| found[0].len())..].trim().into();
        return Some(entry);
    } else if !kind.starts_with("power") && data.get("useType").is_none() {
        return None;
    }
    let flags = |path| {
        members(data, path).filter(|flag| flag.1 == true && flag.0 != "physical").map(|flag| flag.0.as_str())
    };
    entry.keywords = flags("/damageType").chain(flags("/effectType")).collect::<Vec<_>>().join(", ");
    let recharge = [text(data, "/rechargeRoll"), text(data, "/rechargeCondition")].join(" ");
    entry.terms = format!("{}; {} {recharge}", text(data, "/actionType"), text(data, "/useType"));
    entry.basic = is_set(data, "/attack/isBasic") || text(data, "/subType") == "basic";
    entry.range = range(data);
    if is_set(data, "/attack/isAttack") {
        let defense = match tidy(&text(data, "/attack/def")).as_str() {
            "wil" => Some(Defense::Will),
            other => other.parse().ok(),
        };
        let bonus = formula(&text(data, "/attack/formula"), level).and_then(|sum| sum.fixed());
        entry.attack = bonus.zip(defense).map(|(bonus, defense)| ToHit { ability: None, bonus, defense });
        entry.damage = damage(data, level, &flags("/damageType").collect::<Vec<_>>().join(" "));
    }
    let details = ["/hit/detail", "/miss/detail", "/effect/detail"].map(|path| unmarked(&text(data, path)));
    let has_fields = details.iter().any(|detail| !detail.is_empty()) || entry.attack.is_some();
    if has_fields && !sections::to_hit().is_match(&prose) {
        write_from_fields(&mut entry, data, &details);
        entry.say("Special", &prose);
    } else {
        write_from_prose(&mut entry, &prose);
    }
    Some(entry)
}

fn write_from_fields(entry: &mut Entry, data: &Value, [hit, miss, effect]: &[String; 3]) {
    entry.say("Requirement", &text(data, "/requirement"));
    entry.say("Trigger", &text(data, "/trigger"));
    entry.say("Target", &text(data, "/target"));
    entry.say("Attack", &entry.attack.map(|attack| attack.to_string()).unwrap_or_default());
    if entry.attack.is_none() && is_set(data, "/attack/isAttack") {
        entry.say(
            "Special",
            &format!("attack {} vs {}", text(data, "/attack/formula"), text(data, "/attack/def")),
        );
    }
    [("Hit", hit), ("Miss", miss), ("Effect", effect)]
        .into_iter()
        .for_each(|(label, text)| entry.say(label, text));
}

/// The description repeats the stat block, starting with what the fields already say.
fn write_from_prose(entry: &mut Entry, prose: &str) {
    let repeated = pattern!(
        r"^(basic attack|(at-will|encounter|daily|recharge)\b[^✦]*(✦(?<keywords>.*))?",
        r"|(standard|move|minor|free|triggered|no|opportunity|immediate [a-z]+)( action)?)$"
    );
    let mut lines = prose.lines().peekable();
    while let Some(found) = lines.peek().copied().and_then(|line| repeated.captures(line)) {
        entry.keywords +=
            &found.name("keywords").map(|words| format!(", {}", words.as_str())).unwrap_or_default();
        lines.next();
    }
    // In the older layout, the trigger's line is followed by an effect with no label.
    let mut was_trigger = false;
    for line in lines {
        let label = if was_trigger && !line.contains(':') { "Effect: " } else { "" };
        entry.body += &format!("{label}{line};\n");
        was_trigger = line.starts_with("Trigger:");
    }
    entry.body = entry.body.replace(".;\n", ".\n");
}

fn range(data: &Value) -> Option<Range> {
    let (far, size) = (text(data, "/rangePower").replace(' ', ""), number_at(data, "/area").unwrap_or(0));
    let words = match text(data, "/rangeType").as_str() {
        "melee" | "touch" | "reach" => format!("melee {}", whole(&far).unwrap_or(1).max(1)),
        "range" => format!("ranged {far}"),
        "closeBurst" => format!("close burst {size}"),
        "closeBlast" => format!("close blast {size}"),
        "rangeBurst" | "rangeBlast" => format!("area burst {size} within {far}"),
        _ => return None,
    };
    words.parse().ok()
}

/// Dice and numbers, with the variables that a monster's formulas use.
fn formula(text: &str, level: i32) -> Option<DiceExpr> {
    let known = [("@lvhalf", level / 2), ("@lv", level), ("@atkMod", 0), ("@dmgMod", 0)];
    known
        .iter()
        .fold(text.to_owned(), |text, (name, value)| text.replace(name, &value.to_string()))
        .parse()
        .ok()
}

fn damage(data: &Value, level: i32, types: &str) -> Option<Damage> {
    let (count, die) = (text(data, "/hit/baseQuantity"), text(data, "/hit/baseDiceType"));
    let base = if die == "flat" { count } else { count + &die };
    let dice = formula(&text(data, "/hit/formula").replace("@powBase", &base), level)?;
    is_set(data, "/hit/isDamage").then(|| Damage { dice, types: types.parse().unwrap_or_default() })
}
