//! Finds the value that the output forces on each row, so that the searches for tables can fill the gap.

use golf_source::Result;
use golf_source::integer::Integer;

use super::candidate::Compiler;
use super::lanes::{Choices, Column, WIDTH, evaluate};
use super::portable::driver::{Ending, RunLimits, row_key};
use super::portable::machine::{FAILED, Operation};
use super::requests::{Asker, Listed, Probed, Probes, Row, least_bound, pinned_bound, related};
use super::{Runner, Site, Sketch, Type};
use crate::{MAX_ROWS, Question, Request, ValueSet, Variable};

const STEPS: i64 = 1 << 20;
/// These values are tried too: on the first rows, and on later ones unless the hints have sufficed.
const SMALL: std::ops::Range<i64> = -128..384;
const FIRST_ROWS: usize = 8;

pub struct ForcedTable {
    /// The text of each gap that is a site by itself, and a constant.
    pub constants: Vec<(usize, String)>,
    /// The one other site, with the table for its gap. If it has several, the table is for the whole site.
    pub table: Option<(usize, Request)>,
}

/// `None` unless each value shows in the output before the next is asked for.
/// Only the rows of the first `cases` are taken.
pub fn forced_table(
    sketch: &Sketch,
    runner: &mut dyn Runner,
    cases: usize,
    is_over: &dyn Fn() -> bool,
) -> Result<Option<ForcedTable>> {
    let is_constant =
        |site: &Site| site.terms.is_empty() && matches!(site.context, super::Context::Gap(_));
    let open =
        Vec::from_iter((0..sketch.sites.len()).filter(|&site| !is_constant(&sketch.sites[site])));
    let is_shared = |site: usize| {
        sketch.sites[site]
            .context
            .gaps()
            .iter()
            .any(|&gap| sketch.gaps[gap].site != site)
    };
    if open.len() > 1 || (0..sketch.sites.len()).any(is_shared) {
        return Ok(None);
    }
    let limits = RunLimits {
        steps: STEPS,
        ends_early: sketch.bound.is_some(),
    };
    let mut asker = Asker {
        runner,
        sketch,
        limits,
        is_over,
    };
    let (mut listed, mut rows, mut constants) =
        (Vec::new(), Vec::<(Row, Vec<i64>)>::new(), Vec::new());
    let mut now = asker.probe_with(&listed)?;
    while let Some(row) = now
        .row
        .take()
        .filter(|_| rows.len() < MAX_ROWS && now.progress.0 < cases)
    {
        let hinted = asker.hints(now.progress, &row);
        if is_constant(&sketch.sites[row.site]) {
            // Its value may show only after the other constants have been asked for.
            let others =
                (0..sketch.sites.len()).filter(|site| *site != row.site && !open.contains(site));
            let defaults =
                others.flat_map(|site| [row_key(site, &[]), default_value(sketch, site)]);
            let ahead = Vec::from_iter(defaults.chain(listed.iter().copied()));
            let trials = match sketch.bound == Some(row.site) {
                true => vec![default_value(sketch, row.site)],
                false => SMALL.chain(hinted).collect(),
            };
            let Some(&(value, _)) =
                furthest(&mut asker, &ahead, &row, now.progress.0, trials)?.first()
            else {
                return Ok(None);
            };
            listed.extend([row.key(), value]);
            constants.push((row.site, listed.len() - 1));
            now = asker.probe_with(&listed)?;
            continue;
        }
        let is_sure = rows.len() >= FIRST_ROWS && rows.iter().all(|(_, values)| values.len() == 1);
        let mut choices = Vec::new();
        if is_sure {
            choices = furthest(&mut asker, &listed, &row, now.progress.0, hinted.clone())?;
        }
        if choices
            .first()
            .is_none_or(|(_, next)| next.progress == now.progress)
        {
            choices = furthest(
                &mut asker,
                &listed,
                &row,
                now.progress.0,
                SMALL.chain(hinted).collect(),
            )?;
        }
        let Some((value, next)) = choices.first().cloned().filter(|_| !is_over()) else {
            return Ok(None);
        };
        let has_shown =
            next.progress > now.progress && choices.iter().all(|(_, other)| *other == next);
        if choices.len() > 1 && !has_shown {
            return Ok(None);
        }
        listed.extend([row.key(), value]);
        rows.push((row, choices.into_iter().map(|(value, _)| value).collect()));
        now = next;
    }
    if let Some(&(site, place)) = constants
        .iter()
        .find(|(site, _)| sketch.bound == Some(*site))
    {
        asker.limits.ends_early = false;
        let ending_with = |bound| {
            listed[place] = bound;
            // The last round of a loop may ask for a value that is never shown.
            Ok(asker.guess(&listed)?[0].ending)
        };
        match least_bound(pinned_bound(sketch, site), ending_with)? {
            Some(bound) => listed[place] = bound,
            None => return Ok(None),
        }
    }
    let table = open
        .first()
        .and_then(|&site| Some((site, request(sketch, site, &rows)?)));
    let constant = |&(site, place): &(usize, usize)| {
        let Site { context, ty, .. } = &sketch.sites[site];
        (
            context.gaps()[0],
            ty.arithmetic(false).widen(listed[place]).to_string(),
        )
    };
    let is_whole = constants.len() + table.iter().len() == sketch.sites.len();
    Ok(is_whole.then(|| ForcedTable {
        constants: constants.iter().map(constant).collect(),
        table,
    }))
}

