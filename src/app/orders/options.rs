//! Everything that the player could answer the current question with.

use std::sync::Arc;

use bevy::prelude::*;

use super::card::{self, Card};
use super::click;
use super::selection::{Intent, Selection, Tool};
use crate::app::input::Control;
use crate::app::session::{ActiveGame, GameChanged, TurnControl, Waiting};
use crate::app::view::{Playback, VisibleGame};
use crate::engine::{Ask, QuestionKind};
use crate::fight::{Fight, status_lines};
use crate::grid::{Area, Square};
use crate::model::{
    Action, Actions, Aim, Aura, Condition, CreatureId, Defense, Effect, Gait, Grant, Health, Label, Order,
    Pointed, Power, PowerUse, Status, capitalized, describe_from,
};
use crate::rules::{Attack, Board, legal};
use crate::table::{PlannedMove, Player, SeatView};

/// With no more ways than this to use a power out of turn, each gets a card of its own.
const FEW: usize = 4;

#[derive(Resource, Default)]
pub struct OrderOptions {
    /// The selection that they were built for. `None` while nobody at the screen is being asked.
    pub(super) built_for: Option<Selection>,
    pub creature: Option<CreatureId>,
    /// Whose choice it is, if there is more than one player.
    pub player: Option<Label>,
    /// The moves that are being planned, in a movement phase.
    pub moves: Vec<PlannedMove>,
    /// Whether the player can ask a game master for a custom aim.
    pub may_request_aim: bool,
    pub prompt: String,
    pub is_out_of_turn: bool,
    pub cards: Vec<Card>,
    /// Ways to move, and the actions that everyone has.
    pub extras: Vec<Card>,
    pub readies: Vec<Card>,
    /// The rules text that the game does not play.
    pub by_hand: Vec<Card>,
    pub aims: Vec<Aim>,
    pub decline: Option<Order>,
    pub actions: Option<Actions>,
    /// Where a move could end, and whether getting there is risky.
    pub reach: Vec<(Square, bool)>,
    pub targets: Vec<CreatureId>,
    pub incoming: Option<Incoming>,
    /// Each grab and relentless effect, as its source and its victim.
    pub links: Vec<(CreatureId, CreatureId)>,
    pub stats: Vec<CreatureStats>,
    pub zones: Vec<ZoneText>,
}

/// A zone, and what it does.
pub struct ZoneText {
    pub squares: Vec<Square>,
    pub name: String,
    pub text: String,
}

fn zones_of(board: &Board) -> Vec<ZoneText> {
    let zones = board.zones().filter_map(|(_, lasting, placed)| {
        let owner = board.sheet(lasting.source?);
        let name = lasting.power.map_or("A zone".into(), |power| owner[power].name.to_string());
        let text = capitalized(&describe_from(&owner.name, &[Effect::Zone(placed.zone.clone())]));
        Some(ZoneText { squares: placed.squares(board.map()), name, text })
    });
    zones.collect()
}

/// An enemy's attack that the question interrupts.
pub struct Incoming {
    pub attacker: CreatureId,
    pub targets: Vec<CreatureId>,
    pub squares: Vec<Square>,
}

pub(super) fn update_options(
    mut changes: MessageReader<GameChanged>,
    (mut options, mut visible, selection): (ResMut<OrderOptions>, ResMut<VisibleGame>, Res<Selection>),
    (mut game, control, playback): (ResMut<ActiveGame>, Res<TurnControl>, Res<Playback>),
) {
    let is_shown = playback.has_caught_up(&game) && playback.hand_over.is_none();
    let player = match control.waiting(&mut game) {
        Waiting::Person(player) if is_shown => Some(player),
        _ => None,
    };
    let built_for = player.map(|_| Selection { hovered_order: None, ..selection.clone() });
    if changes.read().count() > 0 || options.built_for != built_for {
        *options = player.map_or_else(OrderOptions::default, |player| {
            OrderOptions::for_player(player, &mut visible, &selection)
        });
        options.built_for = built_for;
    }
}

impl OrderOptions {
    /// The cards, as many at a time as there are keys for.
    pub fn pages(&self) -> impl Iterator<Item = (&'static str, &[Card])> {
        let own = if self.is_out_of_turn { "Answers" } else { "Powers" };
        let groups = [
            (own, &self.cards),
            ("Other actions", &self.extras),
            ("Ready", &self.readies),
            ("By hand", &self.by_hand),
        ];
        groups.into_iter().flat_map(|(name, cards)| {
            [name].into_iter().chain(std::iter::repeat("More")).zip(cards.chunks(Control::CARDS.len()))
        })
    }

    /// Whether it is a turn in which nothing more can be done.
    pub(super) fn is_spent(&self) -> bool {
        self.decline == Some(Order::End)
            && self.pages().flat_map(|page| page.1).all(|card| card.refusal.is_some())
    }

