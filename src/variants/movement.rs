//! The monsters all move as the round opens, and not on their own turns.

use super::common::*;

pub const MOVEMENT: HouseRule = HouseRule::new("movement", plugin)
    .summary("The monsters move together as each round opens.")
    .source(SourceText::CombatModules)
    .needs(|cast| cast.sheets.iter().any(|sheet| sheet.kind == Kind::Monster), "monsters")
    .options(&[&MONSTERS_CHARGE])
    .fires_on::<PhaseBegan>();

pub const MONSTERS_CHARGE: RuleOption<bool> =
    RuleOption::new("monsters_charge", false, "Monsters may still charge on their own turns.");

fn plugin(app: &mut App) {
    app.add_saved_component::<PhasePlace>("phase-place")
        .add_saved_component::<PhasePlan>("phase-plan")
        .add_handler(Stage::Apply, open_phase)
        .add_rule("step-up", begin_phase_move)
        .add_rule("offer-early-move", offer_move)
        .add_question::<EarlyMove>("movement-phase")
        .add_handler(Stage::Apply, move_early)
        .add_rule("close-phase", close_phase)
        .add_handler(Stage::Follow, withhold_move_action)
        .add_handler(Stage::Adjust, forbid_moving)
        .add_handler(Stage::Intercept, forbid_free_moves)
        .add_handler(Stage::Adjust, keep_running_penalty)
        .add_handler(Stage::Follow, keep_chance_to_hide)
        .add_fact::<PhaseBegan>()
        .add_fact::<PhaseEnded>();
    add_action(app, REROLL_INITIATIVE);
}

const REROLL_INITIATIVE: NamedAction = NamedAction {
    word: "reroll-initiative",
    meaning: "Roll initiative again. The better total stands from the next round.",
    cost: |board, creature| {
        Refusal::unless(board.is_hero(creature), "only a hero can").map(|()| Action::Standard)
    },
    begin: |flow, _, creature| flow.roll(D20, RollInitiative { creature, keep: Keep::Higher }),
};

/// A monster's place in the movement phase, from 0. Monsters have it only while the phase lasts.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PhasePlace(pub usize);

/// What a monster chose to do in the latest movement phase in which it acted.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhasePlan {
    /// The round of that phase.
    pub round: u32,
    /// The squares that it set out to cross. There are none if it did something else, such as stand up.
    pub path: Vec<Square>,
}

/// A monster's move is a turn of its own for opportunity actions, and for entering hindering terrain.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct BeginPhaseMove(CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct OfferEarlyMove(CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct EarlyMove(CreatureId);

impl Question for EarlyMove {
    const TOPIC: &'static str = "movement-phase";
    const KIND: QuestionKind = QuestionKind::GroupMove;
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Move in the movement phase");

    fn prompt(&self, cast: &Cast) -> String {
        format!("Movement phase: {} may take its move action.", cast.name(self.0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ClosePhase;

/// A surprise round has no phase, so monsters move in it as usual.
fn moves_early(board: &Board, creature: CreatureId) -> bool {
    board.round() > 0 && !board.is_hero(creature)
}

fn open_phase(mut step: Step<RoundOpened>, board: Board, mut commands: Commands) {
    let monsters: Group = board.by_initiative().filter(|&creature| moves_early(&board, creature)).collect();
    if monsters.is_empty() {
        return;
    }
    step.note(PhaseBegan);
    for (place, monster) in monsters.into_iter().enumerate() {
        commands.entity(board.entity(monster)).insert(PhasePlace(place));
        step.then(BeginPhaseMove(monster));
        step.then(CheckVictory);
    }
    step.then(ClosePhase);
}

fn begin_phase_move(mut step: Step<BeginPhaseMove>, mut board: BoardMut) {
    let monster = step.0;
    board.pass_turn_to(monster);
    expire_on_moving(step.flow(), &board.read(), monster);
    step.then(OfferEarlyMove(monster));
}

fn offer_move(mut step: Step<OfferEarlyMove>, board: Board) {
    let monster = step.0;
    if board.can_act(monster) {
        step.ask(
            monster,
            Offer::to_act(Grant::Action { least: Action::Move, most: Action::Move }),
            EarlyMove(monster),
        );
    }
}

fn move_early(mut step: Step<EarlyMove>, board: Board, mut commands: Commands) {
    let Some(deed) = step.answer().deed() else { return };
    let path = if let Act::Move(route) = &deed.act { route.path.clone() } else { Vec::new() };
    commands.entity(board.entity(deed.actor)).insert(PhasePlan { round: board.round(), path });
    step.then(deed);
}

/// A run in the phase would otherwise cost nothing on the turn that follows it.
fn keep_running_penalty(mut step: Step<Inflict>, board: Board, movers: Query<&PhasePlace>) {
    let is_a_run = step.borne.status == Status::Condition(Condition::Running) && step.source.is_none();
    let is_own_move =
        board.clock().active == Some(step.borne.by) && movers.contains(board.entity(step.borne.by));
    if is_a_run && is_own_move && matches!(step.duration, Duration::Until(..)) {
        step.duration = Duration::NextMove;
    }
}

/// The phase asks a monster only once, so its chance to hide at the end of that move waits for its turn.
fn keep_chance_to_hide(step: Step<StartTurn>, mut board: BoardMut, plans: Query<&PhasePlan>) {
    let (entity, round) = (board.read().entity(step.0), board.read().round());
    if plans.get(entity).is_ok_and(|plan| plan.round == round && !plan.path.is_empty()) {
        board.actions(step.0).just_moved = Some(0);
    }
}

fn close_phase(mut step: Step<ClosePhase>, movers: Query<Entity, With<PhasePlace>>, mut commands: Commands) {
    movers.iter().for_each(|mover| _ = commands.entity(mover).remove::<PhasePlace>());
    step.note(PhaseEnded);
}

fn withhold_move_action(
    step: Step<StartTurn>,
    mut board: BoardMut,
    movers: Query<(&CreatureId, &PhasePlan)>,
) {
    let (monster, round) = (step.0, board.clock().round);
    if moves_early(&board.read(), monster) {
        let actions = board.actions(monster);
        actions.set_count(Action::Move, 0);
        actions.taken = movers.iter().any(|(&mover, plan)| mover == monster && plan.round == round).into();
    }
}

fn forbid_moving(mut offer: Step<OfferTurn>, board: Board, options: Res<Options>) {
    if moves_early(&board, offer.creature) {
        offer.may_move = false;
        offer.may_charge = options.get(&MONSTERS_CHARGE);
    }
}

/// On its own turn, only an attack still moves a monster: not the shift that ends an escape, for one.
fn forbid_free_moves(mut step: Step<OfferMove>, board: Board, movers: Query<&PhasePlace>) {
    let OfferMove(monster, grant) = *step;
    let own_turn = board.clock().active == Some(monster) && movers.is_empty();
    let in_attack = step.pending::<Attack>().is_some_and(|attack| attack.data(&board).makes_attacks());
    if matches!(grant, Grant::Move { .. }) && moves_early(&board, monster) && own_turn && !in_attack {
        step.take_over();
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PhaseBegan;

impl Fact for PhaseBegan {
    const NAME: &'static str = "movement_phase";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some("The monsters move".into())
    }

    fn tone(&self) -> Tone {
        Tone::Heading
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PhaseEnded;

impl Fact for PhaseEnded {
    const NAME: &'static str = "movement_phase_ended";

    fn tell(&self, _: &Cast) -> Option<String> {
        None
    }
}
