//! The collection: every solution, and the evidence that their verdicts rest on.

mod catalogue;
mod checkers_move;
mod descriptive_notation;
mod snapshot;
mod support;
mod white_pixels;

use std::path::PathBuf;

use golf::{Profile, Source, Verdict};
use rstest::rstest;
use support::OrFail;

#[rstest]
fn solution(
    #[base_dir = "solutions"]
    #[files("[!.]*/[!.]*.rs")]
    #[mode = path]
    file: PathBuf,
) {
    let judge = support::judge_for(&file);
    let solution = judge.challenge().solution(support::name(&file)).or_fail();
    let source = solution.source().or_fail();

    // The verdict comes before the snapshot, so accepting snapshots cannot pass a wrong solution.
    for profile in [Profile::Checked, Profile::Optimized] {
        let outcome = judge.check_as(&source, profile).or_fail();
        assert!(
            outcome.verdict() == Verdict::Pass,
            "built as {profile:?}:\n{outcome}"
        );
    }
    snapshot::assert_matches(judge);

    let note = solution.note().or_fail();
    if let Some(mismatch) = note.and_then(|note| note.listing_mismatch(&source)) {
        panic!("update {}.md: {mismatch}", solution.name());
    }
}

#[rstest]
fn mistake_is_caught_though_it_meets_the_examples(
    #[base_dir = "tests/fixtures/wrong"]
    #[files("[!.]*/[!.]*.rs")]
    #[mode = path]
    file: PathBuf,
) {
    let judge = support::judge_for(&file);
    let source = Source::read(&file).or_fail();
    let examples: Vec<_> = judge.examples().map(|(_, input)| input.to_vec()).collect();
    assert_eq!(
        judge.evaluate(&source, &examples).or_fail(),
        support::reference_results(judge, &examples)
    );
    let outcome = judge.check(&source).or_fail();
    assert!(outcome.verdict() == Verdict::WrongAnswer, "{outcome}");
}