    /// Whether this action, such as `stand`, can be taken.
    pub fn offers(&self, word: &str) -> bool {
        self.extras.iter().any(|card| card.intent == Intent::Give(Order::Say(word.into())))
    }

    /// Whether it is a turn in which something could be done, and nothing has been.
    pub(super) fn is_unused(&self) -> bool {
        self.actions.as_ref().is_some_and(|actions| actions.taken == 0) && !self.is_spent()
    }

    pub fn page(&self, number: usize) -> &[Card] {
        self.pages().nth(number).map_or(&[], |page| page.1)
    }

    pub(super) fn for_player(player: Player, view: &mut SeatView, selection: &Selection) -> Self {
        let prompt = view.prompt.clone();
        let mut options = view.as_asked(|fight| Self::build(fight, prompt, selection));
        options.player = (view.table.players.len() > 1).then(|| view.table.name(player));
        options.may_request_aim &= view.table.game_master.is_some();
        if let Some(actor) = options.creature.filter(|_| !options.is_out_of_turn) {
            let notes = view.cast()[actor].notes.iter().enumerate();
            options.by_hand =
                notes.map(|note| Card::by_hand(note, view.table.game_master.is_some())).collect();
        }
        if let Some(plan) = &view.move_plan {
            let cast = view.cast();
            options.prompt = format!("Movement phase: where does {} go?", cast.name(plan.picked));
            options.moves.clone_from(&plan.moves);
            options.cards.retain(|card| card.refusal.is_none());
            options.cards.extend(plan.moves.iter().map(|mover| Card::of_planned_move(cast, mover)));
            options.extras.push(Card::plain("stay", "It takes no move action.", Intent::Give(Order::Pass)));
        }
        options
    }

    fn build(fight: &mut Fight, prompt: String, selection: &Selection) -> Self {
        let strikes = fight.relentless_strikes();
        let attack = fight.engine.flow.pending::<Attack>().cloned();
        let (board, Some(ask)) = fight.view() else { return Self::default() };
        let (actor, grant) = (ask.creature, ask.offer.grant);
        let is_turn = matches!(grant, Some(Grant::Turn { .. }));
        let is_telegraph = ask.kind == QuestionKind::Defense;
        let grabs = |victim| board.sources(victim, Condition::Grabbed).map(move |grabber| (grabber, victim));
        let (team, map) = (board.controller(actor), board.map());
        let relentless =
            strikes.iter().map(|&(source, victim, _)| (source, victim)).filter(|link| link.0 != link.1);
        let is_known = |creature| !board.is_hidden_from(creature, team);
        let links = board.living().flat_map(grabs).chain(relentless);
        let is_coming = |attack: &Attack| {
            matches!(ask.kind, QuestionKind::Defense | QuestionKind::Interrupt)
                && board.are_enemies(attack.user, actor)
                && is_known(attack.user)
        };
        let incoming = attack.filter(is_coming).map(|attack| {
            let reached =
                |area: Area| area.squares().filter(move |&at| map.reaches(attack.origin, area, at.into()));
            let targets: Vec<_> = attack.targets.iter().copied().filter(|&target| is_known(target)).collect();
            let under_targets = || targets.iter().flat_map(|&target| board.space(target).squares()).collect();
            let squares = attack.area.map_or_else(under_targets, |area| reached(area).collect());
            Incoming { attacker: attack.user, squares, targets }
        });
        let mut options = Self {
            incoming,
            creature: Some(actor),
            prompt,
            is_out_of_turn: !is_turn,
            cards: ask.offer.choices.iter().map(|choice| Card::of_choice(&board, choice)).collect(),
            decline: ask.offer.decline(),
            actions: is_turn.then(|| board.actions(actor).clone()),
            links: links.filter(|&(owner, victim)| is_known(owner) && is_known(victim)).collect(),
            stats: board.cast().ids().map(|creature| stats_of(&board, creature, &strikes)).collect(),
            zones: zones_of(&board),
            ..Self::default()
        };
        let Some(grant) = grant else {
            options.targets =
                ask.offer.choices.iter().filter_map(|choice| choice.creature(board.cast())).collect();
            return options;
        };
        options.find_reach(&board, ask, grant, selection);
        let usable = || {
            board.sheet(actor).powers().filter(|power| legal::may_use(&board, actor, power.0, grant).is_ok())
        };
        let may_aim = |aim: &&Aim| {
            usable().any(|(power, _)| {
                board.enemies(actor).any(|foe| legal::may_aim(&board, actor, power, foe, aim).is_ok())
            })
        };
        options.aims = board.aims(actor).filter(may_aim).cloned().collect();
        options.may_request_aim = board.is_hero(actor)
            && board.aims(actor).next().is_some()
            && usable().any(|power| power.1.is_attack());

        match grant {
            Grant::Power { on, .. } if on.is_some() || legal::uses(&board, actor, grant).count() <= FEW => {
                let uses = legal::uses(&board, actor, grant);
                let mut aimed: Vec<_> =
                    uses.map(|declared| click::aimed(&board, declared, selection)).collect();
                aimed.retain(|declared| on.is_some() || !attacks_a_friend(&board, declared));
                options.cards.extend(aimed.into_iter().map(|declared| card::answer(fight, grant, declared)));
                if is_telegraph {
                    card::rank_answers(&mut options.cards);
                }
            }
            Grant::Turn { .. } | Grant::Action { .. } | Grant::Power { .. } => {
                let is_shown = |&(id, power): &(_, &Arc<Power>)| {
                    !power.common && (!power.granted || legal::may_use(&board, actor, id, grant).is_ok())
                };
                let own = board.sheet(actor).powers().filter(is_shown);
                options.cards.extend(own.map(|(power, _)| Card::of_power(&board, actor, power, grant)));
                options.extras = card::extras(&board, actor, grant);
                if is_turn && legal::pay(&board, actor, grant, Action::Standard).is_ok() {
                    options.readies = card::readies();
                }
            }
            Grant::Move { .. } | Grant::Force { .. } => {}
        }
        options
    }

