//! The `--json` views. Programs rely on these keys: add to them, and change none.

use golf_golfer::shorten::{Saving, Shortened};
use golf_golfer::sketch::{Filled, Fillings};
use golf_judge::collection::Input;
use golf_judge::collection::manifest::Record;
use golf_judge::scoreboard::{Entry, Standings};
use golf_judge::{
    Best, Cause, Checked, Difference, Evidence, FreshEvidence, Outcome, Scoreboard, Value, Verdict,
};
use golf_pack::{Encodings, Packing};
use golf_search::{Findings, Found, LARGEST_LITERAL};
use golf_source::Source;
use golf_source::escape::is_invisible;
use serde::Serialize;

use super::compare::Comparison;
use crate::difference::{Change, changes};

#[derive(Serialize)]
struct Scores<'a> {
    challenges: Vec<ChallengeScores<'a>>,
}

#[derive(Serialize)]
struct ChallengeScores<'a> {
    name: &'a str,
    title: &'a str,
    link: Option<&'a str>,
    signature: Option<String>,
    solutions: Vec<SolutionScore<'a>>,
    records: &'a [Record],
}

#[derive(Serialize)]
struct SolutionScore<'a> {
    name: &'a str,
    technique: Option<&'a str>,
    rank: Option<usize>,
    bytes: Option<usize>,
    data_bytes: Option<usize>,
    logic_bytes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<&'a str>,
    #[serde(flatten)]
    judgement: Judgement<'a>,
}

#[derive(Serialize)]
struct Checks<'a> {
    results: Vec<Check<'a>>,
    best: Option<&'a Best>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a Record>,
}

#[derive(Serialize)]
struct ComparisonReport<'a> {
    solutions: [Compared<'a>; 2],
    timed_calls: Option<usize>,
    differences: Vec<[&'a str; 2]>,
}

#[derive(Serialize)]
struct Compared<'a> {
    name: &'a str,
    bytes: usize,
    data_bytes: usize,
    logic_bytes: usize,
    microseconds_per_call: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<&'a str>,
    #[serde(flatten)]
    judgement: Judgement<'a>,
}

#[derive(Serialize)]
struct Check<'a> {
    file: String,
    bytes: usize,
    characters: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<&'a str>,
    #[serde(flatten)]
    judgement: Judgement<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh: Option<FreshEvidence>,
}

#[derive(Serialize)]
struct Judgement<'a> {
    verdict: Verdict,
    cases: usize,
    evidence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<&'a [Value]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<&'a [Value]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    printed: String,
}

#[derive(Serialize)]
struct SearchReport<'a> {
    results: Vec<Expression<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opposite: Option<Expression<'a>>,
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<&'a str>,
    complete_to: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape_swept_to: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    uses_terms_once: bool,
    largest_literal: i32,
    terms: &'a [String],
}

#[derive(Serialize)]
struct Expression<'a> {
    expr: &'a str,
    bytes: usize,
    returns: String,
    family: &'static str,
}

#[derive(Serialize)]
struct MinifyReport<'a> {
    text: &'a str,
    bytes: usize,
    original_bytes: usize,
    original_sha256: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<&'a str>,
    verdict: Verdict,
    cases: usize,
    evidence: String,
    fresh_cases: usize,
    made_cases: usize,
    ran_out_of_time: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_searched: Option<&'static str>,
    steps: Vec<Step<'a>>,
    turned_down: Vec<TurnedDown<'a>>,
}

#[derive(Serialize)]
struct TurnedDown<'a> {
    #[serde(flatten)]
    step: Step<'a>,
    input: &'a Input,
    expected: &'a Option<Value>,
    message: String,
}

#[derive(Serialize)]
struct Step<'a> {
    rule: &'a str,
    change: &'a str,
    saved: isize,
    text: &'a str,
}

impl<'a> Step<'a> {
    fn of(saving: &'a Saving) -> Self {
        Self {
            rule: saving.rule,
            change: &saving.detail,
            saved: saving.bytes,
            text: &saving.text,
        }
    }
}

