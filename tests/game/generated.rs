//! Scenarios made from a seed, under any mix of switches and options. The soak example plays these too.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use nearmiss::Scenario;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use toml::{Table, Value};

const SWITCHES: &str = "line scatter sweep flail openings miss-reactions overkill ongoing movement \
                        initiative-slip player-rolls unseen miscasts";
const CONDITIONS: &str = "blinded dazed dominated grabbed immobilized helpless marked prone restrained slowed \
                          stunned surprised unconscious petrified weakened hidden invisible insubstantial drunk";

/// Between them these use every kind of range, action, trigger and effect. `CONDITION` stands for any.
const POWERS: &[&str] = &[
    "range = 'melee 2', targets = 2, attack = '+6 vs AC', hit = ['1d6+2', 'CONDITION (save ends)']",
    "range = 'melee 1', basic = true, attack = '+6 vs AC', hit = ['1d8', 'CONDITION (save ends)']",
    "range = 'melee 1', basic = true, attack = '+6 vs AC', hit = ['2', 'slide 2']",
    "range = 'melee 1', attack = '+6 vs Fortitude', hit = ['1d8', 'push 2', 'follow'], half_on_miss = true",
    "range = 'melee 1', action = 'minor', attack = '+4 vs Reflex', hit = ['grabbed', 'ongoing 2 acid']",
    "range = 'melee 1', attack = '+6 vs AC', hit = ['1d6', { to = 'one of enemies within 1 of user', \
     attack = '+5 vs AC', hit = ['1d4', 'prone'], miss = ['1'] }]",
    "range = 'ranged 4/8', targets = 3, keywords = ['piercing'], attack = '+5 vs AC', hit = ['1d6+1', 'pull 2']",
    "range = 'ranged 6', keywords = ['spell'], attack = '+5 vs Will', \
     hit = ['1d10 psychic', \"CONDITION (until end of target's next turn)\"]",
    "range = 'ranged 6', keywords = ['spell'], usage = 'recharge 4', attack = '+5 vs Reflex', \
     hit = ['2d6 fire and cold', 'CONDITION (sustain minor)'], wound = { name = 'seared', do = ['ongoing 5'] }",
    "range = 'close burst 2', keywords = ['spell'], attack = '+4 vs Fortitude', hit = ['1d6 thunder', 'push 1'], \
     half_on_miss = true, defend = { reflex = 1 }",
    "range = 'close blast 3', usage = 'encounter', attack = '+5 vs Reflex', crit = '1d6', \
     hit = ['2d6', { attack = '+4 vs Will', hit = ['CONDITION (save ends)'] }]",
    "range = 'area burst 1 within 6', keywords = ['spell'], usage = 'daily', attack = '+5 vs Reflex', hit = ['1d8'], \
     effect = [{ zone = { lasts = 'sustain minor', terrain = 'heavily-obscured', do = ['2', 'slide 1'] } }]",
    "range = 'personal', action = 'move', usage = 'recharge 3', effect = ['teleport 4']",
    "range = 'ranged 5', action = 'free', usage = 'encounter', whom = 'allies', effect = ['basic attack', 'walk 2']",
    "range = 'close burst 3', action = 'minor', usage = 'encounter', whom = 'party', \
     effect = ['heal surge + 1d4', 'save', 'temporary 3']",
    "range = 'personal', action = 'minor', effect = [{ to = 'one of creatures within 3 of user', do = ['1'] }]",
    "range = 'personal', action = 'interrupt', triggers = ['targeted', 'hit'], effect = ['shift 2']",
    "range = 'ranged 5', action = 'interrupt', triggers = ['ally-hit', 'enemy-attacks'], keywords = ['spell'], \
     attack = '+5 vs Will', hit = ['1d6', 'slide 2', 'CONDITION (save ends)']",
    "range = 'melee 1', action = 'reaction', triggers = ['missed', 'enemy-approaches', 'mark-shifts'], \
     attack = '+6 vs AC', hit = ['1d6', 'push 2', 'marked']",
    "range = 'close burst 1', action = 'reaction', triggers = ['bloodied', 'damaged', 'enemy-moves'], \
     attack = '+4 vs Reflex', hit = ['3'], effect = [{ to = 'user', do = ['teleport 2'] }]",
];

