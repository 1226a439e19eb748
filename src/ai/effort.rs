//! A count of the work that thinking takes, so that a budget can be kept without a clock.
//!
//! The weights are set so that a unit takes about as long in one scenario as in another.

use std::cell::Cell;

use crate::grid::Flood;
use crate::rules::Board;

/// Playing one order out, and what each creature and each status adds to that.
const ORDER: u32 = 100;
const CREATURE: u32 = 6;
const STATUS: u32 = 5;
/// Working out what a power would do to one creature, and weighing one of its effects.
const TARGET: u32 = 6;
const EFFECT: u32 = 3;
/// Looking at one square, and at one use of a power from it.
const SQUARE: u32 = 2;
const USE: u32 = 1;

pub struct Effort {
    spent: Cell<u32>,
    /// Most of the work loops over every creature, so a crowd multiplies it.
    crowd: u32,
}

impl Effort {
    /// The effort of one order, before any search.
    pub fn of_order(board: &Board) -> Self {
        let [creatures, statuses] =
            [board.cast().sheets.len(), board.all_statuses().count()].map(|n| n as u32);
        Self { spent: Cell::new(ORDER + CREATURE * creatures + STATUS * statuses), crowd: 1 + creatures / 50 }
    }

    pub fn spent(&self) -> u32 {
        self.spent.get()
    }

    #[inline]
    fn add(&self, units: u32) {
        self.spent.set(self.spent.get().saturating_add(units));
    }

    pub fn on_flood(&self, flood: &Flood) {
        self.add(flood.reached().count() as u32 / 2);
    }

    #[inline]
    pub fn on_target(&self) {
        self.add(TARGET * self.crowd);
    }

    #[inline]
    pub fn on_effect(&self) {
        self.add(EFFECT * self.crowd);
    }

    #[inline]
    pub fn on_square(&self) {
        self.add(SQUARE * self.crowd);
    }

    #[inline]
    pub fn on_use(&self) {
        self.add(USE * self.crowd);
    }
}