pub(crate) fn shortened(
    shortened: &Shortened,
    draft: &Source,
    evidence: Evidence,
    signature: Option<&str>,
) -> String {
    let turned_down = shortened.turned_down.iter().map(|each| TurnedDown {
        step: Step::of(&each.saving),
        input: &each.mismatch.input,
        expected: &each.mismatch.expected,
        message: each.mismatch.cause.to_string(),
    });
    line(&MinifyReport {
        text: &shortened.text,
        bytes: shortened.text.len(),
        original_bytes: draft.bytes(),
        original_sha256: draft.sha256(),
        signature,
        verdict: Verdict::Pass,
        cases: evidence.cases(),
        evidence: evidence.to_string(),
        fresh_cases: shortened.fresh_cases,
        made_cases: shortened.made_cases,
        ran_out_of_time: shortened.ran_out_of_time,
        not_searched: shortened.not_searched,
        steps: shortened.steps.iter().map(Step::of).collect(),
        turned_down: turned_down.collect(),
    })
}

/// Why a draft cannot be shortened.
pub(crate) fn failed_draft(outcome: &Outcome) -> String {
    line(&judgement(outcome))
}

pub(crate) fn findings<'a>(findings: &'a Findings) -> String {
    let expression = |found: &'a Found| Expression {
        expr: &found.text,
        bytes: found.text.len(),
        returns: found.returns.clone(),
        family: found.family.name,
    };
    line(&SearchReport {
        results: findings.results.iter().map(expression).collect(),
        opposite: findings.opposite.as_ref().map(expression),
        verified: findings.verified,
        evidence: findings.evidence.as_deref(),
        complete_to: findings.complete_to.unwrap_or(0),
        shape_swept_to: findings.shape_swept_to,
        uses_terms_once: findings.uses_terms_once,
        largest_literal: LARGEST_LITERAL,
        terms: &findings.terms,
    })
}

#[derive(Serialize)]
struct SketchReport<'a> {
    results: Vec<FilledSketch<'a>>,
    verified: bool,
    evidence: String,
    made_cases: usize,
    complete_to: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_limit: Option<i64>,
    terms: &'a [String],
}

#[derive(Serialize)]
struct FilledSketch<'a> {
    expr: &'a str,
    bytes: usize,
    family: &'a str,
    gaps: &'a [String],
}

pub(crate) fn fillings<'a>(fillings: &'a Fillings) -> String {
    let filled = |filled: &'a Filled| FilledSketch {
        expr: &filled.text,
        bytes: filled.text.len(),
        family: &filled.family,
        gaps: &filled.gaps,
    };
    line(&SketchReport {
        results: fillings.results.iter().map(filled).collect(),
        verified: true,
        evidence: fillings.evidence.to_string(),
        made_cases: fillings.made_cases,
        complete_to: fillings.completeness.map_or(0, |complete| complete.bytes),
        step_limit: fillings.completeness.and_then(|complete| complete.steps),
        terms: &fillings.terms,
    })
}

#[derive(Serialize)]
struct PackReport<'a> {
    results: Vec<PackedExpression<'a>>,
    bits: f64,
    floor: usize,
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
}

#[derive(Serialize)]
struct PackedExpression<'a> {
    expr: &'a str,
    returns: &'a str,
    bytes: usize,
    encoding: String,
    data_bytes: usize,
    decoder_bytes: usize,
    bits_per_byte: Option<f64>,
}

pub(crate) fn packings<'a>(
    comparison: &'a Encodings,
    verified: bool,
    evidence: Option<Evidence>,
) -> String {
    let expression = |packing: &'a Packing| PackedExpression {
        expr: &packing.text,
        returns: &packing.returns,
        bytes: packing.text.len(),
        encoding: packing.encoding(),
        data_bytes: packing.data_bytes(),
        decoder_bytes: packing.decoder_bytes(),
        bits_per_byte: comparison.bits_per_byte(packing),
    };
    line(&PackReport {
        results: comparison.results.iter().map(expression).collect(),
        bits: comparison.bits,
        floor: comparison.floor(),
        verified,
        evidence: evidence.map(|evidence| evidence.to_string()),
    })
}

