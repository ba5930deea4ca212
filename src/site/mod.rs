//! Gathers what the static site shows beside the scoreboard. `render::site` turns it into HTML.

mod catalogue;
mod example;
pub(crate) mod headings;
mod links;
mod solution;
mod steps;

use std::collections::HashSet;

pub(crate) use catalogue::Catalogue;
pub(crate) use example::{Picture, ShownExample};
use golf::Collection;
use golf_judge::parallel::in_parallel;
use golf_judge::scoreboard::Standings;
use golf_judge::{Challenge, Evidence, Judge, Scoreboard, Value};
use golf_source::{Error, Result};
pub(crate) use links::LinkOrigin;
pub(crate) use solution::{SolutionPage, TracedExample};
pub(crate) use steps::{GolferStep, GolferSteps};

const MAX_SLUG_CHARS: usize = 60;
const MAX_LISTED_INPUTS: usize = 5000;

pub(crate) struct Website<'a> {
    pub(crate) challenges: Vec<ChallengePage<'a>>,
    pub(crate) catalogue: Option<Catalogue>,
    /// What had to be left out, and notes that are out of date.
    pub(crate) warnings: Vec<Error>,
}

pub(crate) struct ChallengePage<'a> {
    pub(crate) challenge: &'a Challenge,
    pub(crate) file: String,
    /// In Markdown.
    pub(crate) statement: Option<String>,
    /// The first stands for the challenge.
    pub(crate) examples: Vec<ShownExample<'a>>,
    /// Every input, if there are few enough to list.
    pub(crate) domain: Vec<Vec<Value>>,
    /// In the scoreboard's order.
    pub(crate) solutions: Vec<SolutionPage<'a>>,
    pub(crate) steps: Option<GolferSteps<'a>>,
}

/// Errors that leave out a part of the site, and do not stop the rest from being written.
#[derive(Default)]
struct Warnings(Vec<Error>);

impl<'a> Website<'a> {
    /// `judges` are those that made the scoreboard, in its order.
    /// `on_traced` is called after each solution.
    pub(crate) fn gather(
        collection: &Collection,
        judges: &[Judge],
        scoreboard: &'a Scoreboard,
        on_traced: &(impl Fn() + Sync),
    ) -> Result<Self> {
        let judged = Vec::from_iter(judges.iter().zip(&scoreboard.standings));
        let gathered = in_parallel(&judged, |&(judge, standings)| {
            ChallengePage::gather(judge, standings, on_traced)
        })?;
        let (challenges, warnings): (Vec<_>, Vec<_>) = gathered.into_iter().unzip();
        let mut warnings = Warnings(warnings.into_iter().flat_map(|some| some.0).collect());
        let mut site = Self {
            catalogue: warnings.or_default(Catalogue::find(collection, &challenges)),
            challenges,
            warnings: warnings.0,
        };
        site.name_pages();
        Ok(site)
    }

    /// Challenges choose first, so that their addresses depend on nothing else.
    fn name_pages(&mut self) {
        let mut stems = HashSet::from(["index".to_owned()]);
        let mut file = |name: &str| unique_slug(name, &mut stems) + ".html";
        for page in &mut self.challenges {
            page.file = file(page.challenge.name());
        }
        if let Some(catalogue) = &mut self.catalogue {
            catalogue.file = file("tricks");
        }
        for page in &mut self.challenges {
            let mut anchors = HashSet::new();
            for solution in &mut page.solutions {
                let name = &solution.entry.name;
                solution.file = file(&format!("{}-{name}", page.challenge.name()));
                solution.anchor = unique_slug(name, &mut anchors);
            }
        }
    }
}

impl<'a> ChallengePage<'a> {
    fn gather(
        judge: &Judge,
        Standings { challenge, entries }: &'a Standings,
        on_traced: &(impl Fn() + Sync),
    ) -> Result<(Self, Warnings)> {
        let mut warnings = Warnings::default();
        let examples = ShownExample::choose(challenge, judge, &mut warnings);
        let domain = warnings.or_default(small_domain(judge));
        let gathered = in_parallel(&Vec::from_iter(entries), |entry| {
            let mut warnings = Warnings::default();
            let page = SolutionPage::gather(judge, entry, &examples, &domain, &mut warnings);
            on_traced();
            Ok((page, warnings))
        })?;
        let (solutions, of_solutions): (Vec<_>, Vec<_>) = gathered.into_iter().unzip();
        warnings
            .0
            .extend(of_solutions.into_iter().flat_map(|some| some.0));
        let page = Self {
            challenge,
            file: String::new(),
            statement: warnings.or_default(challenge.statement()),
            examples,
            domain,
            solutions,
            steps: warnings.or_default(GolferSteps::read(judge, entries)),
        };
        Ok((page, warnings))
    }

    /// The solutions that pass, the shortest first.
    pub(crate) fn passing(&self) -> impl Iterator<Item = &SolutionPage<'a>> {
        self.solutions
            .iter()
            .filter(|page| page.entry.outcome.passed())
    }

    pub(crate) fn solution(&self, name: &str) -> Option<&SolutionPage<'a>> {
        self.solutions.iter().find(|page| page.entry.name == name)
    }
}

impl Warnings {
    fn or_default<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            // A fault in a picture comes up for each example.
            if self
                .0
                .last()
                .is_none_or(|last| last.to_string() != error.to_string())
            {
                self.0.push(error);
            }
            T::default()
        })
    }
}

/// Empty unless the cases are all the inputs, and few.
fn small_domain(judge: &Judge) -> Result<Vec<Vec<Value>>> {
    Ok(match judge.evidence()? {
        Evidence::Exhaustive(2..=MAX_LISTED_INPUTS) => {
            judge.cases()?.map(|case| case.input).collect()
        }
        _ => Vec::new(),
    })
}

/// A name that is safe in a path or a link, and is not yet in `taken`.
fn unique_slug(name: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let mut slug: String = name
        .to_lowercase()
        .chars()
        .take(MAX_SLUG_CHARS)
        .map(safe)
        .collect();
    while !taken.insert(slug.clone()) {
        slug.push('-');
    }
    slug
}
