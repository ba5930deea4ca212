//! Mends a version that nearly compiles, as rustc suggests. So a rule need not get each `&`, `*`, `mut`
//! or cast right.

use golf_judge::run::Diagnostic;
use golf_source::integer::Integer;
use golf_source::syntax::range;
use syn::Expr;

use super::edit::{Draft, Replacement};

/// A version with more errors than this is wrong in its idea.
const MAX_ERRORS: usize = 6;

/// The changes that mend some of the errors. There may be none.
pub(super) fn changes(draft: &Draft, errors: &[Diagnostic]) -> Vec<Replacement> {
    let mut changes: Vec<Replacement> = Vec::new();
    for error in errors.iter().filter(|_| errors.len() <= MAX_ERRORS) {
        let fix = cast(error)
            .or_else(|| typed_call(draft, error))
            .or_else(|| suggested(draft, error))
            .or_else(|| reference(error));
        let is_free = |(new, _): &Replacement| {
            (changes.iter()).all(|(old, _)| old.end < new.start || new.end < old.start)
        };
        changes.extend(
            fix.filter(|fix| fix.iter().all(is_free))
                .unwrap_or_default(),
        );
    }
    changes
}

/// Rustc would write `.try_into().unwrap()`.
fn cast(error: &Diagnostic) -> Option<Vec<Replacement>> {
    let (expected, found) = error.texts().find_map(|text| {
        text.strip_prefix("expected `")?
            .strip_suffix('`')?
            .split_once("`, found `")
    })?;
    let is_scalar = |ty: &str| ty == "char" || ty.parse::<Integer>().is_ok();
    let bytes = error
        .bytes()
        .filter(|_| is_scalar(expected) && (is_scalar(found) || found == "bool"))?;
    Some(vec![
        (bytes.start..bytes.start, "((".into()),
        (bytes.end..bytes.end, format!(")as {expected})")),
    ])
}

/// `i32::pow(n,2)` for `n.pow(2)`, where nothing has said which integer `n` is.
fn typed_call(draft: &Draft, error: &Diagnostic) -> Option<Vec<Replacement>> {
    let is_ambiguous = error
        .texts()
        .any(|text| text.ends_with("ambiguous numeric type `{integer}`"));
    let name = error.bytes().filter(|_| is_ambiguous)?;
    let call = draft.outline().exprs.iter().find_map(|expr| match expr {
        Expr::MethodCall(call) if range(&call.method) == name => Some(call),
        _ => None,
    })?;
    let arguments = [&*call.receiver].into_iter().chain(&call.args);
    let arguments = Vec::from_iter(arguments.map(|argument| draft.text_of(argument)));
    Some(vec![(
        range(call),
        format!("i32::{}({})", call.method, arguments.join(",")),
    )])
}

/// Rustc suggests nothing for a `*` too many, or for two references too few.
fn reference(error: &Diagnostic) -> Option<Vec<Replacement>> {
    let start = error.bytes()?.start;
    error.texts().find_map(|text| match text {
        _ if text.ends_with("cannot be dereferenced") => {
            Some(vec![(start..start + 1, String::new())])
        }
        _ if text.starts_with("expected `&&") && !text.contains("found `&") => {
            Some(vec![(start..start, "&&".into())])
        }
        _ => None,
    })
}

fn suggested(draft: &Draft, error: &Diagnostic) -> Option<Vec<Replacement>> {
    let changes = error.suggestion();
    // For a name that is gone, rustc offers any other of one letter.
    let is_a_guess = error.texts().any(|text| text.starts_with("cannot find"));
    let fits = changes
        .iter()
        .all(|(bytes, _)| draft.text.get(bytes.clone()).is_some());
    (fits && !is_a_guess && !changes.is_empty()).then(|| changes.to_vec())
}

#[cfg(test)]
#[rstest::rstest]
#[case::a_star(
    "|v|v.iter().filter(|&x|x>1).count()",
    "|v|v.iter().filter(|&x|*x>1).count()"
)]
#[case::a_star_too_many("|v|*v.len()", "|v|v.len()")]
#[case::two_references(
    "|v|v.iter().filter(|x|x>1).count()",
    "|v|v.iter().filter(|x|x>&&1).count()"
)]
#[case::a_borrow("|v|v.contains(1)as _", "|v|v.contains(&1)as _")]
#[case::mutability("|v|{let n=1;n+=v.len();n}", "|v|{let mut n=1;n+=v.len();n}")]
#[case::a_cast("|v|v.len()+v[0]", "|v|v.len()+v[0]as usize")]
#[case::an_open_integer(
    "|v|{let n=3;v.len()<<n.pow(2)}",
    "|v|{let n=3;v.len()<<i32::pow(n,2)}"
)]
fn rustc_says_what_is_missing(#[case] broken: &str, #[case] mended: &str) {
    let manifest = "signature='fn(&[u8])->usize'\nexamples=[{input=[[1]]}]";
    let judge = golf_judge::test_challenge::judge_of(manifest, "|v|1", None);
    let errors = judge
        .compile_errors(&golf_source::Source::new("a.rs", broken))
        .unwrap();
    let draft = Draft::new(broken, Default::default(), Default::default()).unwrap();
    let edit = draft.edit(super::rule::Rule::step(""), changes(&draft, &errors));
    assert_eq!(
        super::edit::apply(broken, [&edit], draft.edition).unwrap(),
        mended
    );
}
