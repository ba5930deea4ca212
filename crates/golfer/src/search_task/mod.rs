//! Searches for a table's expression or a challenge's solution, and has rustc confirm the results.
//!
//! This is the front end of `golf search` and `golf pack`. Start at [`SearchTask`].

mod attempts;
mod challenge;
mod challenge_sets;
mod challenge_words;
mod char_keys;
pub(crate) mod column;
mod key_set;
mod keys;
mod packed;
pub mod program;
pub(crate) mod race;
pub mod verify;
mod word_task;
mod word_terms;

use golf_import::table::Table;
use golf_judge::Judge;
use golf_pack::Packing;
use golf_pack::words::{TextType, WordOutputs};
use golf_search::{Budget, Findings, Found, Question, Request};
use golf_source::quoted::Charset;
use golf_source::{Error, Result};
use keys::WordKeys;
use word_task::WordTask;

pub struct SearchTask<'a> {
    request: Request,
    words: WordTask,
    /// The challenge's judge, or `None` for a table.
    judge: Option<&'a Judge>,
}

impl<'a> SearchTask<'a> {
    pub fn table(request: Request) -> Self {
        Self {
            request,
            words: WordTask::default(),
            judge: None,
        }
    }

    /// Asks for each row's word, in place of the request's own question and result type.
    pub fn words(request: Request, words: &[&str], returns: TextType) -> Result<Self> {
        let outputs = WordOutputs::new(words, returns).map_err(Error::Request)?;
        let mut task = Self::table(Request {
            question: Question::numbered(words),
            ..request
        });
        task.words.outputs = Some(outputs);
        Ok(task)
    }

    /// With `classes`, it asks for a closure that sorts the inputs by their results, into values
    /// below that. With `trusts_cases`, the cases need not be known to be all the inputs.
    pub fn challenge(
        judge: &'a Judge,
        charset: Charset,
        classes: Option<u32>,
        trusts_cases: bool,
    ) -> Result<Self> {
        challenge::require_all_inputs(judge, trusts_cases)?;
        let (request, words) = challenge::request(judge, charset, classes)?;
        Ok(Self {
            request,
            words,
            judge: Some(judge),
        })
    }

    /// Reads the terms from the table's words, if its variables are words.
    pub fn with_keys_of(mut self, table: &Table) -> Self {
        self.words.keys = WordKeys::of(table);
        self
    }

    /// Adds variables of type `&str` to the request's own, each with its name and its word on each row.
    pub(crate) fn with_text_keys(mut self, texts: Vec<(&str, Vec<&str>)>) -> Self {
        if !texts.is_empty() {
            self.words.keys = Some(WordKeys::take_over(&mut self.request, texts));
        }
        self
    }

    /// Asks only for results of this shape, if one is given.
    pub fn with_shape(mut self, shape: Option<&str>) -> Self {
        self.request.shape = shape.map(String::from);
        self
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Calls `on_improvement` with each result that is shorter than all before it.
    pub fn run(&self, budget: Budget, on_improvement: impl Fn(&Found) + Sync) -> Result<Findings> {
        let search = |budget: Budget, report: &(dyn Fn(&Found) + Sync)| {
            self.words.run(&self.request, budget, report)
        };
        let findings = match self.request.shape {
            Some(_) => search(budget, &on_improvement)?,
            None => self.search_and_pack(budget, &on_improvement, search)?,
        };
        let is_informative =
            |found: &Findings| !found.results.is_empty() || found.shape_swept_to.is_some();
        let merged = Findings::merge(Vec::from_iter(findings.filter(is_informative)));
        let evidence = self.judge.map(Judge::evidence).transpose()?;
        let evidence = evidence.map(|evidence| evidence.to_string());
        merged
            .map(|merged| Findings { evidence, ..merged })
            .ok_or_else(|| {
                let problem = "the search ended before it had reduced the challenge to a table";
                Error::Request(format!("{problem}; give it more --time"))
            })
    }

    /// Whether rustc confirms each packing.
    pub fn confirm(&self, packings: &[Packing]) -> Result<Vec<bool>> {
        self.verdicts(&Vec::from_iter(packings.iter().map(packed::as_found)))
    }

    fn verdicts(&self, results: &[Found]) -> Result<Vec<bool>> {
        match self.judge {
            Some(judge) if self.request.question.classes_below().is_some() => {
                verify::classifiers(judge, self.request(), results)
            }
            Some(judge) => verify::solutions(judge, results),
            None => verify::expressions(self.request(), &self.words, results),
        }
    }

    /// Removes the results that rustc does not confirm, and returns them. Each is a bug in golf.
    pub fn verify(&self, findings: &mut Findings) -> Result<Vec<Found>> {
        let verdicts = self.verdicts(&findings.results)?;
        findings.verified = true;
        let mut verdicts = verdicts.into_iter();
        let rejected = findings
            .results
            .extract_if(.., |_| verdicts.next() != Some(true));
        let mut rejected = Vec::from_iter(rejected);
        if let Some(found) = findings.opposite.take() {
            match verify::opposite(self.request(), &self.words, &found)? {
                true => findings.opposite = Some(found),
                false => rejected.push(found),
            }
        }
        Ok(rejected)
    }
}
