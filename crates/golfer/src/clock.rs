//! The time allowed, which Ctrl-C ends at once.

use std::time::{Duration, Instant};

use golf_judge::run::Interrupt;
use golf_search::Budget;
use golf_source::syntax::with_deep_stack;
use golf_source::{Result, cutoff};

/// How long the search for savings may overrun, so that a batch that is nearly judged is not lost.
const SLACK: Duration = Duration::from_millis(300);
/// How long after the time is up, or after Ctrl-C, the result may take to confirm.
pub(crate) const GRACE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    start: Instant,
    /// For the work in hand, which may be a part of the whole.
    pub(crate) time: Duration,
    /// What is kept back from `time` for confirming the result.
    pub(crate) reserve: Duration,
    /// When the whole began, and how long it may take.
    whole: (Instant, Duration),
}

impl Clock {
    pub(crate) fn start(time: Duration) -> Self {
        let start = Instant::now();
        Self {
            start,
            time,
            reserve: Duration::ZERO,
            whole: (start, time),
        }
    }

    /// A clock for this fraction of the time that is left.
    pub(crate) fn part(self, share: f64) -> Self {
        Self {
            whole: self.whole,
            ..Self::start(self.time_left().mul_f64(share))
        }
    }

    pub(crate) fn time_left(self) -> Duration {
        match Interrupt::elapsed() {
            Some(_) => Duration::ZERO,
            None => (self.time).saturating_sub(self.start.elapsed() + self.reserve),
        }
    }

    pub(crate) fn has_time(self) -> bool {
        !self.time_left().is_zero()
    }

    /// Does work that looks for savings. `None` if the time ran out first.
    pub(crate) fn explore<T: Send>(
        self,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<Option<T>> {
        let allowed = self.time.saturating_sub(self.reserve).saturating_add(SLACK);
        until(
            move || self.start.elapsed() > allowed || Interrupt::elapsed().is_some(),
            work,
        )
    }

    /// Does work that confirms a result. `None` if even the [`GRACE`] ran out first.
    pub(crate) fn finish<T: Send>(
        self,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<Option<T>> {
        let (start, time) = self.whole;
        let overrun = move || {
            start
                .elapsed()
                .saturating_sub(time)
                .max(Interrupt::elapsed().unwrap_or_default())
        };
        until(move || overrun() > GRACE, work)
    }
}

fn until<T: Send>(
    is_over: impl Fn() -> bool + Send,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<Option<T>> {
    cutoff::run(is_over, || with_deep_stack(work)?).transpose()
}

/// For a search that is a part of other work, on all cores.
pub(crate) fn budget(time: Duration) -> Budget<'static> {
    Budget {
        time,
        memory: 512 << 20,
        threads: rayon::current_num_threads(),
        stop_at: None,
        families: &[],
        interrupted: Interrupt::shared_flag(),
    }
}
