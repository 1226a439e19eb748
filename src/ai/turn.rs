//! Ideas for a turn, or for one action or move of one.

use super::{
    Idea, Planned, ground,
    judge::{Breadth, Judge},
    plans::Planner,
    prospect::Prospect,
    teamwork::Teamwork,
    worth::Landing,
};
use crate::rules::prelude::*;

/// Lifts an action that costs the main plan nothing above that plan.
pub const CHORE: f32 = 1_000.0;
/// What it takes for a lesser action to be worth using up.
const TRIFLE: f32 = 0.6;
/// What granting combat advantage for a while is reckoned to cost.
const RUNNING: f32 = 1.5;
const ANY_ACTION: Grant = Grant::Action { least: Action::Standard, most: Action::Standard };

/// What is left of a creature's chance to act.
#[derive(Clone, Copy)]
struct Moment {
    grant: Grant,
    is_turn: bool,
    /// Whether a move would still leave it a standard action, now or on the turn to come.
    attack_follows: bool,
    /// Whether it has an action that it could not attack with anyway.
    has_spare: bool,
}

impl Moment {
    fn new(judge: &Judge, grant: Grant) -> Self {
        let (board, actor) = (judge.board, judge.actor);
        let [standard, moves, minor] =
            [Action::Standard, Action::Move, Action::Minor].map(|action| board.actions(actor).count(action));
        let is_free = board.round() > 0 && !judge.me().conditions.forbids_reactions();
        let is_active = board.clock().active == Some(actor);
        let attack_follows = match grant {
            Grant::Turn { .. } => standard > 0 && standard + moves > 1,
            Grant::Action { most, .. } => most == Action::Move,
            Grant::Move { .. } => {
                is_active && (standard > 0 || board.actions(actor).turn_began != board.clock().tick)
            }
            Grant::Power { .. } | Grant::Force { .. } => false,
        };
        let is_turn = matches!(grant, Grant::Turn { .. });
        Self {
            grant,
            is_turn,
            attack_follows: attack_follows && is_free,
            has_spare: is_turn && is_free && moves + minor > 0,
        }
    }

    fn is_phase(self) -> bool {
        matches!(self.grant, Grant::Action { most: Action::Move, .. })
    }
}

pub fn ideas(judge: &Judge, grant: Grant) -> Vec<Idea> {
    let (board, actor) = (judge.board, judge.actor);
    let moment = Moment::new(judge, grant);
    let mut ideas = named_actions(judge, moment);
    if ideas.iter().any(|idea| idea.worth >= CHORE) {
        return ideas;
    }
    let may_act = !matches!(grant, Grant::Move { .. });
    let now = if may_act { Prospect::all(judge, grant) } else { Vec::new() };
    let actions = board.actions(actor);
    let may_buy_more = moment.is_turn && actions.count(Action::Standard) == 0 && actions.action_points > 0;
    let walk = legal::Mobility::granted(board, actor, grant, Gait::Walk).ok();
    if now.is_empty() && walk.is_none() && !may_buy_more {
        return ideas;
    }

    ideas.extend(power_ideas(judge, moment, &now));
    // Against a mighty enough enemy, a mere guard can seem worth as much.
    let is_chore = |idea: &Idea| idea.worth >= CHORE && !cowers(judge, idea);
    if ideas.iter().any(is_chore) || matches!(grant, Grant::Power { .. }) {
        ideas.retain(|idea| idea.worth < CHORE || !cowers(judge, idea));
        return ideas;
    }
    let is_standard = |prospect: &Prospect| prospect.data.action == Action::Standard;
    let may_attack = now.iter().any(is_standard);
    let ahead = match may_attack {
        true => now.into_iter().filter(is_standard).collect(),
        false if moment.attack_follows || may_buy_more => Prospect::all(judge, ANY_ACTION),
        false => Vec::new(),
    };
    let teamwork = if moment.is_phase() { Teamwork::new(judge, grant) } else { Teamwork::default() };
    let mut planner = Planner::new(judge, teamwork, ahead);
    let standing = (may_buy_more || !may_attack)
        .then(|| planner.best_use(judge.me().space, f32::MIN, |power| power.range != Range::Personal));
    let standing = standing.flatten().map_or(0.0, |best| best.0);
    if may_buy_more
        && standing > 0.7 * judge.threat(actor).max(judge.dossier.mean_threat)
        && legal::named_action(board, actor, grant, "action-point").is_ok()
    {
        return vec![Idea::plain(Order::Say("action-point".into()), CHORE)];
    }
    keep_in_mind(&mut planner, &ideas);
    if may_attack && !planner.ground.stays_put(judge) {
        ideas.extend(planner.charges(grant));
    }
    if !moment.attack_follows {
        planner.ahead.clear();
    } else if !may_attack {
        // The attack comes on a later question, so staying for it is a plan too.
        ideas.push(Idea::plain(Order::Pass, standing));
        keep_in_mind(&mut planner, &ideas);
    }
    ideas.extend(moves(&mut planner, moment, walk, &ideas));
    if !planner.ground.has_other_business() && ideas.iter().any(|idea| attacks(judge, idea)) {
        ideas.retain(|idea| !cowers(judge, idea));
    }
    ideas
}

