//! Packs random tables through every stage, and has rustc read them back.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use golf_judge::Profile;
use golf_judge::run::run_program;
use golf_search::{Budget, Question, Request, ValueSet, Variable};
use golf_source::Source;
use golf_source::edition::Edition;
use golf_source::escape::is_invisible;
use golf_source::integer::Integer;
use golf_source::quoted::Charset;
use rstest::rstest;

use crate::table::{TableTask, pack};
use crate::words::{self, TextType, WordOutputs};
use crate::{Choice, Packing, stages};

const CHARSETS: [Charset; 3] = [Charset::Any, Charset::NoNul, Charset::Printable];
const KEY_TYPES: [Integer; 5] = [
    Integer::USIZE,
    Integer::I32,
    Integer::U8,
    Integer::I64,
    Integer::U16,
];

/// Makes the value of row `i`. The second number is random, and the same for every row.
type Values = fn(&mut Rng, i128, i128) -> i128;

const VALUES: [Values; 16] = [
    |rng, _, _| rng.i128(0..2),
    |rng, _, n| rng.i128(0..3 + n % 14),
    |rng, _, n| rng.i128(0..20 + n % 240),
    |rng, _, n| rng.i128(0..1 << (9 + n % 50)),
    |rng, _, n| rng.i128(-9..9) * (n % 7 + 1) - n,
    |rng, i, _| rng.i128(0..[3, 30][i as usize % 2]),
    |rng, i, n| i * (n % 90 - 45) / 2 + rng.i128(0..4),
    |rng, i, _| i * i + rng.i128(0..3),
    |rng, _, n| [n, -5, 70_000, 12][rng.usize(..4)],
    |_, i, n| (i + n) * (i + n % 5) / 397 % 3 * 11,
    |rng, _, n| if rng.u8(..9) == 0 { rng.i128(0..n) } else { 7 },
    |rng, _, _| i128::from(rng.u8(..12) == 0),
    |_, i, n| (i.min(59 - i) * n + 3).pow(2) % 101,
    |_, i, n| ((i / 5 * n % 7 % 3 + 2) * (i % 5 + n)).pow(2) % 53,
    |_, i, n| (i % 7 * n).pow(2) % 19,
    |rng, _, _| [i128::MIN, i128::MAX, 0, rng.i128(..)][rng.usize(..4)],
];

fn packings(request: &Request, words: Option<&WordOutputs>, choice: &str) -> Vec<Packing> {
    let choice = &choice.parse::<Choice>().unwrap_or_default();
    let task = TableTask {
        request,
        words,
        choice,
        may_search: false,
    };
    let budget = Budget {
        time: Duration::from_secs(600),
        memory: 1 << 26,
        threads: 1,
        stop_at: None,
        families: &[],
        interrupted: &AtomicBool::new(false),
    };
    pack(task, budget, &|_| {}).results
}

fn request(ty: Integer, inputs: Vec<Vec<i128>>, question: Question) -> Request {
    let variable = |name: &&str| Variable::new(*name, ty);
    Request::new(
        ["x", "a"][..inputs[0].len()].iter().map(variable).collect(),
        inputs,
        question,
    )
}

/// Sixty rows: from 0, from elsewhere, scattered, or in two variables.
fn random_request(rng: &mut Rng, question: Question) -> Request {
    let ty = rng.choice(KEY_TYPES).unwrap();
    let (form, start) = (
        rng.u8(..5),
        rng.i128(if ty.is_signed() { -40..40 } else { 0..40 }),
    );
    let mut scattered = 0;
    let row = |i: i128| match form {
        0 | 1 => vec![i],
        2 => vec![i + start],
        3 => vec![i / 6 + start, i % 6],
        _ => {
            scattered += rng.i128(1..(ty.max as i128 / 60).min(900));
            vec![scattered]
        }
    };
    let inputs = (0..60).map(row).collect();
    Request {
        charset: rng.choice(CHARSETS).unwrap(),
        ..request(ty, inputs, question)
    }
}

