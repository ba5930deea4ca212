//! Finds the encodings of a table.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use golf_search::{Budget, Request};

use crate::allowed;
use crate::choice::Choice;
use crate::code::Code;
use crate::formulas::{self, Formulas, SmallTable};
use crate::index;
use crate::lookup::{Lookup, information};
use crate::packer::Packer;
use crate::packing::{Encodings, Packing, entropy};
use crate::words::{self, WordOutputs};

pub const MAX_ROWS: usize = 65_536;
/// The most rows times variables. Choosing an index for more would overrun the time.
const MAX_CELLS: usize = 4 * MAX_ROWS;
/// How many indices are tried for each choice of values.
const MAX_INDICES: usize = 6;
/// The search seldom finds a tight hash of more keys than this.
const MAX_HASHED_KEYS: usize = 256;
/// The time for each search, as a share of the whole and at most.
const HASH_TIME: (f64, Duration) = (0.2, Duration::MAX);
const FORMULA_TIME: (f64, Duration) = (0.05, Duration::from_millis(400));
/// How many small tables get a search for a formula.
const MAX_FORMULAS: usize = 4;

/// A table, and what is asked of its encodings.
#[derive(Clone, Copy)]
pub struct TableTask<'a> {
    pub request: &'a Request,
    /// The outputs, if they are words. They then stand in for the request's question.
    pub words: Option<&'a WordOutputs>,
    pub choice: &'a Choice,
    /// Whether to ask the search for hashes and formulas, which takes seconds.
    pub may_search: bool,
}

/// A result, and what it would take to improve on it.
struct Packed {
    packing: Packing,
    lookup: Lookup,
    small_tables: Vec<SmallTable>,
}

struct TableProgress<'a> {
    task: TableTask<'a>,
    budget: Budget<'a>,
    start: Instant,
    formulas: Formulas,
    /// The shortest that starts with each stage, and the shortest of all first.
    results: Vec<Packed>,
    on_improvement: &'a dyn Fn(&Packing),
}

/// Calls `on_improvement` with each result that is shorter than all before it. It ends as soon as it
/// has nothing left to try, and has no result if the choice cannot be met.
pub fn pack(task: TableTask, budget: Budget, on_improvement: &dyn Fn(&Packing)) -> Encodings {
    if task.request.inputs.len() * task.request.variables.len() > MAX_CELLS {
        return Encodings::new(Vec::new(), 0.0);
    }
    let answers = match task.words {
        Some(words) => vec![words.rows.iter().map(|&place| place as i128).collect()],
        None => allowed::answers(task.request),
    };
    let mut progress = TableProgress {
        task,
        budget,
        start: Instant::now(),
        formulas: Formulas::default(),
        results: Vec::new(),
        on_improvement,
    };
    let mut keys_to_hash = None;
    for values in &answers {
        let indices = index::candidates(task.request, values)
            .into_iter()
            .take(MAX_INDICES);
        let lookups = Vec::from_iter(indices.filter_map(|index| index.lookup(values)));
        keys_to_hash = keys_to_hash.or(match lookups.first() {
            Some(tightest) => tightest.is_scattered().then_some(tightest.entries.len()),
            None => Some(values.len()),
        });
        lookups.iter().for_each(|lookup| progress.pack(lookup));
    }
    if let Some(keys) = keys_to_hash.filter(|&keys| keys <= MAX_HASHED_KEYS) {
        progress.try_hashes(&answers[0], keys as u32);
    }
    progress.try_formulas();

    let bits = match task.words {
        Some(words) => {
            let letters = |word: &'_ String| Vec::from_iter(word.chars().chain(['\n']));
            let in_order = entropy(
                words
                    .rows
                    .iter()
                    .flat_map(|&row| letters(&words.words[row])),
            );
            in_order.min(entropy(words.words.iter().flat_map(letters)) + entropy(&words.rows))
        }
        None => answers
            .iter()
            .map(|values| information(values))
            .fold(f64::MAX, f64::min),
    };
    let results = progress.results.into_iter().map(|packed| packed.packing);
    Encodings::new(results.collect(), bits)
}

impl<'a> TableProgress<'a> {
    fn must_stop(&self) -> bool {
        let shortest = self.results.first().map(|best| best.packing.text.len());
        let is_enough = shortest
            .zip(self.budget.stop_at)
            .is_some_and(|(own, enough)| own <= enough);
        is_enough
            || self.start.elapsed() >= self.budget.time
            || self.budget.interrupted.load(Relaxed)
    }

    /// The budget for one search, unless it is time to stop.
    fn search_budget(&self, (share, longest): (f64, Duration)) -> Option<Budget<'a>> {
        let left = self.budget.time.saturating_sub(self.start.elapsed());
        let time = self.budget.time.mul_f64(share).min(longest).min(left);
        (self.task.may_search && !self.must_stop()).then_some(Budget {
            time,
            ..self.budget
        })
    }

    fn try_hashes(&mut self, values: &[i128], keys: u32) {
        for slots in [keys, keys + keys / 2 + 2] {
            let Some(budget) = self.search_budget(HASH_TIME) else {
                return;
            };
            let hash = formulas::hash(self.task.request, values, slots, budget);
            if let Some(lookup) = hash.and_then(|hash| hash.lookup(values)) {
                self.pack(&lookup);
            }
        }
    }

    /// Packs the best lookup again, with formulas for the small tables in the best results.
    fn try_formulas(&mut self) {
        let mut tables = Vec::new();
        for table in self
            .results
            .iter()
            .take(2)
            .flat_map(|packed| &packed.small_tables)
        {
            if !tables.contains(table) && tables.len() < MAX_FORMULAS {
                tables.push(table.clone());
            }
        }
        let mut has_found = false;
        for table in tables {
            let budget = self.search_budget(FORMULA_TIME);
            has_found |= budget.is_some_and(|budget| self.formulas.search(table, budget));
        }
        if let Some(best) = self.results.first().filter(|_| has_found) {
            self.pack(&best.lookup.clone());
        }
    }

    fn pack(&mut self, lookup: &Lookup) {
        if self.must_stop() && !self.results.is_empty() {
            return;
        }
        let TableTask {
            request,
            words,
            choice,
            ..
        } = self.task;
        let finish = |code: Code| {
            let packing = match request.question.is_predicate() {
                true => code.finish_bool(),
                false if request.gives_char => code.finish_char(),
                false => code.finish(request.returns),
            };
            Some((packing?, code))
        };
        let must_stop = || self.must_stop();
        let packer = Packer::new(
            request.charset,
            request.inputs.len(),
            choice,
            &self.formulas,
            &must_stop,
        );
        let all: Box<dyn Iterator<Item = (Packing, Code)>> = match words {
            Some(words) => Box::new(words::each(&packer, lookup, words)),
            None => Box::new(packer.each(lookup).filter_map(finish)),
        };
        let mut shortest = self
            .results
            .first()
            .map_or(usize::MAX, |best| best.packing.text.len());
        let mut found = Vec::new();
        for (mut packing, code) in all.filter(|(packing, _)| choice.is_met_by(packing)) {
            packing.text.insert_str(0, request.form.head());
            if packing.text.len() < shortest {
                shortest = packing.text.len();
                (self.on_improvement)(&packing);
            }
            found.push(Packed {
                packing,
                lookup: lookup.clone(),
                small_tables: code.small_tables,
            });
        }
        self.results.extend(found);
        self.results.sort_by_key(|packed| packed.packing.text.len());
        let mut seen = std::collections::HashSet::new();
        self.results
            .retain(|packed| seen.insert(packed.packing.stages.first().map(|stage| stage.name)));
    }
}
