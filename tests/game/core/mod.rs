//! Core combat, with every house rule off.

mod actions;
mod areas;
mod attacks;
mod auras_and_zones;
mod charging;
mod conditions;
mod cover;
mod damage;
mod delay_and_ready;
mod durations;
mod dying;
mod flanking;
mod forced_movement;
mod grabs;
mod hiding;
mod immediate_actions;
mod initiative;
mod interrupted_moves;
mod large_creatures;
mod marks;
mod opportunity_attacks;
mod ranks;
mod saving_throws;
mod standard_actions;
mod terrain;
mod walking;
