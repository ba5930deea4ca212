//! What a search returns.

use std::collections::HashSet;

use golf_source::operator::Precedence;

/// Says which family found a result. Results of equal length are listed in the families' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FamilyId {
    /// Its place in the list of families.
    pub(super) index: usize,
    pub name: &'static str,
}

#[derive(Clone, Debug)]
pub struct Found {
    /// The expression in the request's form. Its length is its score.
    pub text: String,
    /// The type of the expression, or of the closure's result.
    pub returns: String,
    pub family: FamilyId,
    /// `None` unless the expression is an integer.
    pub operand: Option<Operand>,
}

/// What it takes to use a result inside a larger expression.
#[derive(Clone, Debug)]
pub struct Operand {
    pub precedence: Precedence,
    /// If not, it has its type only where that is expected of it.
    pub has_own_type: bool,
    /// Its value on each row.
    pub values: Vec<i128>,
}

#[derive(Default)]
pub struct Findings {
    /// The best result of each family. [`Findings::merge`] puts the shortest first.
    pub results: Vec<Found>,
    /// A predicate that is true on the false rows and false on the true, if it is shorter than
    /// every result.
    pub opposite: Option<Found>,
    /// Whether rustc has confirmed the results.
    pub verified: bool,
    /// For a challenge, the cases that the results were fitted to, such as `all 256 inputs`.
    pub evidence: Option<String>,
    /// Every expression of up to this many bytes was tried. `None` if the enumeration did not run.
    pub complete_to: Option<usize>,
    /// For a shape, the most bytes that its swept holes had between them in a finished round.
    pub shape_swept_to: Option<usize>,
    /// Whether the enumeration left out expressions that repeat a term or lack one.
    pub uses_terms_once: bool,
    /// Whether the enumeration left out values that the type holds and 32 bits do not.
    pub within_32_bits: bool,
    /// What the expressions were built from.
    pub terms: Vec<String>,
}

impl Findings {
    /// Merges searches, if there are any, keeping the best result of each family and each
    /// expression once. The terms and the figures for completeness are those of the last search.
    pub fn merge(mut searches: Vec<Self>) -> Option<Self> {
        let mut merged = searches.pop()?;
        for search in searches {
            merged.results.extend(search.results);
            let opposites = merged.opposite.into_iter().chain(search.opposite);
            merged.opposite = opposites.min_by_key(|found| found.text.len());
        }
        let (mut families, mut texts) = (HashSet::new(), HashSet::new());
        let results = &mut merged.results;
        results.sort_by_key(|found| (found.text.len(), found.family));
        results.retain(|found| families.insert(found.family) && texts.insert(found.text.clone()));
        let shortest = results.first().map_or(usize::MAX, |found| found.text.len());
        merged
            .opposite
            .take_if(|found| found.text.len() >= shortest);
        Some(merged)
    }
}

#[test]
fn merging_keeps_the_best_of_each_family_and_the_last_claim() {
    let search = |complete_to, results: [(usize, &str); 3]| Findings {
        results: Vec::from(results.map(|(index, text)| Found {
            text: text.into(),
            returns: "i32".into(),
            family: FamilyId { index, name: "" },
            operand: None,
        })),
        opposite: None,
        verified: false,
        evidence: None,
        complete_to: Some(complete_to),
        shape_swept_to: None,
        uses_terms_once: false,
        within_32_bits: false,
        terms: Vec::new(),
    };
    let searches = vec![
        search(2, [(0, "x*100"), (1, "x%9"), (2, "x%9")]),
        search(4, [(3, "x/2"), (0, "x*10"), (1, "x%99")]),
    ];
    let merged = Findings::merge(searches).unwrap();
    let texts = Vec::from_iter(merged.results.iter().map(|found| &found.text));
    assert_eq!(texts, ["x%9", "x/2", "x*10"]);
    assert_eq!(merged.complete_to, Some(4));
}