/// Spares the planner whatever could not compete with these. Only attacks count, since others may be dropped.
fn keep_in_mind(planner: &mut Planner, ideas: &[Idea]) {
    let judge = planner.judge;
    ideas.iter().filter(|idea| attacks(judge, idea)).for_each(|idea| planner.must_beat(idea.worth));
}

fn power_in<'a>(judge: &Judge<'a, '_, '_>, idea: &Idea) -> Option<&'a Power> {
    idea.planned.as_ref().map(|planned| &*judge.board.sheet(judge.actor)[planned.declared.power])
}

/// Whether it uses a power on someone else, leads up to that, or stays put for it.
fn attacks(judge: &Judge, idea: &Idea) -> bool {
    power_in(judge, idea)
        .map_or(idea.order == Order::Pass && idea.worth > 0.0, |power| power.range != Range::Personal)
}

/// Whether it only raises a guard, which wins no fight.
fn cowers(judge: &Judge, idea: &Idea) -> bool {
    power_in(judge, idea)
        .is_some_and(|power| power.common && power.range == Range::Personal && power.usage == Usage::AtWill)
}

/// Each use of a power from where the creature stands.
fn power_ideas<'a>(judge: &Judge<'a, '_, '_>, moment: Moment, prospects: &[Prospect<'a>]) -> Vec<Idea> {
    let (from, mut bar) = (judge.me().space, f32::MIN);
    let is_counter = matches!(moment.grant, Grant::Power { verb: Verb::Counter, .. });
    let mut ideas = Vec::new();
    for prospect in prospects.iter().filter(|prospect| {
        is_counter || !moment.is_turn && !moment.is_phase() || stride_of(prospect.data).is_none()
    }) {
        let (power, action) = (prospect.data, prospect.data.action);
        let danger = if power.range.provokes() && !is_counter { ground::danger(judge, from) } else { 0.0 };
        let is_aside =
            moment.is_turn && (action == Action::Free || (action == Action::Minor && moment.has_spare));
        // A counter and an aside are both worth more than their prospects say.
        let is_rival = !is_counter && !is_aside;
        let bar_for_it = |bar| if is_rival { bar } else { f32::MIN };
        prospect.each_use(judge, from, true, bar_for_it(bar), |usable| {
            let gross = usable.worth.total();
            let worth = match gross - danger {
                net if is_aside && net > TRIFLE => net + CHORE,
                _ if is_aside => return f32::MIN,
                net => net.max(gross / 8.0),
            };
            if worth <= bar_for_it(bar) {
                return bar;
            }
            if is_rival && power.range != Range::Personal {
                bar = bar.max(judge.breadth.bar(worth));
            }
            let declared = prospect.declare(judge, &usable);
            let order = legal::order_for(judge.board, &declared);
            ideas.push(Idea {
                order,
                worth,
                planned: Some(Planned { from: from.at, declared, blows: usable.worth.blows }),
            });
            bar_for_it(bar)
        });
    }
    ideas
}

/// The move that a personal power gives, which is then weighed among the other moves.
fn stride_of(power: &Power) -> Option<Grant> {
    let stride = |effect: &Effect| match *effect {
        Effect::Move(gait, squares) => Some(Grant::Move { gait, squares }),
        _ => None,
    };
    power.effect.iter().find_map(stride).filter(|_| power.range == Range::Personal)
}