fn default_value(sketch: &Sketch, site: usize) -> i64 {
    if sketch.bound == Some(site) {
        pinned_bound(sketch, site)
    } else {
        0
    }
}

/// Whether the code before the first gap is wrong already.
pub fn fails_before_any_gap(
    sketch: &Sketch,
    runner: &mut dyn Runner,
    is_over: &dyn Fn() -> bool,
) -> Result<bool> {
    let limits = RunLimits {
        steps: STEPS,
        ends_early: false,
    };
    let start = Asker {
        runner,
        sketch,
        limits,
        is_over,
    }
    .probe_with(&[])?;
    Ok(matches!(start.ending, Ending::Failed | Ending::Short))
}

/// Those of `values` with which the run gets furthest and does not fail, the smallest first.
fn furthest(
    asker: &mut Asker,
    listed: &[i64],
    row: &Row,
    case: usize,
    mut values: Vec<i64>,
) -> Result<Vec<(i64, Probed)>> {
    asker.sketch.sites[row.site].ty.keep_its_own(&mut values);
    let mut probes = Probes::default();
    values.iter().for_each(|&value| probes.push(&[value], None));
    let mut choices = Vec::from_iter(values.into_iter().zip(asker.probe(
        Some(Listed {
            rows: listed,
            first_case: case,
        }),
        &probes,
    )?));
    choices.retain(|(_, probed)| matches!(probed.ending, Ending::NewRow | Ending::Passed));
    let furthest = choices.iter().map(|(_, probed)| probed.progress).max();
    choices.retain(|(_, probed)| Some(probed.progress) == furthest);
    Ok(choices)
}

/// `None` if no term varies, or no value that was tried for the gap gives some row's.
fn request(sketch: &Sketch, site: usize, rows: &[(Row, Vec<i64>)]) -> Option<Request> {
    let Site {
        terms,
        offered,
        context,
        ty,
    } = &sketch.sites[site];
    let (mut variables, mut inputs) = (Vec::new(), vec![Vec::new(); rows.len()]);
    for (index, term) in terms[..*offered].iter().enumerate() {
        let column = Vec::from_iter(rows.iter().map(|(row, _)| row.terms[index]));
        if column.contains(&FAILED) || column.iter().all(|&n| n == column[0]) {
            continue;
        }
        variables.push(match term.ty {
            Type::Integer(ty) => Variable::new(&term.text, ty),
            Type::Char if column.iter().all(|&n| n < 256) => {
                Variable::of_char(&term.text, Integer::U8)
            }
            Type::Char => Variable::of_char(&term.text, Integer::U32),
            Type::Bool => Variable::new(format!("{} as u8", term.text), Integer::U8),
        });
        let arithmetic = term.ty.arithmetic(false);
        inputs
            .iter_mut()
            .zip(column)
            .for_each(|(input, n)| input.push(arithmetic.widen(n)));
    }
    let (ty, values): (_, Vec<_>) = match context.gaps()[..] {
        [gap] if !sketch.gaps[gap].is_constant => (
            sketch.gaps[gap].ty,
            rows.iter()
                .map(|(row, values)| fillings(sketch, gap, row, values))
                .collect(),
        ),
        _ => (*ty, rows.iter().map(|(_, values)| values.clone()).collect()),
    };
    let set = |values: &Vec<i64>| {
        ValueSet::union(
            values
                .iter()
                .map(|&n| ty.arithmetic(false).widen(n))
                .map(|n| (n, n)),
        )
    };
    let sets = values.iter().map(set).collect::<Option<Vec<_>>>()?;
    let question = match ty {
        Type::Bool => Question::predicate(values.iter().map(|values| values[0] != 0)),
        _ => Question::one_of(sets),
    };
    let is_table = !variables.is_empty() && question.conflicts(inputs.iter()) == 0;
    is_table.then(|| Request {
        returns: match ty {
            Type::Integer(ty) => Some(ty),
            Type::Bool | Type::Char => None,
        },
        wrapping: sketch.wrapping,
        ..Request::new(variables, inputs.clone(), question.shared_between(&inputs))
    })
}

/// The values of a site's one gap that give the site one of `wanted`.
fn fillings(sketch: &Sketch, gap: usize, row: &Row, wanted: &[i64]) -> Vec<i64> {
    let (ty, mut program) = (sketch.gaps[gap].ty, Vec::new());
    let mut compiler = Compiler {
        program: &mut program,
        wrapping: sketch.wrapping,
    };
    compiler.context(&sketch.sites[row.site].context, &mut |compiler, _| {
        compiler.push(Operation::ChosenLiteral, ty, 0);
        Some(())
    });
    let mut trials = Vec::from_iter(
        SMALL
            .chain(related(&wanted[..wanted.len().min(4)], row))
            .chain(wanted.iter().copied()),
    );
    ty.keep_its_own(&mut trials);
    let terms = Vec::from_iter(row.terms.iter().map(|&term| Column([term; WIDTH])));
    let (mut choices, mut stack, mut fitting) = (
        Choices::of(&[0]),
        vec![Column::ZERO; program.len() + 1],
        Vec::new(),
    );
    for trials in trials.chunks(WIDTH) {
        choices.len = trials.len();
        choices.columns[0].0[..trials.len()].copy_from_slice(trials);
        evaluate(&mut stack, &program, &[], &choices, &|term| &terms[term]);
        let results = stack[0].0.iter().zip(trials);
        fitting.extend(
            results
                .filter(|(result, _)| wanted.contains(result))
                .map(|(_, &value)| value),
        );
    }
    fitting
}
