//! Skeletons for a whole program that has no input. Each has one gap, whose table is read off the output.

use std::collections::{BTreeMap, BTreeSet};

use golf_judge::Evidence;
use golf_search::{MAX_ROWS, Question, Request, ResultForm, Variable};
use golf_source::integer::Integer;
use golf_source::{Result, quoted};

use super::gap::Gap;
use super::question::SiteTask;
use crate::search_task::SearchTask;
use crate::search_task::program::only_output;
use crate::shorten::trials::Trials;
use crate::shorten::version::Version;
use crate::sketch::sequence;

/// Fewer rows fit too many expressions by chance, and are shorter as a list.
const MIN_ROWS: usize = 6;
/// The longest range that a filter is tried on.
const LONGEST_RANGE: i128 = 1 << 16;
/// The search works within 32 bits, and an expression needs room above its result.
const LARGEST_VALUE: i128 = 1 << 28;

struct Skeleton {
    name: &'static str,
    /// The body of `main`, before and after the gap.
    around: [String; 2],
    ty: Integer,
    keys: &'static [&'static str],
    /// The values of the keys, and then of the gap.
    rows: Vec<(Vec<i128>, i128)>,
    is_a_test: bool,
}

pub(super) fn gaps(trials: &Trials, leader: &Version) -> Result<Vec<Gap>> {
    let has_no_input = trials.evidence == Evidence::NoInput && sequence::takes(trials.judge)?;
    let Some(output) = has_no_input
        .then(|| only_output(trials.judge))
        .transpose()?
        .flatten()
    else {
        return Ok(Vec::new());
    };
    let gap = |skeleton: Skeleton| {
        let task = skeleton.task(trials)?;
        let [before, after] = skeleton.around;
        let around = [format!("fn main(){{{before}("), format!("){after}}}")];
        Some(Gap {
            room: (leader.bytes() + "()".len()).checked_sub(around.concat().len())?,
            skeleton: Some(skeleton.name),
            ..Gap::new(leader, 0..leader.bytes(), around, task)
        })
    };
    Ok(skeletons(&output, trials.charset)
        .into_iter()
        .filter_map(gap)
        .collect())
}

fn skeletons(output: &str, charset: quoted::Charset) -> Vec<Skeleton> {
    let lines = Vec::from_iter(output.lines().map(str::trim_end));
    let numbers = |line: &&str| {
        line.split(' ')
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<i128>>>()
    };
    match lines.iter().map(numbers).collect::<Option<Vec<_>>>() {
        Some(rows) if rows.iter().all(|row| row.len() == 1) => for_list(&rows.concat(), '\n'),
        Some(rows) if rows.len() == 1 => for_list(&rows[0], ' '),
        Some(rows) => for_rows(&rows).unwrap_or_default(),
        None => for_picture(&lines, charset).unwrap_or_default(),
    }
}

impl Skeleton {
    fn new(
        name: &'static str,
        body: String,
        keys: &'static [&'static str],
        rows: impl Iterator<Item = (Vec<i128>, i128)>,
    ) -> Self {
        let (before, after) = body.split_once('\0').unwrap_or_default();
        Self {
            name,
            is_a_test: before.ends_with("if"),
            around: [before, after].map(String::from),
            ty: Integer::I32,
            keys,
            rows: rows.collect(),
        }
    }

    /// `None` if the keys do not decide the gap's value.
    fn task(&self, trials: &Trials) -> Option<SiteTask> {
        let mut table = BTreeMap::new();
        for (keys, value) in &self.rows {
            if keys
                .iter()
                .chain([value])
                .all(|&n| n.abs() < LARGEST_VALUE && self.ty.holds(n))
            {
                (*table.entry(keys.clone()).or_insert(*value) == *value).then_some(())?;
            }
        }
        let (inputs, values): (Vec<_>, Vec<_>) = table.into_iter().unzip();
        let question = match self.is_a_test {
            true => Question::predicate(values.iter().map(|&value| value != 0)),
            false => Question::exact(values.clone()),
        };
        let variables = self
            .keys
            .iter()
            .map(|&name| Variable::new(name, self.ty))
            .collect();
        let request = Request {
            returns: (!self.is_a_test).then_some(self.ty),
            wrapping: trials.judge.challenge().manifest.optimize,
            charset: trials.charset,
            // In this form, the search takes any number of rows, but drops a key that the others decide.
            form: if inputs.len() > MAX_ROWS {
                ResultForm::Closure(String::new())
            } else {
                ResultForm::Bare
            },
            ..Request::new(variables, inputs, question)
        };
        let varies = values.iter().any(|&value| value != values[0]);
        (values.len() >= MIN_ROWS && varies).then(|| SiteTask::plain(SearchTask::table(request)))
    }
}