fn moves(planner: &mut Planner, moment: Moment, walk: Option<legal::Mobility>, so_far: &[Idea]) -> Vec<Idea> {
    let (judge, board, actor) = (planner.judge, planner.judge.board, planner.judge.actor);
    let granted = |grant, gait| legal::Mobility::granted(board, actor, grant, gait).ok();
    let strikes = |ideas: &[Idea]| ideas.iter().any(|idea| attacks(judge, idea));
    let mut ideas: Vec<Idea> = walk.as_ref().map_or_else(Vec::new, |walk| planner.moves(walk, 0.0));
    keep_in_mind(planner, &ideas);
    if matches!(moment.grant, Grant::Move { .. }) {
        return ideas;
    }
    let gap = judge.gap(actor);
    if gap <= 2 {
        ideas.extend(granted(moment.grant, Gait::Shift).iter().flat_map(|shift| planner.moves(shift, 0.0)));
    }
    for (power, data) in board.sheet(actor).powers().filter(|_| moment.is_turn || moment.is_phase()) {
        let usable = stride_of(data).filter(|_| legal::may_use(board, actor, power, moment.grant).is_ok());
        let Some(stride) = usable.and_then(|grant| granted(grant, Gait::Walk)) else { continue };
        let besides = data.effect.iter().filter(|effect| !matches!(effect, Effect::Move(..)));
        let besides: f32 =
            besides.map(|effect| judge.effect(Landing::from(actor), effect, actor).total()).sum();
        let cost = if data.usage == Usage::AtWill { -0.05 } else { TRIFLE } - besides;
        let order = legal::order_for(board, &PowerUse::of(actor, power, Pointed::Around));
        ideas.extend(
            planner
                .moves(&stride, cost)
                .into_iter()
                .take(1)
                .map(|idea| Idea { order: order.clone(), ..idea }),
        );
    }
    // Comfort is not worth an attack, since the enemy will strike somebody in any case.
    let gives_up_attack = !moment.is_turn || board.actions(actor).count(Action::Standard) > 0;
    if gives_up_attack
        && !planner.ground.has_other_business()
        && (strikes(so_far) || !planner.ground.stays_put(judge))
    {
        ideas.retain(|idea| attacks(judge, idea));
    }
    let Some(walk) = walk else { return ideas };
    let is_idle = !strikes(so_far) && !strikes(&ideas);
    if (is_idle && moment.is_phase()) || (planner.ground.is_fleeing() && !moment.attack_follows) {
        ideas.extend(granted(moment.grant, Gait::Run).iter().flat_map(|run| planner.moves(run, RUNNING)));
    }
    if planner.ground.stays_put(judge) {
        return ideas;
    }
    let keeps_back = judge.dossier.of(actor).keeps_back;
    let may_charge =
        || moment.is_turn && moment.attack_follows && granted(moment.grant, Gait::Charge).is_some();
    if !keeps_back && (is_idle || judge.breadth != Breadth::Best) && may_charge() {
        ideas.extend(planner.run_ups(&walk));
    }
    let has_shot = keeps_back && moment.is_turn && board.actions(actor).count(Action::Standard) == 0;
    if !strikes(so_far) && !strikes(&ideas) && !has_shot && gap > 1 {
        let squeeze = || planner.approach(&granted(moment.grant, Gait::Squeeze)?);
        ideas.extend(planner.approach(&walk).or_else(squeeze));
    }
    ideas
}

fn named_actions(judge: &Judge, moment: Moment) -> Vec<Idea> {
    let (board, actor, conditions) = (judge.board, judge.actor, judge.me().conditions);
    let sheet = board.sheet(actor);
    let with_move = if moment.attack_follows || moment.is_phase() { CHORE } else { 0.9 };
    let gains_by_hiding = sheet.striker.is_some() || sheet.role == Some(Role::Lurker);
    let sustains = || {
        board
            .zones()
            .map(|held| held.1)
            .chain(board.all_statuses().map(|held| held.1))
            .any(|lasting| matches!(lasting.duration, Duration::Sustained(_)))
    };
    let wanted = [
        ("stand", conditions.has(Condition::Prone), with_move),
        ("escape", conditions.has(Condition::Grabbed), with_move),
        ("sustain", moment.has_spare && sustains(), CHORE),
        ("hide", gains_by_hiding && board.actions(actor).just_moved.is_some(), CHORE),
    ];
    let acts_freely = matches!(moment.grant, Grant::Turn { .. } | Grant::Action { .. });
    let allowed = wanted.into_iter().filter(|&(word, wanted, _)| {
        acts_freely && wanted && legal::named_action(board, actor, moment.grant, word).is_ok()
    });
    allowed.map(|(word, _, worth)| Idea::plain(Order::Say(word.into()), worth)).collect()
}
