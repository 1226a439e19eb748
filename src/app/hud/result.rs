//! How the fight ended, and what everyone did in it.

use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, vec2};

use super::context::HudView;
use crate::app::ui::{creature, icon, medals, paint, theme, widgets};
use crate::campaign::{Chapter, Medal};
use crate::engine::Entry;
use crate::fight::{Record, Summary};
use crate::model::{Cast, Cause, CreatureId, Outcome};
use crate::rulebook::Rulebook;
use crate::rules::{Damaged, FightEnded};
use crate::table::Game;

const ROW: f32 = 26.0;
/// Each column's heading, its right edge from the right of the table, and what it means.
const COLUMNS: [(&str, f32, &str); 5] = [
    ("dealt", 330.0, "Damage to enemies."),
    ("to friends", 250.0, "Damage to its own side, from strays, areas and miscasts."),
    ("taken", 185.0, "Damage from anything."),
    ("hits", 105.0, "Hit rate against intended targets."),
    ("expected", 18.0, "Hits expected with average dice."),
];

pub fn show(ui: &mut Ui, view: &HudView, outcome: Outcome) {
    let (cast, seats, journal) = (view.cast(), &view.game, view.game.journal());
    let is_solo = cast.teams().filter(|&team| seats.is_human(team)).count() == 1;
    let (headline, color) = match outcome {
        Outcome::Won(team) if is_solo && seats.is_human(team) => ("Victory".into(), theme::BRASS),
        Outcome::Won(_) if is_solo => ("Defeat".into(), theme::RED),
        Outcome::Won(team) => (format!("{} win", cast[team].title()), theme::team_style(cast, team).0),
        Outcome::Draw => ("A draw".into(), theme::PARCHMENT),
    };
    let goal = journal.last().and_then(Entry::get::<FightEnded>).and_then(|ended| ended.goal.as_ref());
    let how = goal.map(|goal| goal.as_ending(cast)).unwrap_or_default();
    ui.set_width(620.0);
    ui.vertical_centered(|ui| {
        widgets::truncated(ui, widgets::strong(headline, 40.0, color));
        let line = format!("{}, round {}. {how}", view.game.scenario.name, view.playback.round);
        ui.label(RichText::new(line).color(theme::FADED));
    });

    let top = ui.cursor().top();
    best_miss(journal, cast).into_iter().for_each(|text| {
        ui.vertical_centered(|ui| ui.label(RichText::new(text).size(14.0).color(theme::AMBER)));
    });
    if let Some((chapter, game)) = view.game.finished_chapter() {
        chapter_result(ui, chapter, game);
    }
    let used = ui.cursor().top() - top;

    let summary = Summary::of(journal, cast);
    let mut creatures: Vec<CreatureId> =
        cast.ids().filter(|creature| summary.records[creature.index()] != Record::default()).collect();
    let record = |creature: CreatureId| &summary.records[creature.index()];
    creatures.sort_by_key(|&it| (cast[it].team != cast.home_team(), cast[it].team, -record(it).dealt));
    headings(ui);
    let room = ui.ctx().content_rect().height() - 330.0 - used;
    widgets::scroll(room.max(2.0 * ROW)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        creatures.into_iter().for_each(|creature| row(ui, view, creature, record(creature)));
    });
    rule_counts(ui, &view.game.scenario.rules, &summary);
}

/// The stray that dealt most damage.
fn best_miss(journal: &[Entry], cast: &Cast) -> Option<String> {
    let strays = journal.iter().filter_map(Entry::get::<Damaged>).filter(|hurt| hurt.cause == Cause::Stray);
    let best = strays.filter(|hurt| hurt.amount > 0).max_by_key(|hurt| hurt.amount)?;
    let (source, victim) = (&cast[best.source?], &cast[best.creature]);
    let whose = if source.team == victim.team { ", a friend," } else { "" };
    Some(format!("The best miss: {} hit {}{whose} for {}.", source.name, victim.name, best.amount))
}

fn chapter_result(ui: &mut Ui, chapter: &Chapter, game: &Game) {
    let (fight, earned) = (&game.fight, chapter.medals_for(&game.fight));
    if earned.is_empty() {
        return;
    }
    ui.vertical_centered(|ui| ui.label(RichText::new(&*chapter.ending).size(15.0).color(theme::PARCHMENT)));
    ui.add_space(4.0);
    if let Some(why) = chapter.disqualifies(game) {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(format!("No medals, because {why}.")).color(theme::AMBER))
        });
        return;
    }
    let progress = chapter.feat.progress(chapter.feat.count(fight.journal(), fight.cast()));
    for &medal in Medal::ALL {
        let count = if medal == Medal::Feat { format!(" ({progress})") } else { String::new() };
        medals::line(ui, medal, earned.contains(&medal), &format!("{}{count}", chapter.task(medal)));
    }
}

fn headings(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    for (heading, inset, meaning) in COLUMNS {
        let at = rect.right_bottom() - vec2(inset, 0.0);
        let written =
            ui.painter().text(at, Align2::RIGHT_BOTTOM, heading, theme::regular(12.0), theme::FADED);
        ui.interact(written, ui.id().with(heading), Sense::hover()).on_hover_text(meaning);
    }
}

fn row(ui: &mut Ui, view: &HudView, creature: CreatureId, record: &Record) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let (sheet, color) = (&view.cast()[creature], theme::color_of(view.cast(), creature));
    let is_down = view.tokens.shown(creature).hp <= 0;
    let face = egui::Rect::from_min_size(rect.min, vec2(ROW - 2.0, ROW - 2.0));
    let tint = if is_down { Color32::from_gray(110) } else { Color32::WHITE };
    creature::portrait(ui.painter(), face, view.art.figure(sheet), (1.0, color), tint);
    let name = format!("{}{}", if is_down { format!("{} ", icon::SKULL) } else { String::new() }, sheet.name);
    let at = rect.left_center() + vec2(ROW + 6.0, 0.0);
    paint::fitted(ui.painter(), at, &name, theme::bold(13.5), color, 205.0);

    let some = |number: i32| if number == 0 { "-".into() } else { number.to_string() };
    let [hits, expected] = match record.attacks {
        0 => ["-", "-"].map(String::from),
        attacks => [format!("{} of {attacks}", record.hits), format!("{:.1}", record.expected_hits)],
    };
    let cells = [some(record.dealt), some(record.friendly_fire), some(record.taken), hits, expected];
    widgets::set_label(&response, egui::WidgetType::Label, || {
        format!("{}: {}", sheet.name, cells.join(", "))
    });
    for (index, (cell, (_, inset, _))) in cells.into_iter().zip(COLUMNS).enumerate() {
        let color = if index == 1 && record.friendly_fire > 0 { theme::AMBER } else { theme::PARCHMENT };
        let at = rect.right_center() - vec2(inset, 0.0);
        paint::right_aligned(ui.painter(), at, cell, theme::bold(13.5), color);
    }
}

fn rule_counts(ui: &mut Ui, rules: &Rulebook, summary: &Summary) {
    if rules.switches.is_empty() {
        return;
    }
    widgets::caption(ui, "How often each house rule fired");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 2.0);
        for switch in &rules.switches {
            let count = summary.fired.get(switch).copied().unwrap_or(0);
            let color = if count > 0 { theme::AMBER } else { theme::FADED };
            let text = widgets::strong(format!("{} ×{count}", switch.title()), 13.0, color);
            ui.add(egui::Label::new(text).extend()).on_hover_text(switch.summary);
        }
    });
}