/// In a skeleton's body, a NUL marks the gap.
fn for_list(numbers: &[i128], separator: char) -> Vec<Skeleton> {
    let (count, mut skeletons) = (numbers.len() as i128, Vec::new());
    let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else {
        return skeletons;
    };
    for (start, ty, suffix) in [
        (0, Integer::I32, ""),
        (1, Integer::I32, ""),
        (0, Integer::U32, "u32"),
    ] {
        let body = format!(
            "for i in {start}..{}{suffix}{{print!(\"{{}}{separator}\",\0)}}",
            start + count
        );
        let rows = (start..).zip(numbers).map(|(index, &n)| (vec![index], n));
        skeletons.push(Skeleton {
            ty,
            ..Skeleton::new("a formula of the index", body, &["i"], rows)
        });
    }
    let body = format!(
        "let mut a={first};for i in 1..{}{{print!(\"{{a}}{separator}\");a=\0}}",
        count + 1
    );
    let rows = (1..)
        .zip(numbers.windows(2))
        .map(|(index, pair)| (vec![pair[0], index], pair[1]));
    skeletons.push(Skeleton::new("a recurrence", body, &["a", "i"], rows));
    if numbers.is_sorted_by(|a, b| a < b) && first >= 0 && last - first < LONGEST_RANGE {
        let body = format!(
            "for i in {first}..{}u32{{if\0{{print!(\"{{i}}{separator}\")}}}}",
            last + 1
        );
        let rows = (first..=last).map(|n| (vec![n], numbers.binary_search(&n).is_ok().into()));
        skeletons.push(Skeleton {
            ty: Integer::U32,
            ..Skeleton::new("a filter on a range", body, &["i"], rows)
        });
    }
    skeletons
}

/// For a rectangle or a triangle of numbers.
fn for_rows(rows: &[Vec<i128>]) -> Option<Vec<Skeleton>> {
    let (width, first) = (rows.first()?.len(), rows[0][0]);
    let (start, columns) = match () {
        () if rows.iter().all(|row| row.len() == width) => (1, (width + 1).to_string()),
        () if rows.iter().map(Vec::len).eq(width..width + rows.len()) => {
            (width as i128, "=i".into())
        }
        () => return None,
    };
    let body = |start_of_row: &str, cell: &str| {
        format!(
            "for i in {start}..{}{{{start_of_row}for j in 1..{columns}{{{cell}}}println!()}}",
            start + rows.len() as i128
        )
    };
    let numbered = || (start..).zip(rows).map(|(i, row)| (i, row.iter().copied()));
    let cells = numbered().flat_map(|(i, row)| (1..).zip(row).map(move |(j, n)| (vec![i, j], n)));
    let mut skeletons = vec![Skeleton::new(
        "a formula of the row and the column",
        body("", "print!(\"{} \",\0)"),
        &["i", "j"],
        cells,
    )];
    if rows.iter().all(|row| row[0] == first) {
        let steps = numbered().flat_map(|(i, row)| {
            (1..)
                .zip(row.clone().zip(row.skip(1)))
                .map(move |(j, (n, next))| (vec![n, i, j], next))
        });
        let body = body(&format!("let mut a={first};"), "print!(\"{a} \");a=\0");
        skeletons.push(Skeleton::new(
            "a recurrence along each row",
            body,
            &["a", "i", "j"],
            steps,
        ));
    }
    Some(skeletons)
}

