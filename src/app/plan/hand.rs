//! Everything that the player could answer the question with, ready to be laid out.

use super::{
    Intent, Selection, Tool,
    card::{Card, answer_card, extras, readies, with_chance},
    pointing,
};
use crate::{
    app::{controls::Control, known::Known, prelude::*},
    fight::status_lines,
    table::{Marcher, SeatView},
};

/// With no more ways than this to use a power out of turn, each gets a card of its own.
const FEW: usize = 4;

#[derive(Resource, Default)]
pub struct Hand {
    /// The question and selection that it was dealt for. `None` while nobody at the screen is being asked.
    pub(super) key: Option<(u32, Selection)>,
    pub creature: Option<CreatureId>,
    /// Whose choice it is, if there is more than one player.
    pub player: Option<Label>,
    /// The moves that are being laid out, in a movement phase.
    pub marchers: Vec<Marcher>,
    /// Whether a game master could be asked for an aim of the player's own.
    pub may_petition: bool,
    pub prompt: String,
    /// Whether this is something other than the creature's own turn.
    pub is_urgent: bool,
    pub cards: Vec<Card>,
    /// Ways to move, and the actions that everyone has.
    pub extras: Vec<Card>,
    pub readies: Vec<Card>,
    pub aims: Vec<Aim>,
    pub decline: Option<Order>,
    pub actions: Option<Actions>,
    /// Where a move could end, and whether getting there is risky.
    pub reach: Vec<(Square, bool)>,
    pub targets: Vec<CreatureId>,
    pub incoming: Option<Incoming>,
    /// Whoever holds or gnaws at another, with its victim.
    pub tethers: Vec<(CreatureId, CreatureId)>,
    pub standings: Vec<Standing>,
}

/// An enemy's attack that the question comes in the middle of.
pub struct Incoming {
    pub attacker: CreatureId,
    pub targets: Vec<CreatureId>,
    pub squares: Vec<Square>,
}

/// What the rules can tell of a creature while they wait.
pub struct Standing {
    pub defenses: [i32; 4],
    pub speed: u32,
    pub health: Health,
    pub statuses: Vec<(Status, String)>,
    /// What a relentless effect will take from it each time that it fires.
    pub gnawed: i32,
}

impl Standing {
    /// How many more times relentless effects can fire before it falls.
    pub fn turns_left(&self) -> Option<i32> {
        let hp = self.health.hp + self.health.temporary;
        (self.gnawed > 0 && self.health.hp > 0).then(|| (hp - 1) / self.gnawed)
    }
}

impl Hand {
    /// Whether somebody at the screen is being asked the question that the fight now waits on.
    pub fn is_dealt_for(&self, known: &Known) -> bool {
        self.key.as_ref().is_some_and(|key| key.0 == known.answered)
    }

    /// The cards, as many at a time as there are keys for.
    pub fn pages(&self) -> impl Iterator<Item = &[Card]> {
        [&self.cards, &self.extras, &self.readies]
            .into_iter()
            .flat_map(|cards| cards.chunks(Control::CARDS.len()))
    }

    pub fn page(&self, number: usize) -> &[Card] {
        self.pages().nth(number).unwrap_or_default()
    }

    pub(super) fn deal_to(player: Player, view: &mut SeatView, selection: &Selection) -> Self {
        let prompt = view.prompt.clone();
        let mut hand = view.as_asked(|fight| Self::deal(fight, prompt, selection));
        hand.player = (view.table.players.len() > 1).then(|| view.table.name(player));
        hand.may_petition &= view.table.game_master.is_some();
        if let Some(march) = &view.draft {
            let cast = view.cast();
            hand.prompt = format!("Movement phase: where does {} go?", cast.name(march.picked));
            hand.marchers.clone_from(&march.marchers);
            hand.cards.retain(|card| card.refusal.is_none());
            hand.cards.extend(march.marchers.iter().map(|marcher| Card::of_marcher(cast, marcher)));
            hand.extras.push(Card::plain("stay", "It takes no move action.", Intent::Give(Order::Pass)));
        }
        hand
    }

