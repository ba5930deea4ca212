//! A kind of saving.

use crate::evidence::EvidenceLevel;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rule {
    pub(super) name: &'static str,
    pub(super) chance: Chance,
    /// It packs the code into a form that other rules would not recognise, or leans on how the rest
    /// happens to be, as a gamble does. So it is for the end.
    pub(super) is_finishing: bool,
    /// Code before and after one use of it. It is the rule's test, and its row in the manual.
    /// Of a [pattern](super::pattern), only the first is written down.
    pub(super) example: [&'static str; 2],
}

/// How often a rule's edits pass, and what it takes to trust one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chance {
    Sure,
    Likely,
    /// Like those above, it is another spelling of a usual idiom. Where it is wrong, the inputs that
    /// golf makes are likely to show that.
    Maybe,
    /// It drops or weakens something that the draft does on purpose.
    Guess,
    /// It could be wrong on an input that is too rare for a generator to make.
    Gamble,
}

impl Chance {
    pub(super) fn odds(self) -> f64 {
        match self {
            Self::Sure => 0.95,
            Self::Likely => 0.7,
            Self::Maybe => 0.25,
            Self::Guess => 0.04,
            Self::Gamble => 0.01,
        }
    }

    /// The least evidence on which an edit can be judged.
    pub(super) fn needs(self) -> EvidenceLevel {
        match self {
            Self::Sure | Self::Likely | Self::Maybe => EvidenceLevel::Examples,
            Self::Guess => EvidenceLevel::ManyCases,
            Self::Gamble => EvidenceLevel::AllInputs,
        }
    }
}

impl Rule {
    pub(super) const fn new(
        chance: Chance,
        name: &'static str,
        before: &'static str,
        after: &'static str,
    ) -> Self {
        Self {
            name,
            chance,
            is_finishing: matches!(chance, Chance::Gamble),
            example: [before, after],
        }
    }

    /// For a step that is not in the table of rules, as a search or the set-up takes it.
    pub(super) const fn step(name: &'static str) -> Self {
        Self::new(Chance::Likely, name, "", "")
    }

    pub(super) fn is_a_search(self) -> bool {
        self.example[0].is_empty()
    }

    pub(super) const fn finishing(self) -> Self {
        Self {
            is_finishing: true,
            ..self
        }
    }
}
