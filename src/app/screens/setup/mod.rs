//! The forms that set a fight up: its house rules, its seats and its balance.

pub mod balance;
pub mod rules;
pub mod search;
pub mod seating;
