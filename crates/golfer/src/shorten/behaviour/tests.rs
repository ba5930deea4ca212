use std::time::{Duration, Instant};

use golf_judge::test_challenge::judge_of;
use golf_judge::{Evidence, Judge, MadeCases};
use golf_source::Source;
use golf_source::syntax::with_deep_stack;
use rstest::rstest;

use super::arms::{self, Arms};
use super::{Answers, Searched, search};
use crate::clock::Clock;
use crate::evidence::evidence_for;
use crate::shorten::edit::Draft;
use crate::shorten::trials::Trials;
use crate::shorten::types::Types;
use crate::shorten::version::Version;
use crate::trace::tables::{TracedTable, tables};

const AMPLE_TIME: Duration = Duration::from_secs(60);
const DOMAIN: &str = "domain=[{from=1,to=4}]";
const GENERATOR: &str = "[generator]\nseed=1\ncount=200";
/// The first three inputs come with every seed.
const GENERATE: &str = "pub fn generate(rng:&mut crate::Rng,count:usize)->Vec<u32>{
    (0..3).chain((3..count).map(|_|rng.range(10..=999999)as u32)).collect()}";

/// Hands `work` the judge of a challenge from `u32` to `u32`, whose reference is `text`.
fn with_challenge<T: Send>(
    inputs: &str,
    text: &str,
    work: impl FnOnce(&Judge, &Source, &Draft) -> T + Send,
) -> T {
    let judge = judge_of(
        &format!("signature='fn(u32)->u32'\n{inputs}\n[[examples]]\ninput=[1]"),
        text,
        (inputs == GENERATOR).then_some(GENERATE),
    );
    let work = || {
        let draft = Draft::new(text, Default::default(), Default::default()).unwrap();
        work(&judge, &Source::new("draft.rs", text), &draft)
    };
    with_deep_stack(work).unwrap()
}

fn searched(inputs: &str, text: &str) -> Searched {
    with_challenge(inputs, text, |judge, source, _| {
        let (version, clock) = (Version::new(source.clone()), Clock::start(AMPLE_TIME));
        let mut trials = Trials::new(
            judge,
            &MadeCases::default(),
            Default::default(),
            source,
            clock,
        )
        .unwrap();
        let mut draft = trials.draft(&version).unwrap();
        draft.types = Types::probe(judge, source, &draft).unwrap().into();
        search(&mut trials, &version, &draft, &mut Answers::default()).unwrap()
    })
}

