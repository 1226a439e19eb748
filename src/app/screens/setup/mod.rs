//! The forms that set a fight up: its house rules and its seats.

pub mod seating;
pub mod switches;
