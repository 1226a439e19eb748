//! Standing up, action points, sustaining and readying.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("spend-action-point", spend_action_point)
        .add_rule("sustain", sustain)
        .add_rule("begin-readying", provoke_by_readying)
        .add_rule("ready", ready);
    [STAND, ACTION_POINT, SUSTAIN].into_iter().for_each(|action| add_action(app, action));
}

const STAND: NamedAction = NamedAction {
    word: "stand",
    meaning: "Get up from the ground.",
    cost: |board, creature| {
        Refusal::unless(board.has(creature, Condition::Prone), "it is not prone")?;
        Refusal::unless(!board.has_feature(creature, Feature::CannotStand), "it cannot stand")
            .map(|()| Action::Move)
    },
    begin: |flow, board, creature| {
        flow.then(Cure { creature, condition: Condition::Prone });
        TriggerEvent::by(Trigger::EnemyStands, creature).react(flow, board);
    },
};

const ACTION_POINT: NamedAction = NamedAction {
    word: "action-point",
    meaning: "Gain an extra action this turn.",
    cost: |board, creature| {
        let actions = board.actions(creature);
        Refusal::unless(actions.action_points > 0, "it has no action point")?;
        Refusal::unless(!actions.action_point_spent, "only one action point may be spent in a round")?;
        Refusal::unless(board.round() > 0, "action points cannot be spent in a surprise round")?;
        Refusal::unless(!board.has(creature, Condition::Dominated), "it is dominated")?;
        Ok(Action::Free)
    },
    begin: |flow, _, creature| flow.then(SpendActionPoint(creature)),
};

const SUSTAIN: NamedAction = NamedAction {
    word: "sustain",
    meaning: "Make a sustained power last another turn.",
    cost: |board, creature| {
        oldest_sustained(board, creature).map(|kept| kept.1).ok_or("it has nothing to sustain".into())
    },
    begin: |flow, board, creature| {
        oldest_sustained(board, creature).into_iter().for_each(|(lasting, _)| flow.then(Sustain(lasting)));
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SpendActionPoint(CreatureId);

/// Renews every effect with this `Lasting`: everything that one use of a power created.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Sustain(Lasting);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Ready(Readied);

/// Readying a power provokes if using it would.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct BeginReadying {
    pub readied: Readied,
    pub asked: Group,
}

fn spend_action_point(step: Step<SpendActionPoint>, mut board: BoardMut) {
    let actions = board.actions(step.0);
    actions.action_points -= 1;
    actions.action_point_spent = true;
    actions.set_count(Action::Standard, actions.count(Action::Standard) + 1);
}

fn oldest_sustained(board: &Board, creature: CreatureId) -> Option<(Lasting, Action)> {
    let due = board.lasting_effects().filter_map(|(serial, &lasting, _)| match lasting.duration {
        Duration::Sustained(action)
            if lasting.source == Some(creature) && lasting.since < board.actions(creature).turn_began =>
        {
            Some((serial, lasting, action))
        }
        _ => None,
    });
    due.min_by_key(|due| due.0).map(|(_, lasting, action)| (lasting, action))
}

fn sustain(step: Step<Sustain>, clock: Res<Clock>, all: Query<(Entity, &Lasting)>, mut commands: Commands) {
    for (effect, _) in all.iter().filter(|effect| *effect.1 == step.0) {
        commands.entity(effect).insert(Lasting { since: clock.tick, ..step.0 });
    }
}

fn provoke_by_readying(mut step: Step<BeginReadying>, board: Board) {
    let BeginReadying { readied, mut asked } = step.clone();
    if !board.can_act(readied.by) {
        return;
    }
    let provokes = board.provokes_by_using(readied.by, readied.power);
    if provokes && provoke_next(step.flow(), &board, readied.by, &mut asked) {
        step.then(BeginReadying { readied, asked });
    } else {
        step.then(Ready(readied));
    }
}

fn ready(mut step: Step<Ready>, board: Board, mut commands: Commands) {
    let readied = step.0;
    let Readied { by, power, trigger } = readied;
    if let Some((earlier, _)) = board.readied(by) {
        step.then(EndEffect(earlier));
    }
    let duration = Duration::Until(Edge::TurnStart, Party::User);
    commands.spawn((
        step.serial(),
        Lasting { source: Some(by), power: Some(power), duration, since: board.clock().tick },
        readied,
    ));
    let action = format!("readies {} for when {}", board.sheet(by)[power].name, trigger.meaning());
    step.note(ActionTaken { creature: by, action: action.as_str().into() });
}
