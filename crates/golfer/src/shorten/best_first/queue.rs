//! Work that waits, the cheapest first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Costs closer than one part in this count as equal, and the later work then goes first.
const RESOLUTION: f64 = 64.0;

pub(super) struct Queue<T> {
    waiting: BTreeMap<(i64, Reverse<usize>), T>,
    pushed: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            waiting: BTreeMap::new(),
            pushed: 0,
        }
    }
}

impl<T> Queue<T> {
    pub(super) fn push(&mut self, cost: f64, work: T) {
        self.pushed += 1;
        self.waiting
            .insert(((cost * RESOLUTION) as i64, Reverse(self.pushed)), work);
    }

    /// The cheapest work up to `limit`. A cost may have risen since it was pushed, so
    /// `reassess` gives the present one, or `None` for work that is no longer needed.
    pub(super) fn pop(
        &mut self,
        limit: f64,
        mut reassess: impl FnMut(&mut T) -> Option<f64>,
    ) -> Option<T> {
        loop {
            let first = self.waiting.first_entry()?;
            if first.key().0 > (limit * RESOLUTION) as i64 {
                return None;
            }
            let ((old, _), mut work) = first.remove_entry();
            match reassess(&mut work) {
                Some(cost) if (cost * RESOLUTION) as i64 > old => self.push(cost, work),
                Some(_) => return Some(work),
                None => {}
            }
        }
    }
}
