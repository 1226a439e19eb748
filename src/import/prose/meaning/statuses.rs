//! Which statuses a duration belongs to.

use super::{Item, Lasts, Reader, Subject, TARGET, USER};
use crate::model::{Condition, Duration, Effect, Party, Pick, Status};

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
            return lasts.is_none().then_some(());
        };
        let (to, subject_at) = (own.to, own.subject_at);
        if own.is(Condition::Prone) {
            // It lasts until the creature stands. A duration after it would keep the creature down.
            self.items[first].close(Duration::Fight);
            return lasts.is_none().then_some(());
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
        let has_grab = sharers.iter().any(|&at| self.items[at].is(Condition::Grabbed));
        let is_clear = match lasts {
            Lasts::Escape => has_grab && sharers.len() == 1,
            Lasts::SaveEndsAll => sharers.len() > 1,
            _ => !has_grab || sharers.len() == 1,
        };
        is_clear.then_some(())?;
        let is_one_save = duration == Duration::SaveEnds && sharers.len() > 1;
        let duration = if is_one_save { Duration::SaveEndsBoth } else { duration };
        sharers.iter().for_each(|&at| self.items[at].close(duration));
        Some(())
    }

    fn duration(&self, lasts: Lasts, bearer: Pick) -> Option<Duration> {
        Some(match lasts {
            Lasts::Fight | Lasts::Escape => Duration::Fight,
            Lasts::SaveEnds | Lasts::SaveEndsAll => Duration::SaveEnds,
            // To the game, the "target" of a duration is whoever bears the status.
            Lasts::NextTurn(edge, whose) => match whose {
                Subject::The(Party::User) => Duration::Until(edge, Party::User),
                Subject::It if self.subject == Some(USER) => Duration::Until(edge, Party::User),
                Subject::It => Duration::Until(edge, Party::Target),
                Subject::The(Party::Target) if bearer == TARGET => Duration::Until(edge, Party::Target),
                _ => return None,
            },
        })
    }

    /// With no duration, a grab lasts until escape and ongoing damage until a save. Anything else is unclear, and so
    /// are those two together, since the damage may last as long as the grab.
    pub(super) fn close_statuses(&mut self) -> Option<()> {
        let has_grab = self.items.iter().any(|item| item.is(Condition::Grabbed));
        for item in self.items.iter_mut().filter(|item| item.is_open) {
            if item.is_ongoing() && !has_grab {
                item.close(Duration::SaveEnds);
            } else if !item.is(Condition::Grabbed) {
                return None;
            }
        }
        Some(())
    }
}
