//! A model of how a run opens, which drops most candidates with no run at all.
//!
//! In `for i in 1..9{a=?;print!("{}",a%10)}`, the term `a` is always the last value, and whether a value is
//! right does not depend on those before it. Probes can see that, but cannot prove it, so only the
//! passes that presume use this.

use std::collections::HashSet;
use std::ops::Range;

use golf_source::Result;
use multiversion::multiversion;

use super::lanes::{Choices, Column, WIDTH, evaluate, lanes_where, room};
use super::portable::driver::Ending;
use super::portable::machine::{FAILED, Instruction};
use super::portable::words::mix;
use super::requests::{Asker, Probed, Probes, Row, pinned_bound};

const MAX_STEPS: usize = 24;
/// The model ends once about this few of all values are left.
const ENOUGH: f64 = 1e-6;
/// How many series of values must agree about a step.
const PATHS: usize = 4;
const SMALL: Range<i64> = -32..96;
/// How many neighbouring values are probed one by one, and how many far from them.
const WINDOW: usize = 1024;
const FAR_VALUES: i64 = 512;
const LARGEST_MODULUS: i64 = 256;

#[derive(Default)]
pub(super) struct Opening(Vec<Step>);

struct Step {
    site: usize,
    terms: Vec<TermOrigin>,
    /// `None` if any value will do.
    filter: Option<Filter>,
    /// The last step that reads its value.
    last_reader: usize,
}

enum TermOrigin {
    /// In every lane.
    Constant(Box<Column>),
    /// The value of an earlier step, plus a number.
    Value(usize, i64),
}

struct Filter {
    /// If there is one, only a value's remainder matters.
    modulus: Option<i64>,
    first: i64,
    /// Whether each value from `first` may be right. Then comes one for all others, and one for a failure.
    allows: Box<[bool; WINDOW + 2]>,
}

