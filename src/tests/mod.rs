//! Tests that need private parts of several modules.

mod frozen_saves;
mod rule_descriptors;
mod rule_wording;