    fn deal(fight: &mut Fight, prompt: String, selection: &Selection) -> Self {
        let attack = fight.engine.flow().pending::<Attack>().cloned();
        let (board, Some(ask)) = fight.view() else { return Self::default() };
        let (actor, grant) = (ask.creature, ask.offer.grant);
        let is_turn = matches!(grant, Some(Grant::Turn { .. }));
        let grabs = |victim| board.sources(victim, Condition::Grabbed).map(move |grabber| (grabber, victim));
        let team = board.controller(actor);
        let gnaws = |owner| {
            let victims = board
                .sheet(owner)
                .relentless
                .iter()
                .flat_map(|effect| relentless_victims(&board, owner, effect));
            victims.filter(|&victim| victim != owner).map(|victim| (owner, victim)).collect::<Vec<_>>()
        };
        let is_known = |creature| !board.is_hidden_from(creature, team);
        let tethers = board.living().flat_map(grabs).chain(board.living().flat_map(gnaws));
        let is_coming = |attack: &Attack| {
            ["telegraph", "interrupt"].contains(&&*ask.topic)
                && board.are_enemies(attack.user, actor)
                && is_known(attack.user)
        };
        let incoming = attack.filter(is_coming).map(|attack| {
            let area =
                attack.area.into_iter().flat_map(|area| area.squares().map(move |square| (area, square)));
            let area = area
                .filter(|&(area, square)| board.map().reaches(attack.origin, area, square.into()))
                .map(|pair| pair.1);
            let targets: Vec<CreatureId> =
                attack.targets.iter().copied().filter(|&target| is_known(target)).collect();
            let under = targets
                .iter()
                .filter(|_| attack.area.is_none())
                .flat_map(|&target| board.space(target).squares());
            Incoming { attacker: attack.user, squares: area.chain(under).collect(), targets }
        });
        let mut hand = Self {
            incoming,
            creature: Some(actor),
            prompt,
            is_urgent: !is_turn,
            cards: ask.offer.choices.iter().map(|choice| Card::of_choice(board.cast(), choice)).collect(),
            decline: ask.offer.decline(),
            actions: is_turn.then(|| board.actions(actor).clone()),
            tethers: tethers.filter(|&(owner, victim)| is_known(owner) && is_known(victim)).collect(),
            standings: board.cast().ids().map(|creature| standing(&board, creature)).collect(),
            ..Self::default()
        };
        let Some(grant) = grant else { return hand };
        hand.show_reach(&board, ask, grant, selection);
        let usable = || {
            board.sheet(actor).powers().filter(|power| legal::may_use(&board, actor, power.0, grant).is_ok())
        };
        let may_aim = |aim: &&Aim| {
            usable().any(|(power, _)| {
                board.enemies(actor).any(|foe| legal::may_aim(&board, actor, power, foe, aim).is_ok())
            })
        };
        hand.aims = board.aims(actor).filter(may_aim).cloned().collect();
        hand.may_petition = board.is_hero(actor)
            && board.aims(actor).next().is_some()
            && usable().any(|power| power.1.is_attack());

        match grant {
            Grant::Power { on, .. } if on.is_some() || legal::uses(&board, actor, grant).count() <= FEW => {
                let uses: Vec<PowerUse> = legal::uses(&board, actor, grant).collect();
                let answers: Vec<_> = uses
                    .into_iter()
                    .map(|declared| answer_card(&board, grant, pointing::aimed(&board, declared, selection)))
                    .collect();
                hand.cards
                    .extend(answers.into_iter().map(|(card, declared)| with_chance(fight, card, declared)));
            }
            Grant::Turn { .. } | Grant::Action { .. } | Grant::Power { .. } => {
                let own = board.sheet(actor).powers().filter(|(_, power)| !power.common);
                hand.cards.extend(own.map(|(power, _)| Card::of_power(&board, actor, power, grant)));
                hand.extras = extras(&board, actor, grant);
                if is_turn && legal::pay(&board, actor, grant, Action::Standard).is_ok() {
                    hand.readies = readies();
                }
            }
            Grant::Move { .. } | Grant::Force { .. } => {}
        }
        hand
    }

    fn show_reach(&mut self, board: &Board, ask: &Ask, grant: Grant, selection: &Selection) {
        let actor = ask.creature;
        let gait = match selection.tool {
            Tool::Obvious => Some(Gait::Walk),
            Tool::Gait(gait) if gait != Gait::Charge => Some(gait),
            _ => None,
        };
        if let Some(mobility) = gait.and_then(|gait| legal::Mobility::granted(board, actor, grant, gait).ok())
        {
            let mobility = mobility.after(board, &selection.waypoints);
            let flood = mobility.flood(board);
            let can_shift = |square| {
                selection.tool == Tool::Obvious
                    && selection.waypoints.is_empty()
                    && pointing::safe_shift(board, ask, square).is_some()
            };
            let risky = |square| flood.risk(square).is_some_and(|risk| risk > 0) && !can_shift(square);
            self.reach =
                mobility.destinations(board).into_iter().map(|square| (square, risky(square))).collect();
        }
        let others = board.known_to(board.controller(actor));
        let is_target = |&other: &CreatureId| {
            let intended =
                pointing::order_at(board, ask, selection, Some((board.space(other).at, Some(other))));
            intended.is_some_and(|intended| match (&intended.order, selection.tool) {
                (Ok(Order::Power { pointed: Pointed::On(_), .. }), Tool::Power(power))
                    if board.sheet(actor)[power].is_attack() =>
                {
                    board.are_enemies(actor, other)
                }
                (Ok(Order::Power { pointed: Pointed::On(_), .. } | Order::Charge { .. }), _) => true,
                _ => false,
            })
        };
        self.targets = others.filter(is_target).collect();
    }
}

fn standing(board: &Board, creature: CreatureId) -> Standing {
    let effects = board
        .living()
        .flat_map(|owner| board.sheet(owner).relentless.iter().map(move |effect| (owner, effect)));
    let biting =
        effects.filter(|(owner, effect)| relentless_victims(board, *owner, effect).contains(&creature));
    Standing {
        defenses: std::array::from_fn(|index| board.defense(creature, Defense::ALL[index], None)),
        speed: board.speed(creature),
        health: *board.health(creature),
        statuses: status_lines(board, creature),
        gnawed: biting
            .flat_map(|(_, effect)| damage_in(&effect.effects))
            .map(|damage| damage.dice.average())
            .sum(),
    }
}
