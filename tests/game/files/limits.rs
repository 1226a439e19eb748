//! Content that could go on for ever, or fill the memory, is refused as it is read.

use crate::commands::program::*;

const DAMAGE: &str = "damage = \"1d8+4\"";

#[track_caller]
fn assert_refused(text: &str, why: &str) {
    let error = Folder::of(text).run("check fight.toml").refused();
    assert_says(&error, &["fight.toml:", why]);
    assert!(error.len() < 2_000);
}

#[test]
fn half_damage_belongs_on_a_miss_line_however_deep_it_is() {
    for line in [
        "hit = ['half damage']",
        "hit = [{ if = 'nearest', do = [{ to = 'user', do = ['half damage'] }] }]",
        "hit = ['4']\nmiss = [{ attack = '+1 vs AC', hit = ['half damage'] }]",
        "hit = ['4']\neffect = ['half damage']",
    ] {
        assert_refused(&duel_with(DAMAGE, line), "outside a Miss line");
    }
    assert_refused(&duel_with(DAMAGE, "condition = 'prone'\nhalf_on_miss = true"), "no plain damage");
    let valid = duel_with(DAMAGE, "hit = ['4']\nmiss = [{ if = 'nearest', do = ['half damage'] }]");
    assert_says(&Folder::of(valid.replace("[15]", "[2]")).run("run fight.toml").ok(), &["takes 2 damage"]);
}

#[test]
fn effects_that_would_multiply_are_refused() {
    let group = |inner: &str| format!("{{ to = 'creatures within 9 of target', do = [{inner}] }}");
    let zone = |inner: &str| format!("{{ zone = {{ lasts = 'whole fight', do = [{inner}] }} }}");
    for (line, why) in [
        (format!("hit = [{}]", group(&group("'1'"))), "a group inside a group"),
        (format!("hit = [{}]", zone(&zone("'1'"))), "a zone that leaves a zone"),
        (format!("hit = [{}]", "'1', ".repeat(51)), "at most 50"),
        ("wound = { name = 'cut', do = [{ attack = '+9 vs AC', hit = ['1'] }] }".into(), "outside a power"),
        ("action = 'free'".into(), "might never end"),
    ] {
        assert_refused(&duel_with(DAMAGE, &line), why);
    }
}

#[test]
fn traits_aims_and_miscasts_have_the_same_limits() {
    let half = "do = ['half damage']";
    for text in [
        duel_with("hp = 30", &format!("hp = 30\nmiss_reaction = [{{ {half} }}]")),
        duel_with("hp = 30", &format!("hp = 30\naura = [{{ id = 'fog', size = 1, {half} }}]")),
        format!("aim = [{{ id = 'ear', anatomy = 'head', wound = {{ name = 'deaf', {half} }} }}]"),
        format!(
            "miscast = [{{ roll = '2-12', name = 'Pop', spell = 'misses', blasts = [{{ center = 'user', {half} }}] }}]"
        ),
    ] {
        assert_refused(&text, "outside a Miss line");
    }
}

#[test]
fn absurd_sizes_are_refused_with_their_limit() {
    for (old, new, why) in [
        ("ranged 10/20", "area burst 200 within 200".into(), "within 20"),
        ("hp = 30", "hp = 9999999999".into(), "100000"),
        ("id = \"goblin\"", format!("id = '{}'", "g".repeat(70_000)), "60 characters"),
        ("\"hero\"", format!("'{}'", "é".repeat(70_000)), "hero, monster"),
        ("\"A duel\"", "[".repeat(10_000), "nested too deeply"),
    ] {
        assert_refused(&duel_with(old, &new), why);
    }
}

#[test]
fn a_rules_file_cannot_lead_back_to_itself() {
    assert_refused("rules = 'fight.toml'", "only a scenario file can name");
    assert_refused(&duel_with("[\"line\", \"scatter\"]", "'fight.toml'"), "not a rules file");
}