#[rstest]
#[case::numbers(DOMAIN, "|a|match a{1=>8,2=>7,3=>6,_=>5}", "|a|9-a")]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::words_as_values(
    DOMAIN,
    r#"|a|{let w=if a==1||a==3||a==5{"odd"}else{"even"};w.len()as _}"#,
    r#"let w=[""#
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::words_as_keys(
    DOMAIN,
    r#"|a|{let w=["x","yy","zzz","wwww"][a as usize-1];a*match w{"x"=>1,"yy"=>2,"zzz"=>3,_=>4}}"#,
    "w.len()"
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::a_loop_for_a_list(
    "domain=[{from=1,to=90}]",
    "|n|{let mut v=[0;99];for a in 1..99{for m in(a..99).step_by(a){v[m]+=a}}let i=n as usize;v[i]as _}",
    "|n|{let v=|i|(1..=i).filter("
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::keys_for_sorting(
    DOMAIN,
    "|n|{let mut s=0;let mut v=vec![];for a in 1..9{if a>n{v.push(a*n%7)}}v.sort();for x in v{s=s*7+x}s}",
    "|n|{let mut s=0;for b in 0..99{for a in 1..9{if b==a*n%7&&a>n{"
)]
fn code_is_replaced_by_what_it_does(
    #[case] inputs: &str,
    #[case] text: &str,
    #[case] expected: &str,
) {
    let versions = searched(inputs, text).versions;
    let texts = Vec::from_iter(versions.iter().map(Version::text));
    assert!(
        texts.iter().any(|text| text.contains(expected)),
        "{texts:#?}"
    );
}

#[test]
fn examples_alone_are_not_searched() {
    let searched = searched("", "|a|match a{1=>8,2=>7,3=>6,_=>5}");
    assert!(searched.versions.is_empty());
    assert!(searched.left_out.unwrap().contains("examples"));
}

#[rstest]
// `a>4000000` is false on every case, but `a` keeps taking new values.
#[case(GENERATOR, "|a|{let b=a%4;if a>4000000{0}else{b*b+1}}", &["b*b+1: 4"])]
// Only the generator's fixed cases reach `a*a+1`.
#[case(GENERATOR, "|a|if a<10{a*a+1}else{match a%3{0=>7,_=>9}}", &["match a%3{0=>7,_=>9}: 3"])]
// The probe cannot see a list change.
#[case(GENERATOR, "|a|{let b=[a];b.contains(&5000000)as u32}", &[])]
// The static is no key, and it is read through another function.
#[case(GENERATOR, "static mut A:u32=0;fn g()->u32{unsafe{A}}fn f(a:u32)->u32{unsafe{A=a}g()/5000000}", &[])]
#[case(DOMAIN, "|a|{if a<2{return 7}a+1}", &["if a<2{return 7}a+1: 4"])]
#[case(DOMAIN, "|a|{let v=[a,0];v[0]*v[0]}", &["let v=[a,0];v[0]*v[0]: 4", "v[0]*v[0]: 4"])]
// Reading `v[3]` ahead of the test would panic.
#[case(DOMAIN, "|a|{let v=vec![a;a as _];if a>3{v[3]}else{0}}", &["let v=vec![a;a as _];if a>3{v[3]}else{0}: 4", "a as _: 4"])]
#[case(DOMAIN, "|mut a|{let b={a+=1;a};b}", &[])]
#[case(DOMAIN, "|a|vec![5,7][a as usize%2]", &["vec![5,7][a as usize%2]: 4", "a as usize%2: 4", "a as usize: 4"])]
#[case(GENERATOR, "|a|{let v=[a,a];a/v.len()as u32}", &["v.len()as u32: 1", "v.len(): 1"])]
fn only_complete_tables_are_gathered(
    #[case] inputs: &str,
    #[case] text: &str,
    #[case] expected: &[&str],
) {
    let found = with_challenge(inputs, text, |judge, source, draft| {
        let (tree, deadline) = (draft.tree.as_ref().unwrap(), Instant::now() + AMPLE_TIME);
        let tables = tables(judge, source, tree, &|_| None, deadline)
            .unwrap()
            .unwrap();
        let describe =
            |table: TracedTable| format!("{}: {}", &text[table.site.bytes], table.values.len());
        Vec::from_iter(tables.into_iter().map(describe))
    });
    assert_eq!(found, expected);
}

#[test]
fn a_program_that_reads_no_input_is_judged_in_full_by_one_run() {
    let judge = judge_of(
        "program=true\nexamples=[{output='1'}]",
        "fn main(){print!(\"1\")}",
        None,
    );
    let evidence = |text: &str| evidence_for(&judge, &Source::new("a.rs", text)).unwrap();
    assert_eq!(evidence("fn main(){print!(\"1\")}"), Evidence::NoInput);
    for way in [
        "std::env::args()",
        "std::io::stdin()",
        "std::fs::read(\"/dev/stdin\")",
    ] {
        assert_eq!(
            evidence(&format!("fn main(){{{way};}}")),
            Evidence::Examples(1)
        );
    }
}

#[test]
fn a_large_table_splits_into_arms() {
    let text = "|a|{let(b,c)=(a%8,a/8);if b==2||b==3{c*c}else{c+1}}";
    let found = with_challenge("domain=[{from=0,to=79}]", text, |judge, source, draft| {
        let (tree, deadline) = (draft.tree.as_ref().unwrap(), Instant::now() + AMPLE_TIME);
        let tables = tables(judge, source, tree, &|_| None, deadline)
            .unwrap()
            .unwrap();
        let Arms { key, arms } = tables.iter().find_map(arms::split).unwrap();
        let describe = |(pattern, table): (String, TracedTable)| {
            format!("{key} is {pattern}: {}", table.values.len())
        };
        Vec::from_iter(arms.into_iter().map(describe))
    });
    assert_eq!(found, ["b is 2|3: 10", "b is _: 10"]);
}