    fn find_reach(&mut self, board: &Board, ask: &Ask, grant: Grant, selection: &Selection) {
        let actor = ask.creature;
        let gait = match selection.tool {
            Tool::Auto => Some(Gait::Walk),
            Tool::Gait(gait) if gait != Gait::Charge => Some(gait),
            _ => None,
        };
        if let Some(mobility) = gait.and_then(|gait| legal::Mobility::granted(board, actor, grant, gait).ok())
        {
            let mobility = mobility.after(board, &selection.waypoints);
            let flood = mobility.flood(board);
            let can_shift = |square| {
                selection.tool == Tool::Auto
                    && selection.waypoints.is_empty()
                    && click::safe_shift(board, ask, square).is_some()
            };
            let risky = |square| flood.risk(square).is_some_and(|risk| risk > 0) && !can_shift(square);
            self.reach =
                mobility.destinations(board).into_iter().map(|square| (square, risky(square))).collect();
        }
        let others = board.known_to(board.controller(actor));
        let is_target = |&other: &CreatureId| {
            let click = click::order_at(board, ask, selection, Some((board.space(other).at, Some(other))));
            click.is_some_and(|click| match (&click.order, selection.tool) {
                (Ok(Order::Power { pointed: Pointed::On(_), .. }), Tool::Power(power))
                    if board.sheet(actor)[power].is_attack() =>
                {
                    board.are_enemies(actor, other)
                }
                (Ok(Order::Power { pointed: Pointed::On(_), .. } | Order::Charge { .. }), _) => true,
                _ => click.then.is_some(),
            })
        };
        self.targets = others.filter(is_target).collect();
    }
}

fn attacks_a_friend(board: &Board, PowerUse { user, power, pointed, .. }: &PowerUse) -> bool {
    let is_friend = |&target: &CreatureId| board.cast().is_friend(board.controller(*user), target);
    board.sheet(*user)[*power].is_attack()
        && matches!(pointed, Pointed::On(named) if named.iter().any(is_friend))
}

/// A creature's current numbers, with its conditions and auras applied.
pub struct CreatureStats {
    pub defenses: [i32; 4],
    pub speed: u32,
    pub health: Health,
    pub statuses: Vec<(Status, String)>,
    /// What a relentless effect will take from it each time that it fires.
    pub relentless_damage: i32,
    /// The radius of each of its auras that is at work.
    pub auras: Vec<u8>,
    /// The auras that it is in, each with its owner.
    pub inside: Vec<(CreatureId, Aura)>,
}

impl CreatureStats {
    /// How many more times relentless effects can fire before it falls.
    pub fn turns_left(&self) -> Option<i32> {
        let hp = self.health.hp + self.health.temporary;
        (self.relentless_damage > 0 && self.health.hp > 0).then(|| (hp - 1) / self.relentless_damage)
    }
}

/// `strikes` are the fight's [relentless strikes](crate::fight::Fight::relentless_strikes).
fn stats_of(board: &Board, creature: CreatureId, strikes: &[(CreatureId, CreatureId, i32)]) -> CreatureStats {
    let strikes = strikes.iter().filter(|&&(_, victim, _)| victim == creature);
    let auras_on = board.auras_on(creature, board.space(creature));
    CreatureStats {
        defenses: std::array::from_fn(|index| board.defense(creature, Defense::ALL[index], None)),
        speed: board.speed(creature),
        health: *board.health(creature),
        statuses: status_lines(board, creature),
        relentless_damage: strikes.map(|(.., damage)| damage).sum(),
        auras: board.working_auras(creature).map(|aura| aura.size).collect(),
        inside: auras_on.map(|(owner, aura)| (owner, aura.clone())).collect(),
    }
}
