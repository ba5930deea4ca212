//! One judge per challenge for all the tests, and its cases as plain Rust values.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use golf::{Collection, Judge, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Like `unwrap`, but with the message that the command would print.
pub(crate) trait OrFail<T> {
    fn or_fail(self) -> T;
}

impl<T> OrFail<T> for golf::Result<T> {
    #[track_caller]
    fn or_fail(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }
}

pub(crate) fn judge(challenge: &str) -> &'static Judge {
    static JUDGES: Mutex<BTreeMap<String, &Judge>> = Mutex::new(BTreeMap::new());
    golf::supervise_children();
    // One challenge's broken manifest must not fail the others' tests.
    let mut judges = JUDGES
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    judges.entry(challenge.to_owned()).or_insert_with(|| {
        let challenge = Collection::find(ROOT).challenge(challenge).or_fail();
        Box::leak(Box::new(Judge::new(challenge).or_fail()))
    })
}

/// The judge of the challenge whose name is that of the file's folder.
pub(crate) fn judge_for(file: &Path) -> &'static Judge {
    judge(name(file.parent().unwrap()))
}

pub(crate) fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// Every default case. `I` is a tuple of the parameters, with `String` for `&[u8]`.
pub(crate) fn cases<I: DeserializeOwned, O: DeserializeOwned>(challenge: &str) -> Vec<(I, O)> {
    let cases = judge(challenge).cases().or_fail();
    cases
        .map(|case| convert(&(case.input, case.expected)))
        .collect()
}

pub(crate) fn reference_answers<I: Serialize, O: DeserializeOwned>(
    challenge: &str,
    inputs: &[I],
) -> Vec<O> {
    let judge = judge(challenge);
    convert(&reference_results(judge, &values(judge, inputs)))
}

pub(crate) fn reference_results(judge: &Judge, inputs: &[Vec<Value>]) -> Vec<Value> {
    let reference = judge.challenge().reference().unwrap().source().or_fail();
    judge.evaluate(&reference, inputs).or_fail()
}

pub(crate) fn validity<I: Serialize>(challenge: &str, inputs: &[I]) -> Vec<Result<(), String>> {
    let judge = judge(challenge);
    let objections = judge.validate(&values(judge, inputs)).or_fail();
    objections
        .into_iter()
        .map(|why| why.map_or(Ok(()), Err))
        .collect()
}

fn values(judge: &Judge, inputs: &[impl Serialize]) -> Vec<Vec<Value>> {
    let typed = |argument: &serde_json::Value| match argument.as_str() {
        Some(text) => text.to_owned(),
        None => argument.to_string(),
    };
    let parse = |input: &Vec<serde_json::Value>| {
        let arguments: Vec<_> = input.iter().map(typed).collect();
        judge.challenge().parse_input(&arguments).or_fail()
    };
    convert::<Vec<_>>(&inputs).iter().map(parse).collect()
}

fn convert<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}
