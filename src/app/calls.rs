//! What the table can do to a fight beside answering it: undo, typed dice, rulings and changes of seat.

use leafwing_input_manager::prelude::ActionState;

use super::{controls::Control, plan::Selection, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Call>()
        .add_systems(OnEnter(Screen::Fight), |mut commands: Commands| {
            commands.insert_resource(Notice::default())
        })
        .add_systems(Update, read_keys.in_set(FightSystems::Input))
        .add_systems(Update, heed.in_set(FightSystems::Decide));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Call {
    Undo,
    Redo,
    /// What the table's dice show, or `None` to have the game roll them.
    Roll(Option<Faces>),
    Rule(Ruling),
    Amend(Box<Rulebook>),
    Reseat(Table),
    /// A figure is being dragged. Each square takes the place of the one before, once it has left its own.
    Drag {
        creature: CreatureId,
        at: Square,
        has_left: bool,
    },
    /// A demo that is being tried becomes an ordinary fight.
    TakeOver,
}

/// A line over the board, which stays until the game next changes.
#[derive(Resource, Default)]
pub struct Notice(Option<(String, u32)>);

impl Notice {
    pub fn post(&mut self, session: &Session, text: impl ToString) {
        self.0 = Some((text.to_string(), session.answered));
    }

    pub fn text(&self, session: &Session) -> Option<&str> {
        self.0.as_ref().filter(|posted| posted.1 == session.answered).map(|posted| &*posted.0)
    }
}

fn read_keys(controls: Single<&ActionState<Control>>, session: Res<Session>, mut calls: MessageWriter<Call>) {
    for (control, call) in [(Control::Undo, Call::Undo), (Control::Redo, Call::Redo)] {
        calls.write_batch((controls.just_pressed(&control) && !session.is_replay).then_some(call));
    }
}

fn heed(
    mut calls: MessageReader<Call>,
    mut session: ResMut<Session>,
    (mut selection, mut notice): (ResMut<Selection>, ResMut<Notice>),
) {
    for call in calls.read() {
        let done = match call.clone() {
            Call::Undo => session.jump(Game::undo),
            Call::Redo => session.jump(Game::redo),
            Call::Roll(faces) => session.change(|game| game.enter_roll(faces)),
            Call::Rule(ruling) => session.change(|game| game.rule(ruling)),
            Call::Amend(rules) => session.change(|game| game.amend(*rules)),
            Call::Drag { creature, at, has_left } => session.jump(|game| {
                let is_undone = has_left && game.undo().is_ok();
                game.rule(Ruling::Place { creature, at })
                    .or_else(|why| if is_undone { game.redo() } else { Err(why) })
            }),
            Call::TakeOver => {
                session.trial = None;
                session.change(|game| {
                    game.reseat(Table::as_meant(game.fight.scenario()));
                    Ok(())
                })
            }
            Call::Reseat(table) => session.change(|game| {
                game.reseat(table);
                Ok(())
            }),
        };
        match (done, call) {
            (Err(why), _) => notice.post(&session, format!("Not now: {why}.")),
            (_, Call::Rule(Ruling::Aim { words, wound: Some(_), .. })) => {
                selection.aim = Some(Ruling::aim_id(words))
            }
            _ => *selection = Selection { aim: selection.aim.take(), ..default() },
        }
    }
}
