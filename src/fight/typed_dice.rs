//! Rolls that players make with real dice and type in.

use super::Fight;
use crate::dice::{DiceExpr, Faces};
use crate::engine::{Entry, Need, Roll};
use crate::model::{Label, Refusal, counted};
use crate::rules::{AttackRolled, SaveRolled, Verdict};
use crate::variants::player_rolls::{DefenseRolled, Evasion};

impl Fight {
    /// The dice that the fight has stopped for, and what they are for.
    pub(crate) fn pending_roll(&self) -> Option<(DiceExpr, String)> {
        Some((self.engine.pending_dice()?.clone(), self.prompt().unwrap_or("A roll".into())))
    }

    /// The faces with which a pending attack, defense or saving throw would fail. None for any other roll.
    pub(crate) fn failing_faces(&mut self) -> Vec<u16> {
        let Some(d20) = self.engine.pending_dice().filter(|dice| dice.each_die().eq([20])).cloned() else {
            return Vec::new();
        };
        let (position, mut copy) = (self.engine.snapshot(), self.scratch());
        let try_face = |face: u16| {
            copy.load(&position);
            copy.engine.flow.journal = Some(Vec::new());
            copy.engine.resolve(Some(Roll::of(&d20, [face].as_slice().into())), None);
            let needs_more_dice = matches!(copy.engine.run(), Need::Roll(_));
            (face, copy.journal().iter().find_map(is_success), needs_more_dice)
        };
        let tries: Vec<_> = (1..=20).map(try_face).collect();
        let has_verdict = tries.iter().any(|(_, succeeds, _)| succeeds.is_some());
        // A face that leads to more dice before any verdict is a miscast.
        let failing =
            tries.into_iter().filter(|&(_, succeeds, more)| has_verdict && succeeds.map_or(more, |it| !it));
        failing.map(|(face, ..)| face).collect()
    }

    /// Continues with these faces. With `None`, the game rolls this once.
    pub(crate) fn enter_roll(&mut self, faces: Option<Faces>) -> Result<(), Refusal> {
        let dice = self.engine.pending_dice().ok_or("no dice are wanted")?.clone();
        faces.iter().try_for_each(|faces| check_faces(&dice, faces))?;
        let faces = faces.unwrap_or_else(|| self.dice.roll(&dice));
        self.resolve_roll(&dice, faces);
        self.advance();
        Ok(())
    }
}

fn is_success(entry: &Entry) -> Option<bool> {
    (entry.get::<AttackRolled>().map(|roll| roll.outcome != Verdict::Miss))
        .or(entry.get::<DefenseRolled>().map(|roll| roll.outcome != Evasion::Suffered))
        .or(entry.get::<SaveRolled>().map(|roll| roll.saved))
}

/// Reads what each die shows, such as `17`, `3 5`, `3, 5` or `3+5`, or else their total.
pub fn read_faces(dice: &DiceExpr, text: &str) -> Result<Faces, Refusal> {
    let words = text.split(|c: char| c.is_whitespace() || ",+".contains(c)).filter(|word| !word.is_empty());
    let face =
        |word: &str| word.parse().map_err(|_| format!("`{}` is not a face of a die", Label::from(word)));
    let faces = words.map(face).collect::<Result<Faces, _>>()?;
    match faces[..] {
        [total] if dice.each_die().count() > 1 => share_out(dice, total),
        _ => check_faces(dice, &faces).map(|()| faces),
    }
}

/// Faces that add up to a total, as even as the dice allow.
fn share_out(dice: &DiceExpr, total: u16) -> Result<Faces, Refusal> {
    let sides: Vec<u16> = dice.each_die().collect();
    let (least, most) = (sides.len(), sides.iter().copied().map(usize::from).sum());
    if !(least..=most).contains(&total.into()) {
        return Err(format!("these dice add up to between {least} and {most}; leave out the bonus").into());
    }
    let can_show = |face| sides.iter().enumerate().filter(move |die| *die.1 >= face).map(|die| die.0);
    let mut faces = Faces::from_elem(0, sides.len());
    (1..=total).flat_map(can_show).take(total.into()).for_each(|die| faces[die] += 1);
    Ok(faces)
}

fn check_faces(dice: &DiceExpr, faces: &Faces) -> Result<(), Refusal> {
    let count = dice.each_die().count();
    if faces.len() != count {
        return Err(format!(
            "type {}, one for each die, or their total, with no bonus",
            counted(count, "number")
        )
        .into());
    }
    match dice.each_die().zip(faces).find(|(sides, face)| !(1..=*sides).contains(face)) {
        Some((sides, face)) => Err(format!("a d{sides} cannot show {face}").into()),
        None => Ok(()),
    }
}