/// One program that checks every result on every row.
#[derive(Default)]
struct Check {
    body: String,
    stages: BTreeSet<&'static str>,
}

impl Check {
    fn add(&mut self, request: &Request, expected: &[String], results: &[Packing]) {
        assert!(!results.is_empty(), "{:?} {expected:?}", request.inputs);
        let Request {
            variables, inputs, ..
        } = request;
        let list = |item: &dyn Fn(usize) -> String| {
            Vec::from_iter((0..variables.len()).map(item)).join(",")
        };
        let names = list(&|place| variables[place].text.clone());
        let types = list(&|place| variables[place].ty.to_string());
        let arguments = list(&|place| format!("row[{place}]"));
        let row_type = format!("[{}; {}]", variables[0].ty, variables.len());
        writeln!(
            self.body,
            "{{ const ROWS: &[{row_type}] = &{inputs:?}; const EXPECTED: &[&str] = &{expected:?};"
        )
        .unwrap();
        for packing @ Packing { text, returns, .. } in results {
            assert!(packing.data_bytes() < text.len());
            match request.charset {
                Charset::Any => {}
                Charset::NoNul => assert!(!text.contains('\0')),
                Charset::Printable => assert!(!text.contains(is_invisible)),
            }
            self.stages
                .extend(packing.stages.iter().map(|stage| stage.name));
            let returns = returns.replace('&', "&'static ");
            writeln!(
                self.body,
                "{{ const F: fn({types}) -> {returns} = |{names}| {{ {text} }};
                fn f(i: usize) -> String {{ let row = ROWS[i]; F({arguments}).to_string() }}
                check({text:?}, EXPECTED, f) }}"
            )
            .unwrap();
        }
        self.body.push('}');
    }

    fn run(&self) {
        let program = format!(
            "fn check(code: &str, expected: &[&str], f: fn(usize) -> String) {{
                for i in 0..expected.len() {{ assert_eq!(f(i), expected[i], \"row {{i}} of {{code}}\") }}
            }}
            fn main() {{ {} print!(\"done\") }}",
            self.body
        );
        let printed = run_program(
            &Source::new("all.rs", &program),
            Edition::E2024,
            Profile::Checked,
        );
        assert_eq!(printed.unwrap().unwrap(), "done");
    }
}

/// Round 0 has the plainest keys, and later ones have random keys and types.
#[rstest]
#[case(1, 0..2)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case(2, 0..5)]
fn numbers_come_back_through_every_stage(#[case] seed: u64, #[case] rounds: Range<u32>) {
    let (mut rng, mut check) = (Rng::with_seed(seed), Check::default());
    for (round, make) in rounds.flat_map(|round| VALUES.map(|make| (round, make))) {
        let n = rng.i128(1..1000);
        let values = Vec::from_iter((0..60).map(|i| make(&mut rng, i, n)));
        let mut expected = Vec::from_iter(values.iter().map(i128::to_string));
        let mut request = random_request(&mut rng, Question::exact(values.clone()));
        if round == 0 {
            request.inputs = (0..60).map(|i| vec![i]).collect();
            request.variables.truncate(1);
        } else if values.iter().all(|value| (0..2).contains(value)) {
            request.question = Question::predicate(values.iter().map(|&value| value == 1));
            expected = values
                .iter()
                .map(|&value| (value == 1).to_string())
                .collect();
        } else {
            let holds = |ty: &Integer| values.iter().all(|&value| ty.holds(value));
            request.returns = rng.choice(Integer::ALL).copied().filter(holds);
        }
        check.add(&request, &expected, &packings(&request, None, ""));
    }
    check.run();
    // A hash takes a search, which the tests of the command run.
    let all = stages::all()
        .map(|stage| stage.name)
        .filter(|&name| name != "hash");
    assert_eq!(check.stages, all.collect());
}

#[rstest]
#[case(1, 18, TextType::Borrowed)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case(2, 60, TextType::Owned)]
fn words_come_back_through_every_stage(
    #[case] seed: u64,
    #[case] count: usize,
    #[case] returns: TextType,
) {
    let (mut rng, mut check) = (Rng::with_seed(seed), Check::default());
    let kinds = [
        ("", ".-", 0..6),
        ("", "abcde", 1..5),
        ("Q", "xyz", 0..9),
        ("", "é\"\\\n{ ", 0..4),
        ("{#", "0123456789abcdef", 6..7),
        ("##\n.\n", "#.", 2..4),
    ];
    for (start, letters, lengths) in kinds {
        let letters = Vec::from_iter(letters.chars());
        let mut word = |_| {
            let letters = (0..rng.usize(lengths.clone())).map(|_| rng.choice(&letters).unwrap());
            start.to_owned() + &String::from_iter(letters)
        };
        let expected = Vec::from_iter((0..count).map(&mut word));
        let rows = Vec::from_iter(expected.iter().map(String::as_str));
        let mut request = random_request(&mut rng, Question::numbered(&rows));
        request.inputs.truncate(count);
        let words = WordOutputs::new(&rows, returns).unwrap();
        check.add(&request, &expected, &packings(&request, Some(&words), ""));
    }
    check.run();
    for stage in words::STAGES {
        assert!(check.stages.contains(stage.name), "{}", stage.name);
    }
}

fn dense(values: impl Iterator<Item = i128>) -> Request {
    let values = Vec::from_iter(values);
    let inputs = (0..values.len() as i128).map(|key| vec![key]).collect();
    request(Integer::USIZE, inputs, Question::exact(values))
}

#[rstest]
#[case::bits(2, 210, "b\"\"[x/7]>>x%7&1", 30)]
#[case::two_bits(4, 90, "b\"\"[x/3]>>x%3*2&3", 30)]
#[case::base_5(5, 120, "b\"\"[x/3]/[1,5,25][x%3]%5", 40)]
#[case::base_11(11, 120, "b\"\"[x/2]/[1,11][x%2]%11", 60)]
fn random_digits_take_no_more_than_the_plain_packing(
    #[case] base: i128,
    #[case] rows: usize,
    #[case] decoder: &str,
    #[case] data: usize,
) {
    let mut rng = Rng::with_seed(2);
    let request = dense((0..rows).map(|_| rng.i128(0..base)));
    let best = packings(&request, None, "").remove(0);
    assert!(
        (data..=data + 2).contains(&best.data_bytes()),
        "{}",
        best.text
    );
    // One more is for a `!` that saves escapes.
    assert!(best.decoder_bytes() <= decoder.len() + 1, "{}", best.text);
}

#[test]
fn allowed_sets_are_used_to_take_fewer_bits() {
    let mut rng = Rng::with_seed(3);
    let set = |_| {
        let (far, near) = (rng.i128(0..50), rng.i128(900..902));
        ValueSet::union([(far, far), (near, near)]).unwrap()
    };
    let mut sets = Vec::from_iter((0..210).map(set));
    sets[0] = ValueSet::single(900);
    let request = Request {
        question: Question::one_of(sets),
        ..dense(0..210)
    };
    assert_eq!(
        packings(&request, None, "")[0].data_bytes() / 5,
        210 / 7 / 5
    );
}

#[test]
fn a_choice_is_met_even_where_it_loses() {
    let mut rng = Rng::with_seed(4);
    let request = dense((0..40).map(|_| [900, 17, 4000][rng.usize(..3)]));
    let best = |choice| {
        packings(&request, None, choice)
            .first()
            .map(Packing::encoding)
    };
    assert!(best("palette+remainders").unwrap().contains("remainders"));
    assert!(best("bit-packed").unwrap().contains("bit-fields"));
    assert_eq!(best("table-encoded").unwrap(), "palette+array+bytes");
    assert_eq!(best("mirror"), None);
}
