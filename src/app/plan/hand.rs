//! Everything that the player could answer the question with, ready to be laid out.

use std::sync::Arc;

use super::{Intent, Selection, Tool, pointing};
use crate::{app::prelude::*, fight::status_lines, odds::percent};

/// With no more ways than this to use a power out of turn, each gets a card of its own.
const FEW: usize = 4;

#[derive(Resource, Default)]
pub struct Hand {
    /// The question and selection that it was dealt for. `None` while nobody at the screen is being asked.
    pub(super) key: Option<(u32, Selection)>,
    pub creature: Option<CreatureId>,
    pub prompt: String,
    /// Whether this is something other than the creature's own turn.
    pub is_urgent: bool,
    pub cards: Vec<Card>,
    /// Ways to move, and the actions that everyone has.
    pub extras: Vec<Card>,
    pub may_ready: bool,
    pub aims: Vec<Aim>,
    pub decline: Option<Order>,
    pub actions: Option<Actions>,
    /// Where a move could end, and whether getting there is risky.
    pub reach: Vec<(Square, bool)>,
    pub targets: Vec<CreatureId>,
    /// Each grabber, with its victim.
    pub tethers: Vec<(CreatureId, CreatureId)>,
    pub standings: Vec<Standing>,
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

#[derive(Clone)]
pub struct Card {
    pub title: String,
    pub subtitle: String,
    pub text: String,
    pub color: Color32,
    pub power: Option<Arc<Power>>,
    pub intent: Intent,
    pub refusal: Option<Refusal>,
}

impl Card {
    fn plain(title: &str, text: &str, intent: Intent) -> Self {
        Self {
            title: capitalized(title),
            subtitle: String::new(),
            text: text.into(),
            color: theme::EDGE,
            power: None,
            intent,
            refusal: None,
        }
    }

    fn of_power(board: &Board, actor: CreatureId, power: PowerId, grant: Grant) -> Self {
        let data = &board.sheet(actor)[power];
        let left =
            legal::uses_left(board, actor, power).filter(|_| data.uses > 1).map(|left| format!(" ×{left}"));
        let action = (data.action != Action::Standard).then(|| format!(", {}", data.action));
        let action = action.or((data.targets > 1).then(|| format!(" ×{}", data.targets)));
        Self {
            title: format!("{}{}", data.name, left.unwrap_or_default()),
            subtitle: format!(
                "{}{}",
                capitalized(&data.range.to_string().replace(" within ", " in ").replace("area ", "")),
                action.unwrap_or_default()
            ),
            text: capitalized(&describe(if data.is_attack() { &data.hit } else { &data.effect })),
            color: theme::usage_color(data.usage),
            power: Some(data.clone()),
            intent: Intent::Take(Tool::Power(power)),
            refusal: legal::may_use(board, actor, power, grant).err(),
        }
    }

