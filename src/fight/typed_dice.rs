//! Rolls that players make with real dice and type in.

use super::Fight;
use crate::dice::{DiceExpr, Faces};
use crate::model::{Label, Refusal, counted};

impl Fight {
    /// The dice that the fight has stopped for, and what they are for.
    pub(crate) fn pending_roll(&self) -> Option<(DiceExpr, String)> {
        Some((self.engine.pending_dice()?.clone(), self.prompt().unwrap_or("A roll".into())))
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

/// Reads what each die shows: `17`, `3 5`, `3, 5` or `3+5`.
pub fn read_faces(dice: &DiceExpr, text: &str) -> Result<Faces, Refusal> {
    let words = text.split(|c: char| c.is_whitespace() || ",+".contains(c)).filter(|word| !word.is_empty());
    let face =
        |word: &str| word.parse().map_err(|_| format!("`{}` is not a face of a die", Label::from(word)));
    let faces = words.map(face).collect::<Result<Faces, _>>()?;
    check_faces(dice, &faces).map(|()| faces)
}

fn check_faces(dice: &DiceExpr, faces: &Faces) -> Result<(), Refusal> {
    let count = dice.each_die().count();
    if faces.len() != count {
        return Err(format!("type {}, one for each die, with no bonus", counted(count, "number")).into());
    }
    match dice.each_die().zip(faces).find(|(sides, face)| !(1..=*sides).contains(face)) {
        Some((sides, face)) => Err(format!("a d{sides} cannot show {face}").into()),
        None => Ok(()),
    }
}
