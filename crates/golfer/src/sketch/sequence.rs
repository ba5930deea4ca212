//! Searches for a whole program that takes no input. If it prints a sequence of integers, that is
//! tried as a formula of the index, a filter on a range and a recurrence.

use std::borrow::Cow;

use golf_judge::collection::SolutionsFolder;
use golf_judge::{Evidence, Judge};
use golf_pack::Choice;
use golf_search::Budget;
use golf_source::integer::{self, Integer};
use golf_source::{Error, Result, Source};

use super::{Filled, Fillings, Options, fill};
use crate::clock::Clock;
use crate::search_task::program::Printing;

const MIN_NUMBERS: usize = 3;
const MAX_NUMBERS: usize = golf_search::MAX_ROWS;
/// The packer's fraction of the time, if there are skeletons to try too.
const PACKING_SHARE: f64 = 0.1;

/// Each has a family's name and the body of a `main`. `$` is the suffix of the numbers' type, and `~` what
/// follows each number. A method needs a type that is written.
#[rustfmt::skip]
const SKELETONS: [(&str, &str); 12] = [
    ("formula", r#"for i in#$..#{print!("{}~",?)}"#),
    ("formula", r#"for i in#u32..#{print!("{}~",?)}"#),
    ("formula", r#"for i in#..#{print!("{}~",(1..=i).filter(|d|?).count())}"#),
    ("filter", r#"for i in#$..#{if?{print!("{i}~")}}"#),
    ("filter", r#"for i in#u32..#{if?{print!("{i}~")}}"#),
    ("filter", r#"for i in#..#{if(2..i).all(|d|?){print!("{i}~")}}"#),
    ("filter", r#"for i in#..#{if(1..i).filter(|d|?).sum::<i32>()>?{print!("{i}~")}}"#),
    ("recurrence", r#"let mut a=#$;for i in#..#{print!("{a}~");a=?}"#),
    ("recurrence", r#"let mut a=#$;for i in#..#{print!("{a}~");a+=?}"#),
    ("recurrence", r#"let mut a=#$;for i in#..#{print!("{a}~");a*=?}"#),
    ("recurrence", r#"let(mut a,mut b)=(#$,#);for i in 0..#{print!("{a}~");a+=?;b=?}"#),
    ("recurrence", r#"let(mut a,mut b)=(#$,#);for i in 0..#{print!("{a}~");(a,b)=(b,?)}"#),
];

/// The judge of a program that prints each of these numbers on a line. They are parted by commas or spaces.
pub fn judge_of(list: &str) -> Result<Judge, String> {
    let list = list
        .trim()
        .trim_start_matches(['[', '{', '('])
        .trim_end_matches([']', '}', ')', '.', '…']);
    let words = |line| {
        str::split(line, |c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !word.is_empty())
    };
    let mut numbers = Vec::new();
    for word in words(list) {
        let is_padded = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let number = integer::read(word)
            .and_then(|number| number.to_i128())
            .filter(|_| !is_padded);
        numbers.push(number.ok_or_else(|| format!("`{word}` is not a plain integer; part the numbers by commas or spaces, with no thousands separators"))?);
    }
    if !(MIN_NUMBERS..=MAX_NUMBERS).contains(&numbers.len()) {
        return Err(format!(
            "give from {MIN_NUMBERS} to {MAX_NUMBERS} numbers, such as 1,1,2,3,5,8"
        ));
    }
    let is_indexed = numbers
        .chunks(2)
        .zip(numbers[0]..)
        .all(|(pair, index)| pair[0] == index);
    if is_indexed
        && list
            .lines()
            .all(|line| matches!(words(line).count(), 0 | 2))
    {
        return Err("each line seems to start with an index; remove that column, or put all the numbers on one line".into());
    }
    let output = String::from_iter(numbers.iter().map(|number| format!("{number}\\n")));
    let manifest = format!(
        "title = \"Sequence\"\nprogram = true\nno-input = true\nexamples = [{{ output = \"{output}\" }}]\n"
    );
    let file = (
        "sequence/challenge.toml".to_owned(),
        Cow::from(manifest.into_bytes()),
    );
    let challenge = SolutionsFolder::built_in([file].into_iter()).challenge("sequence");
    challenge
        .and_then(Judge::new)
        .map_err(|error| error.to_string())
}

/// Whether [`search`] takes this challenge.
pub fn takes(judge: &Judge) -> Result<bool> {
    Ok(judge.challenge().manifest.function_signature().is_none()
        && judge.evidence()? == Evidence::NoInput)
}

/// The packed output is always among the results.
pub fn search(
    judge: &Judge,
    options: Options,
    on_improvement: &(dyn Fn(&str) + Sync),
) -> Result<Fillings> {
    let (clock, printing) = (
        Clock::start(options.budget.time),
        Printing::of(judge, options.charset, false)?,
    );
    let sketches = match &printing {
        Printing::Text(output, _) => skeletons(output),
        Printing::Lines(_) => Vec::new(),
    };
    let time = clock.time.mul_f64(if sketches.is_empty() {
        1.0
    } else {
        PACKING_SHARE
    });
    let mut packed = None;
    for packing in printing
        .pack(
            &Choice::default(),
            Budget {
                time,
                ..options.budget
            },
            &|_| {},
        )
        .results
    {
        if judge
            .check(&Source::new("packed", &packing.text).altered())?
            .passed()
        {
            on_improvement(&packing.text);
            packed = Some(Filled {
                text: packing.text,
                gaps: Vec::new(),
                family: "lookup".into(),
            });
            break;
        }
    }
    let shorter_than = packed.as_ref().map(|packed| packed.text.len());
    let is_enough = shorter_than
        .zip(options.budget.stop_at)
        .is_some_and(|(bytes, enough)| bytes <= enough);
    let options = Options {
        shorter_than,
        budget: Budget {
            time: clock.time_left(),
            ..options.budget
        },
        ..options
    };
    let mut fillings = match sketches.is_empty() || is_enough {
        true => Fillings::none(Evidence::NoInput),
        false => fill(judge, &sketches, options, on_improvement)?
            .unwrap_or(Fillings::none(Evidence::NoInput)),
    };
    fillings.results.extend(packed);
    let problem = "its output is not known; give the challenge a `reference` or an example, or search in a --sketch";
    match fillings.results.is_empty() {
        true => Err(Error::file(&judge.challenge().manifest.path, problem)),
        false => Ok(fillings),
    }
}

/// None, unless the output is integers with the same character after each.
pub(crate) fn skeletons(output: &str) -> Vec<(&'static str, Source)> {
    let Some(separator) = output
        .chars()
        .find(|&c| !c.is_ascii_digit() && c != '-')
        .filter(|c| matches!(c, '\n' | ' ' | ',' | '\t'))
    else {
        return Vec::new();
    };
    let numbers = output
        .split_terminator(separator)
        .map(|word| word.trim_end().parse().ok());
    let numbers = numbers.collect::<Option<Vec<i128>>>().unwrap_or_default();
    let ty = [Integer::I32, Integer::I64, Integer::U64]
        .into_iter()
        .find(|ty| numbers.iter().all(|&n| ty.holds(n)));
    let Some(ty) = ty.filter(|_| numbers.len() >= MIN_NUMBERS) else {
        return Vec::new();
    };
    // A recurrence works out the numbers after its last, and those must not overflow either.
    let is_roomy = numbers.iter().all(|n| n.unsigned_abs() < 1 << 29);
    let suffix = if is_roomy {
        ""
    } else if ty == Integer::U64 {
        "u64"
    } else {
        "i64"
    };
    let (rises, is_small) = (
        numbers.is_sorted_by(|a, b| a < b),
        is_roomy && numbers.iter().all(|&n| n >= 0),
    );
    let skeletons = SKELETONS.iter().filter(|(family, body)| {
        (rises || *family != "filter") && (is_small || body.contains('$'))
    });
    let source = |&(family, body): &(&'static str, &str)| {
        let body = body
            .replace('$', suffix)
            .replace('~', &separator.to_string());
        (
            family,
            Source::new(family, &format!("fn main(){{{body}}}")).altered(),
        )
    };
    skeletons.map(source).collect()
}
