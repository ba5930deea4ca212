//! Asks a challenge's own checker which results it takes for each case.

use golf_judge::collection::signature::Type;
use golf_judge::{Case, Judge, Value};
use golf_source::{Error, Result};

use super::challenge::integer;

/// The first round tries this many results on every case, or fewer if the cases are many.
const SMALL_RESULTS: usize = 256;
/// Later rounds try further results, on the cases that still have none.
const ROUNDS: usize = 4;
const PROBES_PER_ROUND: usize = 200_000;
const PROBES_PER_CALL: usize = 8192;

/// Adds to each case's `results` those that the checker takes. It fails if a case is left with none,
/// and does nothing unless the result is an integer, a `bool` or a `char`.
pub(super) fn add_accepted(judge: &Judge, cases: &[Case], results: &mut [Vec<i128>]) -> Result<()> {
    let manifest = &judge.challenge().manifest;
    let (mut untried, mut tried) = (candidates(&manifest.signature.result), Vec::new());
    let mut open = Vec::from_iter(0..cases.len());
    for round in 0..ROUNDS {
        let most = if round == 0 {
            SMALL_RESULTS
        } else {
            usize::MAX
        };
        let count = (PROBES_PER_ROUND / open.len().max(1)).clamp(2, most);
        let values = Vec::from_iter(untried.by_ref().take(count));
        let probes = (open.iter()).flat_map(|&case| values.iter().map(move |value| (case, value)));
        for probes in Vec::from_iter(probes).chunks(PROBES_PER_CALL) {
            let answers = probes
                .iter()
                .map(|&(case, value)| (&cases[case].input[..], value));
            for (&(case, value), is_taken) in probes.iter().zip(judge.accepts(answers)?) {
                results[case].extend(integer(value).filter(|_| is_taken));
            }
        }
        tried.extend(values);
        open.retain(|&case| results[case].is_empty());
        if open.is_empty() {
            return Ok(());
        }
    }
    tried.sort_by_key(integer);
    let Some((least, greatest)) = tried.first().zip(tried.last()) else {
        return Ok(());
    };
    let input = Vec::from_iter(cases[open[0]].input.iter().map(Value::to_string)).join(", ");
    let problem = format!(
        "for the input {input}, judge/check.rs takes none of the results from {least} to {greatest} \
         that golf tried; add a `reference` that gives one, or narrow the `domain`"
    );
    Err(Error::file(&manifest.path, problem))
}

/// The results to try: the small ones from 0 up, and then outwards from those.
fn candidates(ty: &Type) -> impl Iterator<Item = Value> {
    let small = SMALL_RESULTS as i128;
    let outwards = (1..(ROUNDS * PROBES_PER_ROUND) as i128).flat_map(move |n| [-n, small - 1 + n]);
    (0..small).chain(outwards).filter_map(move |n| match ty {
        Type::Integer(ty) if !ty.holds(n) => None,
        Type::Integer(ty) if ty.is_signed() => Some(Value::Signed(n)),
        Type::Integer(_) => Some(Value::Unsigned(n as u128)),
        Type::Bool => (0..2).contains(&n).then_some(Value::Bool(n == 1)),
        Type::Char => char::from_u32(n.try_into().ok()?).map(Value::Char),
        _ => None,
    })
}
