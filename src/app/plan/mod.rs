//! From what the player has picked and points at, to an order. Whether it is legal is for the rules to say.

mod card;
mod cursor;
mod hand;
mod menace;
mod outlook;
mod pointing;

pub use card::Card;
pub use hand::Hand;
use leafwing_input_manager::prelude::ActionState;
pub use menace::Menace;
pub use outlook::Plan;

use super::{
    board::{Pointer, Tokens},
    calls::Notice,
    controls::Control,
    known::Known,
    playback::Playback,
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .add_systems(OnEnter(Screen::Fight), |mut commands: Commands| {
            commands.insert_resource(Selection::default());
            commands.insert_resource(Hand::default());
            commands.insert_resource(Plan::default());
            commands.insert_resource(Menace::default());
        })
        .add_systems(Update, (cursor::steer_cursor, read_keys).in_set(FightSystems::Input))
        .add_systems(Update, (deal_hand, look_ahead, menace::survey).chain().in_set(FightSystems::Plan))
        .add_systems(Update, obey.in_set(FightSystems::Decide));
}

/// What a click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Moves to a square, or attacks a creature with the first at-will power that reaches.
    #[default]
    Obvious,
    Power(PowerId),
    Gait(Gait),
    /// The next card that is picked is held ready for this.
    Ready(Trigger),
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub tool: Tool,
    /// The targets picked so far, of a power that takes several.
    pub named: Vec<CreatureId>,
    /// Squares that a move is to pass through.
    pub waypoints: Vec<Square>,
    /// Which page of cards is up.
    pub page: usize,
    pub aim: Option<Id>,
    /// The answer whose card the pointer is on.
    pub considered: Option<Order>,
}

/// What the player wants. Panels and keys only send these, since an egui pass may run twice in a frame.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Give(Order),
    Take(Tool),
    Aim(Option<Id>),
    ClickBoard,
    Back,
    TurnPage,
    ToggleMenace,
    /// Lays out this monster's move next.
    PickMarcher(CreatureId),
    /// Ends the turn, passes, or confirms the moves that have been laid out.
    Finish,
}

fn read_keys(
    controls: Single<&ActionState<Control>>,
    hand: Res<Hand>,
    selection: Res<Selection>,
    mut intents: MessageWriter<Intent>,
) {
    for control in controls.get_just_pressed() {
        let card = Control::CARDS.iter().zip(hand.page(selection.page)).find(|(key, _)| **key == control);
        intents.write_batch(
            card.filter(|(_, card)| card.refusal.is_none()).map(|(_, card)| card.intent.clone()),
        );
        intents.write_batch(match control {
            Control::Confirm => Some(Intent::ClickBoard),
            Control::EndTurn => Some(Intent::Finish),
            Control::MoreActions => Some(Intent::TurnPage),
            Control::Threats => Some(Intent::ToggleMenace),
            Control::Back => Some(Intent::Back),
            Control::NextAim => {
                let next = hand
                    .aims
                    .iter()
                    .position(|aim| Some(&aim.id) == selection.aim.as_ref())
                    .map_or(0, |index| index + 1);
                Some(Intent::Aim(hand.aims.get(next).map(|aim| aim.id.clone())))
            }
            _ => None,
        });
    }
}

fn deal_hand(
    mut hand: ResMut<Hand>,
    (mut session, mut known): (ResMut<Session>, ResMut<Known>),
    playback: Res<Playback>,
    selection: Res<Selection>,
) {
    let waiting =
        Some(session.waiting()).filter(|_| playback.has_caught_up(&session) && playback.curtain.is_none());
    let player = if let Some(Waiting::Person(player)) = waiting { Some(player) } else { None };
    let key = player.map(|_| (known.answered, Selection { considered: None, ..selection.clone() }));
    if hand.key != key {
        *hand = player.map_or_else(Hand::default, |player| Hand::deal_to(player, &mut known, &selection));
        hand.key = key;
    }
}