const TRAITS: &[&str] = &[
    "rank = 'minion'",
    "rank = 'elite'",
    "rank = 'solo'",
    "team = 'rivals'",
    "flies = true",
    "threatening_reach = true",
    "regeneration = 1",
    "temp_hp = 4",
    "cha = -3",
    "conditions = ['CONDITION']",
    "conditions = ['hidden']",
    "resist = { all = 1 }, vulnerable = { fire = 5 }, immune = ['psychic']",
    "striker = { name = 'Edge', damage = '1d6', if = 'advantage' }",
    "aura = [{ id = 'dread', size = 2, whom = 'enemies', grants = ['-1 attack'], do = ['1', 'pull 1'] }]",
    "relentless = [{ when = 'turn-end', target = 'adjacent-enemies', damage = '1d2', do = ['push 1'] }]",
    "relentless = [{ when = 'turn-start', target = 'grabbed', damage = '2' }]",
    "miss_reaction = [{ do = ['push 1'] }, { margin = 4, do = [{ to = 'user', do = ['basic attack'] }] }]",
];

static BUILT_IN: LazyLock<Vec<Table>> = LazyLock::new(|| {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenarios")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap().parse().unwrap()).collect()
});

/// One seed in four gives a built-in scenario, and the rest a crowded board of odd creatures.
pub fn text(seed: u64) -> String {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut file = if seed.is_multiple_of(4) { BUILT_IN.choose(rng).unwrap().clone() } else { brawl(rng) };
    file.extend(rules(rng));
    file.to_string()
}

pub fn scenario(seed: u64) -> Scenario {
    Scenario::from_toml("generated", &text(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

fn keys(text: &str, rng: &mut Rng) -> Table {
    let condition = *CONDITIONS.split_whitespace().collect::<Vec<_>>().choose(rng).unwrap();
    let table = format!("{{ {} }}", text.replace("CONDITION", condition));
    table.parse::<Value>().unwrap().try_into().unwrap()
}

fn rules(rng: &mut Rng) -> Table {
    let share = *[0.2, 0.5, 0.9].choose(rng).unwrap();
    let switches: Vec<&str> = SWITCHES.split_whitespace().filter(|_| rng.random_bool(share)).collect();
    let options = [
        "line_before_target = true",
        "sweep_stops_on_hit = true",
        "overkill_needs_bloodied = true",
        "overkill_saves = true",
        "aim_penalty = 2",
        "ongoing_turns = 'heroes'",
        "monsters_charge = true",
        "counter_costs_immediate = true",
        ["defense_dc = 'level'", "defense_dc = 'hit-dice'"].choose(rng).unwrap(),
        "defense_dc_base = 12",
    ];
    let options: Vec<&str> = options.into_iter().filter(|_| rng.random_ratio(1, 3)).collect();
    keys(&format!("rules = {switches:?}, options = {{ {} }}", options.join(", ")), rng)
}

fn brawl(rng: &mut Rng) -> Table {
    let (width, height) = (rng.random_range(5..10), rng.random_range(4..8));
    let terrain = b"..............##::~%^";
    let mut map: Vec<Vec<u8>> =
        (0..height).map(|_| (0..width).map(|_| *terrain.choose(rng).unwrap()).collect()).collect();
    let (mut taken, mut creatures) = (Vec::new(), Vec::new());
    for _ in 0..rng.random_range(3..10) {
        let (size, side) = if rng.random_ratio(1, 6) { ("large", 2) } else { ("medium", 1) };
        let (x, y) = (rng.random_range(0..=width - side), rng.random_range(0..=height - side));
        let squares: Vec<_> = (0..side * side).map(|n| (x + n % side, y + n / side)).collect();
        if squares.iter().any(|square| taken.contains(square)) {
            continue;
        }
        for &(x, y) in &squares {
            map[y][x] = if map[y][x] == b'#' { b'.' } else { map[y][x] };
        }
        taken.extend(squares);
        let at = format!("{}{}", char::from(b'A' + x as u8), y + 1);
        creatures.push(creature(creatures.len(), &at, size, rng));
    }
    let map = String::from_utf8(map.join(&b'\n')).unwrap();
    Table::from_iter([("map".into(), map.into()), ("creature".into(), creatures.into())])
}

fn creature(index: usize, at: &str, size: &str, rng: &mut Rng) -> Table {
    let (kind, hp) = (["hero", "monster"][index % 2], rng.random_range(6..25));
    let basics =
        format!("id = 'c{index}', kind = '{kind}', at = '{at}', size = '{size}', hp = {hp}, ac = 15");
    let mut creature = keys(&basics, rng);
    for _ in 0..rng.random_range(0..4) {
        creature.extend(keys(TRAITS.choose(rng).unwrap(), rng));
    }
    let blade =
        "range = 'melee 1', basic = true, keywords = ['slashing'], attack = '+6 vs AC', damage = '1d8+3'";
    let powers: Vec<Table> = (0..rng.random_range(2..6))
        .map(|n| {
            let power = if n == 1 { blade } else { POWERS.choose(rng).unwrap() };
            keys(&format!("id = 'p{n}', {power}"), rng)
        })
        .collect();
    creature.insert("power".into(), powers.into());
    creature
}
