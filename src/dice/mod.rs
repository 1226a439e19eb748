//! Dice expressions, rolling, and exact distributions.

mod bag;
mod distribution;
mod expression;

pub use bag::{DiceBag, Faces, face_sum};
pub use distribution::Distribution;
pub use expression::{D6, D8, D20, Dice, DiceExpr, MAX_NUMBER};
