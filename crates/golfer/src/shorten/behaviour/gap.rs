//! A place for code that must have a table's values, and the search for that code.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::Duration;

use golf_search::fit_loops;

use super::question::SiteTask;
use crate::clock::budget;
use crate::search_task::race::Deadline;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Rule;
use crate::shorten::rules::unused;
use crate::shorten::trials::Trials;
use crate::shorten::version::Version;

pub(super) const EXPRESSION: Rule = Rule::step("search inside the code");
const LOOP: Rule = Rule::step("other code with the same values");

/// How many of a search's results are proposed. The shortest may not compile in its place.
const RESULTS: usize = 3;
/// No loop is shorter than this.
const SHORTEST_LOOP: usize = 18;
/// The rules may yet take this many bytes off a loop or a new program.
const SLACK: usize = 10;

pub(super) struct Gap {
    pub(super) version: Version,
    /// The bytes of that version which an answer replaces.
    pub(super) bytes: Range<usize>,
    /// What goes before and after the answer.
    pub(super) around: [String; 2],
    /// If those two are a whole program, the name of its kind.
    pub(super) skeleton: Option<&'static str>,
    /// An answer of fewer bytes than this is a saving.
    pub(super) room: usize,
    pub(super) task: SiteTask,
    pub(super) digest: u64,
    /// The shortest first.
    pub(super) answers: Vec<Answer>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Answer {
    pub(super) code: String,
    is_a_loop: bool,
}

impl Gap {
    pub(super) fn new(
        version: &Version,
        bytes: Range<usize>,
        around: [String; 2],
        task: SiteTask,
    ) -> Self {
        let (mut hasher, request) = (DefaultHasher::new(), task.search.request());
        let names = Vec::from_iter(
            request
                .variables
                .iter()
                .map(|key| (&key.text, key.ty.name())),
        );
        (
            names,
            &request.inputs,
            request.question.targets(),
            &task.labels,
        )
            .hash(&mut hasher);
        Self {
            version: version.clone(),
            room: bytes.len(),
            bytes,
            around,
            skeleton: None,
            task,
            digest: hasher.finish(),
            answers: Vec::new(),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.task.search.request().inputs.len()
    }

    pub(super) fn is_in_a_skeleton(&self) -> bool {
        self.skeleton.is_some()
    }

    pub(super) fn may_be_a_loop(&self) -> bool {
        self.room + SLACK > SHORTEST_LOOP
            && self.task.is_plain()
            && self.task.search.request().variables.len() <= 2
    }

    /// The length of the best answer, or twice the room if there is none.
    pub(super) fn shortest(&self) -> usize {
        self.answers
            .first()
            .map_or(2 * self.room, |answer| answer.code.len())
    }

    pub(super) fn gain(&self) -> isize {
        self.room as isize - self.shortest() as isize
    }

    pub(super) fn search(&mut self, time: Duration) {
        // A table that the search refuses, such as one with too many rows, has no result.
        if let Some(Ok(findings)) =
            (!time.is_zero()).then(|| self.task.search.run(budget(time), |_| {}))
        {
            let best = findings.results.iter().take(RESULTS);
            self.add(
                Vec::from_iter(best.flat_map(|found| self.task.spellings(found))),
                false,
            );
        }
    }

    pub(super) fn search_for_loop(&mut self, draft: &Draft, time: Duration) {
        let (request, deadline) = (self.task.search.request(), Deadline::after(time));
        let is_free = |name: &String| request.variables.iter().all(|key| key.text != *name);
        if let [item, total, copy] =
            &Vec::from_iter(draft.unused_names().filter(is_free).take(3))[..]
        {
            let mut loops = fit_loops(request, [item, total, copy], &|| {
                deadline.time_left().is_zero()
            });
            loops.truncate(2 * RESULTS);
            self.add(loops, true);
        }
    }

    fn add(&mut self, codes: Vec<String>, is_a_loop: bool) {
        self.answers
            .extend(codes.into_iter().map(|code| Answer { code, is_a_loop }));
        self.answers
            .sort_by(|a, b| (a.code.len(), &a.code).cmp(&(b.code.len(), &b.code)));
        self.answers.dedup();
    }

    pub(super) fn versions(&self, trials: &Trials) -> Vec<Version> {
        let Some(draft) = trials.draft(&self.version) else {
            return Vec::new();
        };
        let mut edits = Vec::new();
        for Answer { code, is_a_loop } in &self.answers {
            let slack = if *is_a_loop || self.is_in_a_skeleton() {
                SLACK
            } else {
                0
            };
            if code.len() >= self.room + slack {
                continue;
            }
            let rule = self
                .skeleton
                .map_or(if *is_a_loop { LOOP } else { EXPRESSION }, Rule::step);
            let edit = draft.replace(
                rule,
                self.bytes.clone(),
                format!("{}{code}{}", self.around[0], self.around[1]),
            );
            edits.extend(with_text_types(&draft, &edit, &self.task.text_keys));
            edits.extend(unused::closure_for_list(&draft, rule, &self.bytes, code));
            edits.push(edit);
        }
        draft.versions(&self.version, edits)
    }
}

/// The same edit, with `:&str` on each of these variables that has no type. A closure cannot call
/// a method of its parameter without it.
fn with_text_types(draft: &Draft, edit: &Edit, names: &[String]) -> Option<Edit> {
    let (bindings, at) = (draft.bindings(), edit.changes[0].0.start);
    let untyped = bindings.iter().filter(|binding| {
        names.contains(&binding.name)
            && bindings.is_visible(binding, at)
            && !draft.text[binding.place.end..].starts_with(':')
    });
    let types = untyped.map(|binding| (binding.place.clone(), format!("{}:&str", binding.name)));
    let changes = Vec::from_iter(edit.changes.iter().cloned().chain(types));
    (changes.len() > 1).then(|| draft.edit(edit.rule, changes))
}
