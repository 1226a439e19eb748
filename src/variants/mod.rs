//! The house rules, a plugin each. None imports another: what several need is in [`common`].

pub mod common;
pub mod flail;
mod initiative_slip;
mod line;
pub mod miscasts;
pub mod miss_reactions;
pub mod movement;
mod ongoing;
mod openings;
mod overkill;
pub mod player_rolls;
pub mod scatter;
mod sweep;
pub mod unseen;

use crate::rules::prelude::*;

/// Adds the plugin of each switch that is on. The [`Rulebook`] must already be a resource.
pub fn house_rules(app: &mut App) {
    let rules = app.world().resource::<Rulebook>().clone();
    if !rules.situations.is_empty() {
        app.add_plugins(common::StraysPlugin);
    }
    for switch in rules.switches {
        match switch {
            Switch::Line => app.add_plugins(line::LinePlugin),
            Switch::Scatter => app.add_plugins(scatter::ScatterPlugin),
            Switch::Sweep => app.add_plugins(sweep::SweepPlugin),
            Switch::Flail => app.add_plugins(flail::FlailPlugin),
            Switch::Openings => app.add_plugins(openings::OpeningsPlugin),
            Switch::MissReactions => app.add_plugins(miss_reactions::MissReactionsPlugin),
            Switch::Overkill => app.add_plugins(overkill::OverkillPlugin),
            Switch::Ongoing => app.add_plugins(ongoing::OngoingPlugin),
            Switch::Movement => app.add_plugins(movement::MovementPlugin),
            Switch::InitiativeSlip => app.add_plugins(initiative_slip::InitiativeSlipPlugin),
            Switch::PlayerRolls => app.add_plugins(player_rolls::PlayerRollsPlugin),
            Switch::Unseen => app.add_plugins(unseen::UnseenPlugin),
            Switch::Miscasts => app.add_plugins(miscasts::MiscastsPlugin),
        };
    }
}

#[cfg(test)]
mod tests {
    use bevy_ecs::schedule::Schedules;

    use super::*;

    /// How many handlers and named actions a fight has under these rules, beyond those of core combat.
    fn additions(rules: &str) -> usize {
        let count = |app: &App| {
            let schedules = app.world().resource::<Schedules>().iter();
            let handlers: usize = schedules.map(|(_, schedule)| schedule.systems_len()).sum();
            let repertoire = app.world().resource::<Repertoire>();
            handlers + repertoire.actions.len() + repertoire.aims.len()
        };
        let scenario = crate::content::Scenario::load("crossroads").unwrap().with_rules(rules).unwrap();
        let mut app = App::empty();
        app.insert_resource(scenario.rules).add_plugins(core_rules);
        let core = count(&app);
        count(app.add_plugins(house_rules)) - core
    }

    #[test]
    fn only_a_switch_that_is_on_adds_anything_to_a_fight() {
        assert_eq!(additions("classic"), 0);
        for switch in Switch::ALL {
            assert!(additions(&switch.to_string()) > 0, "{switch}");
        }
    }
}
