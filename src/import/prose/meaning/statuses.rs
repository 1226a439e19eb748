//! Which statuses a duration belongs to.

use super::clauses::{Item, Reader};
use super::{Mode, ON_TARGET, ON_USER};
use crate::import::prose::syntax::{Group, Lasts, Place, TARGET, USER, Who};
use crate::model::{Condition, Duration, Edge, Effect, Moment, Party, Pick, Stat, Status};

impl Item {
    fn is(&self, condition: Condition) -> bool {
        matches!(&self.effect, Effect::Status(Status::Condition(own), _) if *own == condition)
    }

    fn is_ongoing(&self) -> bool {
        matches!(self.effect, Effect::Status(Status::Ongoing(..), _))
    }

    fn close(&mut self, duration: Duration) {
        if let Effect::Status(_, lasts) = &mut self.effect {
            *lasts = duration;
        }
        self.is_open = false;
    }
}

impl Reader<'_> {
    /// Gives a clause's duration to its own statuses, which start at `first`, and to the earlier ones that share it.
    pub(super) fn set_duration(&mut self, first: usize, lasts: Option<Lasts>) -> Option<()> {
        let Some(own) = self.items.get(first).filter(|own| own.is_open) else {
            // In "is slowed and pushed 2 squares (save ends)", the duration can only be the slowing's.
            let earlier = self.items.iter().position(|item| item.is_open).filter(|_| lasts.is_some());
            return earlier
                .map_or(lasts.is_none().then_some(()), |earlier| self.set_duration(earlier, lasts));
        };
        let (to, subject_at) = (own.to, own.subject_at);
        if own.is(Condition::Prone) {
            // It lasts until the creature stands. A duration after it would keep the creature down.
            self.items[first].close(Duration::Fight);
            return lasts.is_none().then_some(());
        } else if let (true, Some(Lasts::Escape(dc))) = (own.is(Condition::Grabbed), lasts) {
            self.items[first].close(dc.map_or(Duration::Fight, Duration::Escape));
            return Some(());
        }
        let Some(lasts) = lasts.or(self.throughout) else { return Some(()) };
        let duration = self.duration(lasts, to)?;
        // Ongoing damage in a clause of its own ends on a save, whatever the next clause says.
        let shares = |item: &Item| {
            item.is_open
                && item.to == to
                && (duration == Duration::SaveEnds || !item.is_ongoing() || item.subject_at == subject_at)
        };
        let sharers: Vec<usize> = (0..self.items.len()).filter(|&at| shares(&self.items[at])).collect();
        let grab = sharers.iter().copied().find(|&at| self.items[at].is(Condition::Grabbed));
        let has_grab = grab.is_some();
        if let (Some(at), Lasts::WhileGrabbed | Lasts::Escape(_)) = (grab, lasts) {
            sharers.iter().for_each(|&at| self.items[at].close(Duration::Grab));
            self.items[at].close(if let Lasts::Escape(Some(dc)) = lasts {
                Duration::Escape(dc)
            } else {
                Duration::Fight
            });
            return (at == sharers[0]).then_some(());
        }
        let is_clear = match lasts {
            Lasts::Escape(_) => false,
            _ => !has_grab || sharers.len() == 1,
        };
        is_clear.then_some(())?;
        let is_one_save = duration == Duration::SaveEnds && sharers.len() > 1;
        let duration = if is_one_save { Duration::SaveEndsBoth } else { duration };
        sharers.iter().for_each(|&at| self.items[at].close(duration));
        Some(())
    }

    pub(super) fn duration(&self, lasts: Lasts, bearer: Pick) -> Option<Duration> {
        // To the game, the "target" of a duration is whoever bears the status.
        let party = |whose| match whose {
            USER => Some(Party::User),
            Who::It if self.subject == Some(ON_USER) => Some(Party::User),
            Who::It => Some(Party::Target),
            TARGET if bearer == ON_TARGET => Some(Party::Target),
            _ => None,
        };
        Some(match lasts {
            Lasts::Fight | Lasts::Escape(_) => Duration::Fight,
            Lasts::SaveEnds | Lasts::SaveEndsAll => Duration::SaveEnds,
            Lasts::WhileGrabbed => Duration::Grab,
            Lasts::ThisTurn => Duration::ThisTurn,
            Lasts::NextTurn(edge, whose) => Duration::Until(edge, party(whose)?),
            Lasts::UntilAttack(None) => Duration::UntilAttack(None),
            Lasts::UntilAttack(Some((edge, whose))) => Duration::UntilAttack(Some((edge, party(whose)?))),
            Lasts::OwnTurn(whose) => {
                let at_start = |group: &Group| group.place == Place::InAura(vec![Moment::TurnStart]);
                let is_now = match (party(whose)?, self.context.mode) {
                    (Party::User, mode) => mode == Mode::Power,
                    (_, Mode::Power) => return Some(Duration::Until(Edge::TurnEnd, Party::Target)),
                    _ => {
                        self.context.mode == Mode::Triggered
                            || self.reading.targets.as_ref().is_some_and(at_start)
                    }
                };
                is_now.then_some(Duration::ThisTurn)?
            }
        })
    }

    /// With no duration, a grab lasts until escape and ongoing damage until a save. Anything else is unclear, and so
    /// are those two together, since the damage may last as long as the grab.
    pub(super) fn close_statuses(&mut self) -> Option<()> {
        let has_grab = self.items.iter().any(|item| item.is(Condition::Grabbed));
        for item in self.items.iter_mut().filter(|item| item.is_open) {
            if item.is_ongoing() && !has_grab {
                item.close(Duration::SaveEnds);
            } else if matches!(&item.effect, Effect::Status(Status::Bonus(it), _) if it.stat == Stat::Escapes && it.by < 0)
            {
                item.close(Duration::Grab);
            } else if !item.is(Condition::Grabbed) {
                return None;
            }
        }
        Some(())
    }
}
