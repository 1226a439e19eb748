//! Each house rule alone, with every ruling and option, and then how they combine.

mod components;
mod flail;
mod initiative_slip;
mod line;
mod miscasts;
mod miss_reactions;
mod movement;
mod ongoing;
mod openings;
mod order_of_an_attack;
mod overkill;
mod player_rolls;
mod rules_files;
mod scatter;
mod strays;
mod sweep;
mod unseen;
