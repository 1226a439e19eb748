//! The game from outside: through the public API and the real program. One binary keeps linking quick.

mod ai;
mod bot;
mod commands;
mod content;
mod core;
mod endings;
mod files;
mod generated;
mod house_rules;
mod layers;
mod odds;
mod pinned;
mod play;
mod plugin;
mod properties;
mod referee;
mod table;