pub(crate) fn scoreboard(scoreboard: &Scoreboard) -> String {
    let challenges = scoreboard.standings.iter().map(challenge).collect();
    line(&Scores { challenges })
}

pub(crate) fn checks(checked: &[Checked], best: Option<&Best>, record: Option<&Record>) -> String {
    let results = checked.iter().map(|checked| Check {
        file: checked.source.path().to_string_lossy().into_owned(),
        bytes: checked.source.bytes(),
        characters: checked.source.chars(),
        signature: checked.source.signature_text(),
        judgement: judgement(&checked.outcome),
        fresh: Some(checked.fresh).filter(|fresh| fresh.seeds > 0),
    });
    let results = results.collect();
    line(&Checks {
        results,
        best,
        record,
    })
}

pub(crate) fn comparison(comparison: &Comparison) -> String {
    let compared = |side: usize| {
        let Checked {
            source, outcome, ..
        } = comparison.checked[side];
        let split = source.split();
        Compared {
            name: comparison.names[side],
            bytes: source.bytes(),
            data_bytes: split.data,
            logic_bytes: split.logic,
            microseconds_per_call: comparison.time_per_call(side),
            signature: source.signature_text(),
            judgement: judgement(outcome),
        }
    };
    let texts = comparison.texts();
    let sides = |[a, b]: Change| [&texts[0][a], &texts[1][b]];
    line(&ComparisonReport {
        solutions: [0, 1].map(compared),
        timed_calls: comparison.timing.as_ref().map(|timing| timing.calls),
        differences: changes(texts).into_iter().map(sides).collect(),
    })
}

fn challenge(standings: &Standings) -> ChallengeScores<'_> {
    let manifest = &standings.challenge.manifest;
    ChallengeScores {
        name: standings.challenge.name(),
        title: &manifest.title,
        link: manifest.link.as_deref(),
        signature: manifest.function_signature().map(ToString::to_string),
        solutions: standings.entries.iter().map(solution).collect(),
        records: &manifest.records,
    }
}

fn solution(entry: &Entry) -> SolutionScore<'_> {
    let split = entry.source.as_ref().map(Source::split);
    SolutionScore {
        name: &entry.name,
        technique: entry.technique(),
        rank: entry.rank,
        bytes: entry.bytes(),
        data_bytes: split.map(|split| split.data),
        logic_bytes: split.map(|split| split.logic),
        signature: entry.signature(),
        judgement: judgement(&entry.outcome),
    }
}

fn judgement(outcome: &Outcome) -> Judgement<'_> {
    let case = outcome
        .failure
        .as_ref()
        .and_then(|failure| failure.case.as_ref());
    let cause = outcome.failure.as_ref().map(|failure| &failure.cause);
    let (actual, difference, message) = match cause {
        Some(Cause::WrongAnswer { actual, difference }) => (Some(actual), Some(difference), None),
        other => (None, None, other.map(Cause::to_string)),
    };
    let (items, reason) = match difference {
        Some(Difference::Items { missing, extra }) => (Some((&missing[..], &extra[..])), None),
        Some(Difference::Reason(why)) => (None, Some(why.clone())),
        _ => (None, None),
    };
    Judgement {
        verdict: outcome.verdict(),
        cases: outcome.evidence().cases(),
        evidence: outcome.evidence().to_string(),
        seed: match outcome.evidence() {
            Evidence::Seeded { seed, .. } => Some(seed),
            _ => None,
        },
        input: case.map(|case| &case.input),
        expected: case.and_then(|case| case.expected.as_ref()),
        actual,
        missing: items.map(|(missing, _)| missing),
        extra: items.map(|(_, extra)| extra),
        message: message.or(reason),
        printed: outcome.printed.head(),
    }
}

/// One line of JSON. Beyond what JSON requires, it escapes all that a terminal might act on.
pub(crate) fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("these types have string keys and no I/O");
    let mut out = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if is_invisible(c) {
            out.extend(
                c.encode_utf16(&mut [0; 2])
                    .iter()
                    .map(|unit| format!("\\u{unit:04x}")),
            );
        } else {
            out.push(c);
        }
    }
    out + "\n"
}