/// For a picture in two characters. A short line ends in spaces.
fn for_picture(lines: &[&str], charset: quoted::Charset) -> Option<Vec<Skeleton>> {
    let (height, width) = (
        lines.len(),
        lines.iter().map(|line| line.chars().count()).max()?,
    );
    let padded =
        |line: &&str| Vec::from_iter(line.chars().chain(std::iter::repeat(' ')).take(width));
    let grid = Vec::from_iter(lines.iter().map(padded));
    let [paper, ink] = Vec::from_iter(BTreeSet::from_iter(grid.concat()))[..] else {
        return None;
    };
    let [paper_code, ink_code] =
        [paper, ink].map(|c| format!("'{}'", quoted::character(c, '\'', charset)));
    let picture = |test: &str| {
        format!(
            "for x in 0..{width}{{print!(\"{{}}\",if{test}{{{ink_code}}}else{{{paper_code}}})}}println!();"
        )
    };
    let mut skeletons = Vec::new();
    if height * width <= MAX_ROWS {
        let cells = (0..).zip(&grid).flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .map(move |(x, &c)| (vec![x, y], (c == ink).into()))
        });
        skeletons.push(Skeleton::new(
            "a test of each cell",
            format!("for y in 0..{height}{{{}}}", picture("\0")),
            &["x", "y"],
            cells,
        ));
    }
    let ty = [Integer::I32, Integer::I64, Integer::I128]
        .into_iter()
        .find(|ty| width + 1 < ty.bits as usize);
    for (ty, is_mirrored) in ty.into_iter().flat_map(|ty| [(ty, false), (ty, true)]) {
        let bits = |row: &Vec<char>| {
            let inked = (0..width).filter(|&x| row[x] == ink);
            inked
                .map(|x| 1i128 << if is_mirrored { width - 1 - x } else { x })
                .sum::<i128>()
        };
        let (rows, shift) = (
            Vec::from_iter(grid.iter().map(bits)),
            if is_mirrored {
                format!("{}-x", width - 1)
            } else {
                "x".into()
            },
        );
        let body = format!(
            "let mut a={}{ty};for _ in 0..{height}{{{}a=\0}}",
            rows[0],
            picture(&format!(" a>>{shift}&1>0"))
        );
        skeletons.push(Skeleton::new(
            "a recurrence on rows of bits",
            body,
            &["a"],
            rows.windows(2).map(|pair| (vec![pair[0]], pair[1])),
        ));
    }
    Some(skeletons)
}

#[cfg(test)]
#[rstest::rstest]
#[case::a_rising_list("2\n3\n7\n", "a filter on a range", "for i in 2..8u32{if?{print!(\"{i}\n\")}}", (vec![4], 0))]
#[case::one_line("5 3 9", "a recurrence", "let mut a=5;for i in 1..4{print!(\"{a} \");a=?}", (vec![3, 2], 9))]
#[case::a_triangle("1\n1 2\n1 3 9", "a recurrence along each row", "for i in 1..4{let mut a=1;for j in 1..=i{print!(\"{a} \");a=?}println!()}", (vec![3, 3, 2], 9))]
#[case::a_picture(
    "#\n##\n# #",
    "a recurrence on rows of bits",
    "let mut a=1i32;for _ in 0..3{for x in 0..3{print!(\"{}\",if a>>x&1>0{'#'}else{' '})}println!();a=?}",
    (vec![3], 5)
)]
fn the_output_gives_a_skeleton_its_table(
    #[case] output: &str,
    #[case] name: &str,
    #[case] body: &str,
    #[case] row: (Vec<i128>, i128),
) {
    let skeletons = skeletons(output, quoted::Charset::Any);
    let skeleton = skeletons
        .iter()
        .find(|skeleton| skeleton.name == name)
        .unwrap();
    assert_eq!(skeleton.around.join("?"), body);
    assert!(skeleton.rows.contains(&row), "{:?}", skeleton.rows);
}