fn look_ahead(
    mut plan: ResMut<Plan>,
    mut known: ResMut<Known>,
    hand: Res<Hand>,
    selection: Res<Selection>,
    pointer: Res<Pointer>,
    tokens: Tokens,
) {
    let square = pointer.tile.map(|tile| tile.square);
    let key = hand.key.as_ref().map(|(answered, _)| (*answered, selection.clone(), square));
    if plan.key != key {
        let pointed = square.map(|square| (square, tokens.at(square)));
        *plan = key
            .as_ref()
            .map_or_else(Plan::default, |_| known.as_asked(|fight| Plan::make(fight, &selection, pointed)));
        plan.key = key;
    }
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut session: ResMut<Session>,
    mut selection: ResMut<Selection>,
    (hand, plan, mut menace): (Res<Hand>, Res<Plan>, ResMut<Menace>),
    controls: Single<&ActionState<Control>>,
    (pointer, tokens): (Res<Pointer>, Tokens),
    (mut known, mut notice): (ResMut<Known>, ResMut<Notice>),
) {
    for intent in intents.read() {
        // What was meant for one question must never answer the next.
        if hand.key.as_ref().is_none_or(|key| key.0 != session.answered) {
            continue;
        }
        let pointed = pointer.tile.and_then(|tile| tokens.at(tile.square)).filter(|_| plan.order.is_none());
        let marcher =
            pointed.filter(|&pointed| hand.marchers.iter().any(|marcher| marcher.creature == pointed));
        let picking = marcher.filter(|_| *intent == Intent::ClickBoard).map(Intent::PickMarcher);
        let order = match (picking.as_ref().unwrap_or(intent), selection.tool, hand.creature) {
            (&Intent::PickMarcher(creature), ..) => {
                steer_march(&mut session, &mut selection, |game| game.pick_marcher(creature))
            }
            (Intent::Finish, ..) if !hand.marchers.is_empty() => {
                steer_march(&mut session, &mut selection, Game::confirm_march)
            }
            (Intent::Finish, ..) => hand.decline.clone(),
            (Intent::Give(order), ..) => Some(order.clone()),
            (&Intent::Take(Tool::Power(power)), Tool::Ready(trigger), Some(actor)) => {
                Some(Order::Ready(session.cast()[actor][power].id.clone(), trigger))
            }
            (Intent::Take(tool), held, _) if *tool == held && plan.needs_no_pointing => plan.order.clone(),
            (&Intent::Take(tool), held, _) => {
                let tool = if tool == held { Tool::Obvious } else { tool };
                *selection = Selection { tool, aim: selection.aim.take(), ..default() };
                None
            }
            (Intent::TurnPage, ..) => {
                selection.page = (selection.page + 1) % hand.pages().count().max(1);
                None
            }
            (Intent::ToggleMenace, ..) => {
                menace.is_shown = !menace.is_shown;
                None
            }
            (Intent::ClickBoard, ..) if controls.pressed(&Control::Waypoint) => {
                if let Some(Order::Move(_, squares)) = &plan.order {
                    selection.waypoints.clone_from(squares);
                }
                None
            }
            (Intent::Aim(aim), ..) => {
                selection.aim = aim.clone();
                None
            }
            (Intent::ClickBoard, ..) => match plan.adds {
                Some((power, target)) => {
                    selection.tool = Tool::Power(power);
                    selection.named.push(target);
                    None
                }
                None => plan.order.clone(),
            },
            (Intent::Back, ..) => {
                if selection.named.pop().is_none() && selection.waypoints.pop().is_none() {
                    *selection = Selection::default();
                }
                None
            }
        };
        let Some(order) = order else { continue };
        match session.give(&order) {
            Ok(()) => *selection = Selection::default(),
            Err(_) => notice.post(&session, format!("Not now: {}.", known.why_refused(&order))),
        }
    }
}

fn steer_march(
    session: &mut Session,
    selection: &mut Selection,
    steer: impl FnOnce(&mut Game),
) -> Option<Order> {
    let Ok(()) = session.change(|game| {
        steer(game);
        Ok::<(), std::convert::Infallible>(())
    });
    *selection = Selection::default();
    None
}
