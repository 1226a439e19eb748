//! Acts on the player's intents: changes the selection, or gives an order.

use bevy::prelude::*;

use super::aims::LatestAims;
use super::options::OrderOptions;
use super::pending_blow::PendingBlow;
use super::preview::OrderPreview;
use super::selection::{Intent, Selection, Tool};
use super::threat_range::ThreatRange;
use crate::app::input::{Bindings, Control, Controls};
use crate::app::session::{FightSystems, GameMut, Notice, reset};
use crate::app::ui::Screen;
use crate::app::view::{Pointer, Tokens, VisibleGame};
use crate::content::Settings;
use crate::model::{Id, Order};
use crate::rules::Ruling;
use crate::table::Game;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .add_systems(OnEnter(Screen::Fight), reset::<Selection>)
        .add_systems(Update, read_keys.in_set(FightSystems::Input))
        .add_systems(Update, apply_intents.in_set(FightSystems::Decide));
}

fn read_keys(
    controls: Controls,
    options: Res<OrderOptions>,
    (selection, latest): (Res<Selection>, Res<LatestAims>),
    mut intents: MessageWriter<Intent>,
) {
    for control in controls.get_just_pressed() {
        let card = Control::CARDS.iter().zip(options.page(selection.page)).find(|(key, _)| **key == control);
        let usable = card.map(|(_, card)| card).filter(|card| card.refusal.is_none());
        intents.write_batch(usable.map(|card| card.intent.clone()));
        intents.write_batch(match control {
            Control::Confirm => Some(Intent::ClickBoard),
            Control::EndTurn => Some(Intent::Finish),
            Control::MoreActions => Some(Intent::TurnPage),
            Control::Threats => Some(Intent::ToggleThreats),
            Control::Back => Some(Intent::Back),
            Control::NextAim => {
                let possible = latest.aims.iter().filter(|aim| aim.chance > 0.0).map(|aim| &aim.id);
                let aims: Vec<&Id> = match latest.attack.is_empty() {
                    true => options.aims.iter().map(|aim| &aim.id).collect(),
                    false => possible.collect(),
                };
                let chosen = aims.iter().position(|&aim| Some(aim) == selection.aim.as_ref());
                Some(Intent::Aim(aims.get(chosen.map_or(0, |index| index + 1)).copied().cloned()))
            }
            _ => None,
        });
    }
}

pub(super) fn apply_intents(
    (mut intents, controls): (MessageReader<Intent>, Controls),
    (mut game, mut visible, mut notice): (GameMut, ResMut<VisibleGame>, ResMut<Notice>),
    (mut selection, mut threats): (ResMut<Selection>, ResMut<ThreatRange>),
    (options, preview, pointer, tokens): (Res<OrderOptions>, Res<OrderPreview>, Res<Pointer>, Tokens),
    (mut pending, settings, bindings): (ResMut<PendingBlow>, Res<Settings>, Res<Bindings>),
) {
    // After one intent has changed the game, the rest are dropped: they were meant for the old question.
    let mut is_asked = options.built_for.is_some();
    for intent in intents.read() {
        if !is_asked {
            continue;
        }
        let pointed =
            pointer.tile.and_then(|tile| tokens.at(tile.square)).filter(|_| preview.order.is_none());
        let mover = pointed.filter(|&pointed| options.moves.iter().any(|mover| mover.creature == pointed));
        let picking = mover.filter(|_| *intent == Intent::ClickBoard).map(Intent::PickMover);
        let order = match (picking.as_ref().unwrap_or(intent), selection.tool, options.creature) {
            (&Intent::PickMover(creature), ..) => {
                game.change(|game| game.pick_mover(creature));
                (*selection, is_asked) = (default(), false);
                None
            }
            (&Intent::PlayByHand(note), _, actor) => {
                let words =
                    actor.and_then(|actor| Some((actor, visible.cast()[actor].notes.get(note)?.clone())));
                let ruling = words.map(|(creature, words)| Ruling::ByHand { creature, words });
                is_asked =
                    ruling.is_none_or(|ruling| game.try_change(|game| game.apply_ruling(ruling)).is_err());
                None
            }
            (Intent::Finish, ..) if !options.moves.is_empty() => {
                game.change(Game::confirm_moves);
                (*selection, is_asked) = (default(), false);
                None
            }
            (Intent::Finish, _, Some(actor))
                if settings.general.confirm_unused_turn && options.is_unused() && !selection.is_warned =>
            {
                let (name, key) = (visible.cast().name(actor), bindings.name(Control::EndTurn));
                notice.0 = Some(format!(
                    "{name} has done nothing yet. To end the turn anyway, press {key} or End turn again."
                ));
                selection.is_warned = true;
                None
            }
            (Intent::Finish, ..) => options.decline.clone(),
            (Intent::Give(order), ..) => Some(order.clone()),
            (&Intent::SelectTool(Tool::Power(power)), Tool::Ready(trigger), Some(actor)) => {
                Some(Order::Ready(visible.cast()[actor][power].id.clone(), trigger))
            }
            (Intent::SelectTool(tool), held, _) if *tool == held && preview.needs_no_pointing => {
                preview.order.clone()
            }
            (&Intent::SelectTool(tool), held, _) => {
                let tool = if tool == held { Tool::Auto } else { tool };
                // A trigger is followed by the choice of a power, which is on the first page.
                let page = if matches!(tool, Tool::Ready(_)) { 0 } else { selection.page };
                *selection = Selection { tool, aim: selection.aim.take(), page, ..default() };
                None
            }
            (Intent::TurnPage, ..) => {
                selection.page = (selection.page + 1) % options.pages().count().max(1);
                None
            }
            (&Intent::ShowPage(page), ..) => {
                selection.page = page;
                None
            }
            (Intent::ToggleThreats, ..) => {
                threats.is_shown = !threats.is_shown;
                None
            }
            (Intent::ClickBoard, ..) if controls.pressed(&Control::Waypoint) => {
                if let Some(Order::Move(_, squares)) = &preview.order {
                    selection.waypoints.clone_from(squares);
                }
                None
            }
            (Intent::Aim(aim), ..) => {
                selection.aim = aim.clone();
                None
            }
            (Intent::ClickBoard, ..) => match preview.adds {
                Some((power, target)) => {
                    selection.tool = Tool::Power(power);
                    selection.named.push(target);
                    None
                }
                None => {
                    if preview.blow.is_some() {
                        pending.0.clone_from(&preview.blow);
                    }
                    preview.order.clone()
                }
            },
            (Intent::Back, ..) => {
                if selection.named.pop().is_none() && selection.waypoints.pop().is_none() {
                    *selection = Selection::default();
                }
                None
            }
        };
        let Some(order) = order else { continue };
        match game.give(&order) {
            Ok(()) => (*selection, is_asked) = (default(), false),
            Err(_) => {
                (notice.0, pending.0) = (Some(format!("Not now: {}.", visible.why_refused(&order))), None)
            }
        }
    }
}