impl Opening {
    pub(super) fn find(asker: &mut Asker) -> Result<Self> {
        let (mut steps, mut share) = (Vec::<Step>::new(), 1.0);
        // Each series of values so far that is not wrong yet, and where it has got to.
        let mut reached = vec![(Vec::new(), asker.probe_with(&[])?)];
        while steps.len() < MAX_STEPS
            && share > ENOUGH
            && let Some((site, terms)) = common_row(&reached)
        {
            let (row, progress) = (reached[0].1.row.clone(), reached[0].1.progress);
            let mut values = match row.filter(|_| asker.sketch.bound != Some(site)) {
                Some(row) => Vec::from_iter(SMALL.chain(asker.hints(progress, &row))),
                None => vec![pinned_bound(asker.sketch, site)],
            };
            asker.sketch.sites[site].ty.keep_its_own(&mut values);
            let spread = (0..PATHS).map(|path| mix(steps.len() as i64, path as i64) as u64 >> 33);
            let paths = HashSet::<&Vec<i64>>::from_iter(
                spread.map(|pick| &reached[pick as usize % reached.len()].0),
            );
            let (mut next, mut verdicts) = (Vec::new(), HashSet::new());
            for path in paths {
                let probed = extend(asker, site, path, &values)?;
                // Paths that all fail on a value may yet make different mistakes, and another path none.
                verdicts.insert(Vec::from_iter(
                    probed
                        .iter()
                        .map(|probed| (may_be_right(probed), probed.mistake)),
                ));
                let going_on = values
                    .iter()
                    .zip(probed)
                    .filter(|(_, probed)| may_be_right(probed));
                next.extend(
                    going_on.map(|(&value, probed)| ([&path[..], &[value]].concat(), probed)),
                );
            }
            if verdicts.len() > 1 || next.is_empty() {
                break;
            }
            next.sort_by(|a, b| a.0.cmp(&b.0));
            let allowed = verdicts
                .iter()
                .flatten()
                .filter(|(is_allowed, _)| *is_allowed)
                .count();
            share *= allowed as f64 / values.len() as f64;
            let filter = (allowed < values.len())
                .then(|| Filter::find(asker, site, &next[0].0))
                .transpose()?;
            for term in &terms {
                if let &TermOrigin::Value(step, _) = term {
                    steps[step].last_reader = steps.len();
                }
            }
            steps.push(Step {
                site,
                terms,
                filter,
                last_reader: 0,
            });
            reached = next;
        }
        while steps.pop_if(|step| step.filter.is_none()).is_some() {}
        Ok(Self(steps))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Drops the candidates that are wrong by the first site that has no program.
    pub(super) fn sift(
        &self,
        programs: &[Vec<Instruction>],
        leaves: &[Range<i64>],
        choices: &mut Choices,
        columns: &mut Vec<Column>,
    ) {
        let (mut kept, mut places) = ([0; WIDTH], [0; WIDTH]);
        for (number, step) in self.0.iter().enumerate() {
            let program = &programs[step.site];
            if program.is_empty() || choices.len == 0 {
                return;
            }
            // Each step's values stay in the column of its number.
            let spare = number + program.len() + 1;
            let (used, shifted) = room(columns, spare + step.terms.len()).split_at_mut(spare);
            let (earlier, stack) = used.split_at_mut(number);
            for (column, origin) in shifted.iter_mut().zip(&step.terms) {
                if let &TermOrigin::Value(step, offset) = origin
                    && offset != 0
                {
                    let values = column.0.iter_mut().zip(&earlier[step].0[..choices.len]);
                    values.for_each(|(term, value)| *term = value.wrapping_add(offset));
                }
            }
            evaluate(
                stack,
                program,
                leaves,
                choices,
                &|term| match &step.terms[term] {
                    TermOrigin::Constant(column) => column,
                    &TermOrigin::Value(step, 0) => &earlier[step],
                    TermOrigin::Value(..) => &shifted[term],
                },
            );
            // A failure that no filter sees is left for a run to find.
            let Some(filter) = &step.filter else { continue };
            find_places(filter, &stack[0].0[..choices.len], &mut places);
            let kept = lanes_where(choices.len, &mut kept, |lane| {
                filter.allows[usize::from(places[lane])]
            });
            choices.keep(kept);
            let steps = columns.iter_mut().zip(&self.0[..=number]);
            steps
                .filter(|(_, step)| step.last_reader > number)
                .for_each(|(column, _)| column.keep(kept));
        }
    }
}

/// Each value's place in [`Filter::allows`].
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn find_places(filter: &Filter, values: &[i64], places: &mut [u16; WIDTH]) {
    for (place, &value) in places.iter_mut().zip(values) {
        let reduced = match filter.modulus {
            // SAFETY: the quotient is within an `i64`, as the modulus is at least 2.
            Some(modulus) if value.unsigned_abs() < 1 << 52 => {
                value
                    - modulus * unsafe { (value as f64 / modulus as f64).to_int_unchecked::<i64>() }
            }
            _ => value,
        };
        *place = (reduced.wrapping_sub(filter.first) as u64).min(WINDOW as u64) as u16
            + u16::from(value == FAILED);
    }
}

impl Filter {
    /// `path` ends in a value that may be right.
    fn find(asker: &mut Asker, site: usize, path: &[i64]) -> Result<Self> {
        let (path, right) = (&path[..path.len() - 1], path[path.len() - 1]);
        let first = if SMALL.contains(&right) { 0 } else { right }.saturating_sub(LARGEST_MODULUS);
        let ty = asker.sketch.sites[site].ty;
        let mut near = Vec::from_iter((0..WINDOW as i64).map(|place| first.saturating_add(place)));
        let mut far =
            Vec::from_iter((1..=FAR_VALUES).map(|seed| (mix(seed, seed) as u64 >> 35) as i64));
        ty.keep_its_own(&mut near);
        ty.keep_its_own(&mut far);
        let (near_runs, far_runs) = (
            extend(asker, site, path, &near)?,
            extend(asker, site, path, &far)?,
        );
        let mut allows = Box::new([false; WINDOW + 2]);
        for (value, probed) in near.iter().zip(&near_runs) {
            allows[(value - first) as usize] = may_be_right(probed);
        }
        allows[WINDOW + 1] = may_be_right(&extend(asker, site, path, &[FAILED])?[0]);
        let is_period = |modulus: &i64| {
            let mut probed = near.iter().zip(&near_runs).chain(far.iter().zip(&far_runs));
            probed.all(|(value, probed)| {
                allows.get((value % modulus).wrapping_sub(first) as usize)
                    == Some(&may_be_right(probed))
            })
        };
        let modulus = (2..=LARGEST_MODULUS).find(is_period);
        // If each far value makes a mistake of its own, the output shows the whole value, and not a remainder.
        let mistakes = HashSet::<i64>::from_iter(far_runs.iter().map(|probed| probed.mistake));
        let is_whole = mistakes.len() == FAR_VALUES as usize && !mistakes.contains(&0);
        allows[WINDOW] = !is_whole
            || allows[..WINDOW]
                .iter()
                .filter(|&&is_allowed| is_allowed)
                .count()
                > 1;
        Ok(Self {
            modulus,
            first,
            allows,
        })
    }
}

fn may_be_right(probed: &Probed) -> bool {
    !matches!(
        probed.ending,
        Ending::Failed | Ending::Short | Ending::Hopeless
    )
}

/// What comes of the path with each value after it.
fn extend(asker: &mut Asker, site: usize, path: &[i64], values: &[i64]) -> Result<Vec<Probed>> {
    let (mut probes, mut script) = (Probes::default(), [path, &[0]].concat());
    for &value in values {
        script[path.len()] = value;
        probes.push(&script, Some(site));
    }
    asker.probe(None, &probes)
}

/// The site that all the paths have reached, if each of its terms has one origin on them all.
fn common_row(reached: &[(Vec<i64>, Probed)]) -> Option<(usize, Vec<TermOrigin>)> {
    let rows = reached
        .iter()
        .map(|(path, probed)| Some((path, probed.row.as_ref()?)));
    let rows = rows.collect::<Option<Vec<_>>>()?;
    let (path, Row { site, terms }) = rows[0];
    if rows.iter().any(|(_, row)| row.site != *site) {
        return None;
    }
    let origin = |(term, &value): (usize, &i64)| {
        if rows.iter().all(|(_, row)| row.terms[term] == value) {
            return Some(TermOrigin::Constant(Column([value; WIDTH]).into()));
        }
        let offset = |step: usize| value.wrapping_sub(path[step]);
        let is_its_origin = |&step: &usize| {
            rows.iter()
                .all(|(path, row)| row.terms[term] == path[step].wrapping_add(offset(step)))
        };
        (0..path.len())
            .rfind(is_its_origin)
            .map(|step| TermOrigin::Value(step, offset(step)))
    };
    Some((
        *site,
        terms
            .iter()
            .enumerate()
            .map(origin)
            .collect::<Option<_>>()?,
    ))
}