    fn of_choice(cast: &Cast, choice: &Choice) -> Self {
        let card = Self::plain(&choice.words, "", Intent::Give(Order::Say(choice.words.clone())));
        match &choice.stake {
            Stake::Unknown => card,
            Stake::Helps(creature) => Self { title: cast.name(*creature).to_string(), ..card },
            Stake::Endangers(order) => Self {
                text: order
                    .iter()
                    .map(|&creature| &**cast.name(creature))
                    .collect::<Vec<_>>()
                    .join(", then "),
                ..card
            },
            Stake::Avoids { how, needs, harm } => Self {
                title: capitalized(how),
                subtitle: format!("{} to evade", percent(f64::from(21 - needs) / 20.0)),
                text: format!("Roll {needs} or more, or take about {harm} damage"),
                color: Color32::from_rgb(44, 88, 146),
                ..card
            },
        }
    }
}

impl Hand {
    pub(super) fn deal(fight: &mut Fight, selection: &Selection) -> Self {
        let prompt = fight.prompt().unwrap_or_default();
        let (board, Some(ask)) = fight.view() else { return Self::default() };
        let (actor, grant) = (ask.creature, ask.offer.grant);
        let is_turn = matches!(grant, Some(Grant::Turn { .. }));
        let grabs = |victim| board.sources(victim, Condition::Grabbed).map(move |grabber| (grabber, victim));
        let mut hand = Self {
            creature: Some(actor),
            prompt,
            is_urgent: !is_turn,
            cards: ask.offer.choices.iter().map(|choice| Card::of_choice(board.cast(), choice)).collect(),
            decline: ask.offer.decline(),
            actions: is_turn.then(|| board.actions(actor).clone()),
            tethers: board.living().flat_map(grabs).collect(),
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
        hand.aims = board.repertoire().aims.iter().filter(may_aim).cloned().collect();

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
                hand.may_ready = is_turn && legal::pay(&board, actor, grant, Action::Standard).is_ok();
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
            let flood = mobility.flood(board);
            let can_shift = |square| {
                selection.tool == Tool::Obvious && pointing::safe_shift(board, ask, square).is_some()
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

fn answer_card(board: &Board, grant: Grant, declared: PowerUse) -> (Card, PowerUse) {
    let mut card = Card::of_power(board, declared.user, declared.power, grant);
    card.intent = Intent::Give(legal::order_for(board, &declared));
    if let (Grant::Power { on: None, .. }, Pointed::On(targets)) = (grant, &declared.pointed) {
        card.text = format!("On {}: {}", board.cast().names(targets), card.text.to_lowercase());
    } else if declared.verb == Verb::Counter {
        card.text = format!("Counter: {}", card.text.to_lowercase());
    }
    (card, declared)
}

fn with_chance(fight: &mut Fight, mut card: Card, declared: PowerUse) -> Card {
    let first = legal::targets(&fight.board(), &declared).first().copied();
    let hit =
        first.zip(fight.odds_of(&Act::Power(declared))).map_or(0.0, |(target, odds)| odds.on(target).hit);
    if hit > 0.0 {
        card.subtitle = format!("{} to hit", percent(hit));
    }
    card
}

/// The other things that it could do now.
fn extras(board: &Board, actor: CreatureId, grant: Grant) -> Vec<Card> {
    let gaits = [
        (Gait::Shift, "One square, without provoking."),
        (
            Gait::Run,
            "Two squares more than a walk, but -5 to attacks and open to advantage until the next turn.",
        ),
        (
            Gait::Charge,
            "Move at least 2 squares straight at an enemy, and make a basic attack at +1. It ends the turn's actions.",
        ),
        (Gait::Squeeze, "Move as a smaller creature, at half speed."),
    ];
    let gaits =
        gaits.into_iter().filter(|(gait, _)| legal::Mobility::granted(board, actor, grant, *gait).is_ok());
    let mut extras: Vec<Card> = gaits
        .map(|(gait, text)| Card::plain(&gait.to_string(), text, Intent::Take(Tool::Gait(gait))))
        .collect();

    let named = board
        .repertoire()
        .actions
        .iter()
        .filter(|action| legal::named_action(board, actor, grant, action.word).is_ok());
    extras.extend(named.map(|action| {
        Card::plain(
            &Id::from(action.word).title(),
            action.meaning,
            Intent::Give(Order::Say(action.word.into())),
        )
    }));

    let mut common: Vec<PowerUse> = legal::uses(board, actor, grant)
        .filter(|declared| board.sheet(actor)[declared.power].common)
        .collect();
    // First aid is offered only beside someone who needs it.
    let is_in_need = |&ally: &CreatureId| board.is_bloodied(ally) || Save::each(board, ally).next().is_some();
    common.retain(|declared| {
        board.sheet(actor)[declared.power].whom != Whom::Allies
            || legal::targets(board, declared).iter().any(is_in_need)
    });
    common.dedup_by_key(|declared| declared.power);
    extras.extend(common.iter().map(|declared| {
        let card = Card::of_power(board, actor, declared.power, grant);
        if declared.pointed == Pointed::Around {
            Card { intent: Intent::Give(legal::order_for(board, declared)), ..card }
        } else {
            card
        }
    }));
    extras
}
