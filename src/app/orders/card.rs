//! A card: one thing that the player could do.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::aims;
use super::selection::{Intent, Tool};
use crate::app::ui::theme;
use crate::fight::Fight;
use crate::model::{
    Act, Action, Cast, Choice, CreatureId, Effect, Gait, Grant, Id, Label, Order, Pointed, Power, PowerId,
    PowerUse, Refusal, Stake, Trigger, Verb, Whom, capitalized, gist, heading_of,
};
use crate::odds::percent;
use crate::rules::{Board, Save, legal};
use crate::table::PlannedMove;
use crate::variants::player_rolls::HitHard;

/// In letters.
const LONGEST_TITLE: usize = 18;

const OTHER_GAITS: [(Gait, &str); 4] = [
    (Gait::Shift, "One square, without provoking."),
    (Gait::Run, "Walk 2 squares farther. It costs -5 to attacks, and grants advantage until the next turn."),
    (
        Gait::Charge,
        "Rush in and strike at +1. It is a move of at least 2 squares straight at an enemy, then a basic attack. It ends the turn's actions.",
    ),
    (Gait::Squeeze, "Move as a smaller creature, at half speed."),
];

#[derive(Clone)]
pub struct Card {
    pub title: String,
    pub subtitle: String,
    pub text: String,
    pub color: Color32,
    pub power: Option<Arc<Power>>,
    pub intent: Intent,
    pub refusal: Option<Refusal>,
    /// For an answer to a telegraph, the chance that the attack does not land.
    pub(super) averts: f64,
}

impl Card {
    pub(super) fn plain(title: &str, text: &str, intent: Intent) -> Self {
        Self {
            title: capitalized(title),
            subtitle: String::new(),
            text: text.into(),
            color: theme::EDGE,
            power: None,
            intent,
            refusal: None,
            averts: 0.0,
        }
    }

    /// A note of the stat block, with its number.
    pub(super) fn by_hand((number, note): (usize, &Label), has_game_master: bool) -> Self {
        let title = heading_of(note).map_or(format!("Note {}", number + 1), String::from);
        Self {
            subtitle: "By hand".into(),
            refusal: (!has_game_master).then(|| "only a game master can apply it".into()),
            ..Self::plain(&title, note, Intent::PlayByHand(number))
        }
    }

    pub(super) fn of_power(board: &Board, actor: CreatureId, power: PowerId, grant: Grant) -> Self {
        let data = &board.sheet(actor)[power];
        let left =
            legal::uses_left(board, actor, power).filter(|_| data.uses > 1).map(|left| format!(" ×{left}"));
        let action = match data.action {
            Action::Standard => None,
            Action::None => Some(", no action".into()),
            action => Some(format!(", {action}")),
        };
        let action = action.or((data.targets > 1).then(|| format!(", {} targets", data.targets)));
        let range = capitalized(&data.range.to_string().replace(" within ", " in ").replace("area ", ""));
        Self {
            title: format!("{}{}", data.name, left.unwrap_or_default()),
            subtitle: range + &action.unwrap_or_default(),
            text: capitalized(&gist(&[&data.hit[..], &data.effect[..]].concat())),
            color: theme::usage_color(data.usage),
            power: Some(data.clone()),
            intent: Intent::SelectTool(Tool::Power(power)),
            refusal: legal::may_use(board, actor, power, grant).err(),
            averts: 0.0,
        }
    }

    pub(super) fn of_planned_move(cast: &Cast, PlannedMove { creature, order, route }: &PlannedMove) -> Self {
        let text = match (route.as_ref().and_then(|route| Some((route.gait, route.path.last()?))), order) {
            (Some((gait, end)), _) => format!("{gait}s to {end}"),
            (None, Order::Pass) => "stays".into(),
            (None, order) => order.to_string(),
        };
        let color = if *order == Order::Pass { theme::EDGE } else { Color32::from_rgb(150, 78, 30) };
        let card = Self::plain(cast.name(*creature), &capitalized(&text), Intent::PickMover(*creature));
        Self { color, ..card }
    }

    pub(super) fn of_choice(board: &Board, choice: &Choice) -> Self {
        let cast = board.cast();
        let card = Self::plain(&choice.words, "", Intent::Give(Order::Say(choice.words.clone())));
        if let Some(creature) = choice.creature(cast) {
            let (title, text) = (cast.name(creature).to_string(), format!("At {}", board.space(creature).at));
            return Self { title, text, ..card };
        }
        match &choice.stake {
            Stake::Unknown | Stake::Helps(_) => card,
            Stake::Does(_, line) => match capitalized(&gist(line)) {
                title if title.chars().count() <= LONGEST_TITLE => Self { title, ..card },
                text => Self { text, ..card },
            },
            Stake::Endangers(order) => {
                let names: Vec<&str> = order.iter().map(|&creature| &**cast.name(creature)).collect();
                Self { text: names.join(", then "), ..card }
            }
            Stake::Avoids { how, needs, harm } => Self {
                title: capitalized(how),
                subtitle: format!("{} to evade", percent(f64::from(21 - needs) / 20.0)),
                text: format!("Roll {needs} or more, or take about {harm} damage"),
                color: Color32::from_rgb(44, 88, 146),
                averts: f64::from(21 - needs) / 20.0,
                ..card
            },
        }
    }
}

/// One way to use a power out of turn, with its chances.
pub(super) fn answer(fight: &mut Fight, grant: Grant, mut declared: PowerUse) -> Card {
    let first = legal::targets(&fight.board(), &declared).first().copied();
    if let Some((target, aim)) = first.zip(declared.aim.clone()) {
        let chances = aims::chances(fight, &Act::Power(declared.clone()), &declared, target);
        declared.aim.take_if(|_| !aims::is_possible(&chances, &aim));
    }
    let board = fight.board();
    let mut card = Card::of_power(&board, declared.user, declared.power, grant);
    card.intent = Intent::Give(legal::order_for(&board, &declared));
    if let (Grant::Power { on: None, .. }, Pointed::On(targets)) = (grant, &declared.pointed) {
        card.text = format!("On {}: {}", board.cast().names(targets), card.text.to_lowercase());
    }
    let is_counter = declared.verb == Verb::Counter;
    let provokes = !provoked_by(&board, &declared).is_empty();
    let friends: Vec<CreatureId> = board
        .cast()
        .ids()
        .filter(|&it| board.cast().is_friend(board.controller(declared.user), it))
        .collect();
    let Some((target, odds)) = first.zip(fight.odds_of(&Act::Power(declared))) else { return card };
    if odds.on(target).hit > 0.0 {
        card.subtitle = format!("{} to hit", percent(odds.on(target).hit));
    }
    if provokes {
        card.subtitle += ", provokes";
    } else if !is_counter && friends.iter().any(|&friend| friend != target && odds.on(friend).hit > 0.0) {
        card.subtitle += ", may hit a friend";
    }
    if is_counter {
        card.subtitle = format!("Counter: {}", card.subtitle);
        let stopped = odds.forecasts_of::<HitHard>();
        let chance = stopped.fold(0.0, |sum, forecast| sum + forecast.chance);
        (card.text, card.averts) = (format!("{} to stop it; {}", percent(chance), card.text), chance);
    }
    card
}

/// Puts the best defense first and the worse ones last, with the counters between them, likeliest first.
pub(super) fn rank_answers(cards: &mut [Card]) {
    cards.sort_by(|a, b| b.averts.total_cmp(&a.averts));
    let best = cards.iter().find(|card| card.power.is_none()).map(|card| card.intent.clone());
    cards.sort_by_key(|card| (Some(&card.intent) != best.as_ref(), card.power.is_none()));
}

/// Other ways to move, and the actions that every creature has.
pub(super) fn extras(board: &Board, actor: CreatureId, grant: Grant) -> Vec<Card> {
    let mut extras = Vec::new();
    for (gait, text) in OTHER_GAITS {
        if legal::Mobility::granted(board, actor, grant, gait).is_ok() {
            extras.push(Card::plain(&gait.to_string(), text, Intent::SelectTool(Tool::Gait(gait))));
        }
    }

    let actions = board.extra_actions().actions.iter();
    for action in actions.filter(|action| legal::named_action(board, actor, grant, action.word).is_ok()) {
        let intent = Intent::Give(Order::Say(action.word.into()));
        extras.push(Card::plain(&Id::from(action.word).title(), action.meaning, intent));
    }

    let is_common = |declared: &PowerUse| board.sheet(actor)[declared.power].common;
    let mut common: Vec<PowerUse> = legal::uses(board, actor, grant).filter(is_common).collect();
    // First aid is offered only beside someone who needs it.
    let is_in_need = |&ally: &CreatureId| board.is_bloodied(ally) || Save::each(board, ally).next().is_some();
    common.retain(|declared| {
        board.sheet(actor)[declared.power].whom != Whom::Allies
            || legal::targets(board, declared).iter().any(is_in_need)
    });
    common.dedup_by_key(|declared| declared.power);
    for declared in &common {
        let mut card = Card::of_power(board, actor, declared.power, grant);
        if let [Effect::Check(_, _, effects)] = &board.sheet(actor)[declared.power].effect[..] {
            card.text = capitalized(&gist(effects));
        }
        if declared.pointed == Pointed::Around {
            card.intent = Intent::Give(legal::order_for(board, declared));
        }
        extras.push(card);
    }
    extras
}

/// A card for each trigger that a power can be readied for.
pub(super) fn readies() -> Vec<Card> {
    let triggers = [Trigger::EnemyApproaches, Trigger::EnemyMoves, Trigger::EnemyAttacks, Trigger::AllyHit];
    let card = |trigger: Trigger| {
        let text = format!("For when {}", trigger.meaning());
        Card::plain("ready", &text, Intent::SelectTool(Tool::Ready(trigger)))
    };
    triggers.map(card).into()
}

/// The known enemies who would get an opportunity attack for this use of a power.
pub(super) fn provoked_by(board: &Board, declared: &PowerUse) -> Vec<CreatureId> {
    let provokes = board.provokes_by_using(declared.user, declared.power) && declared.verb != Verb::Counter;
    let is_known = |&enemy: &CreatureId| !board.is_hidden_from(enemy, board.controller(declared.user));
    board.provoked_by(declared.user).filter(|_| provokes).filter(is_known).collect()
}
