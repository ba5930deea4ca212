//! Makes a gap of each part of the code whose table is complete.

use std::ops::Range;
use std::time::{Duration, Instant};

use golf_source::Result;
use golf_source::syntax::{encloses, range, without_parentheses};
use syn::Expr;

use super::arms::{self, Arms};
use super::context::Observers;
use super::gap::{EXPRESSION, Gap};
use super::question::{self, TaskMaker};
use crate::search_task::race::Deadline;
use crate::shorten::callables::{Callable, callables};
use crate::shorten::edit::Draft;
use crate::shorten::rules::unused;
use crate::shorten::trials::Trials;
use crate::shorten::types::TypeClass;
use crate::shorten::version::Version;
use crate::trace::tables::{TableSite, TracedTable, Wrapper, tables};

/// The fraction of the time after tracing that the arms of the longest site may take.
const ARMS_SHARE: f64 = 0.15;

#[derive(Default)]
pub(super) struct Sites {
    pub(super) gaps: Vec<Gap>,
    /// With a literal for a part that never varies, or a `match` for the longest.
    pub(super) versions: Vec<Version>,
    /// Why the code could not be traced.
    pub(super) left_out: Option<&'static str>,
}

/// For the sites that have some of these bytes. `draft` has the text of `version`, which must pass.
pub(super) fn of(
    trials: &Trials,
    version: &Version,
    draft: &Draft,
    bytes: Range<usize>,
    deadline: Deadline,
) -> Result<Sites> {
    let is_printable = |code: &str| {
        use TypeClass::*;
        (draft.types.of(code)).map(|_| {
            [Integer, Bool, Char, Text]
                .iter()
                .any(|&class| draft.types.is(code, class))
        })
    };
    let until = Instant::now() + deadline.time_left();
    let traced = match &draft.tree {
        Some(tree) => tables(trials.judge, version.source(), tree, &is_printable, until)?,
        None => Err("golf cannot parse the code"),
    };
    let mut tables = match traced {
        Ok(tables) => tables,
        Err(reason) => {
            return Ok(Sites {
                left_out: Some(reason),
                ..Sites::default()
            });
        }
    };
    tables.retain(|table| table.site.bytes.start < bytes.end && bytes.start < table.site.bytes.end);
    // Outer sites come first. One inside another that has the same table could only save less.
    tables.dedup_by(|inner, outer| {
        inner.site.bytes.end <= outer.site.bytes.end
            && inner.values == outer.values
            && inner.keys == outer.keys
    });
    let (constants, tables): (Vec<_>, Vec<_>) = tables.into_iter().partition(question::is_constant);
    let maker = TaskMaker::new(trials, draft);

    let literals = constants.iter().flat_map(|table| {
        let texts = question::constant(table, draft.charset).into_iter();
        texts.map(move |text| (&table.site, text))
    });
    let longest = tables
        .iter()
        .max_by_key(|table| table.site.bytes.len())
        .filter(|_| bytes.len() == version.bytes());
    let by_arms = longest.and_then(|table| {
        Some((
            &table.site,
            by_arms(
                version,
                table,
                &maker,
                deadline.time_left().mul_f64(ARMS_SHARE),
            )?,
        ))
    });
    let edits = literals
        .chain(by_arms)
        .filter(|(site, text)| text.len() < site.bytes.len())
        .map(|(site, text)| {
            let [open, close] = brackets(site);
            draft.replace(
                EXPRESSION,
                site.bytes.clone(),
                format!("{open}{text}{close}"),
            )
        });
    let versions = draft.versions(version, edits.collect());

    let (observers, helpers, mut gaps) = (Observers::of(draft), callables(draft), Vec::new());
    for table in &tables {
        let place = table.site.bytes.clone();
        let allowed = |values: &[i128], ty| observers.allowed(&place, values, ty);
        gaps.extend(
            maker
                .task_for(&table.keys, &table.values, &allowed)
                .map(|task| Gap {
                    room: place.len() + serving_bytes(draft, &helpers, &place),
                    ..Gap::new(version, place.clone(), brackets(&table.site), task)
                }),
        );
        gaps.extend(reordering(version, draft, table, &maker));
    }
    Ok(Sites {
        gaps,
        versions,
        left_out: None,
    })
}

fn brackets(site: &TableSite) -> [String; 2] {
    match site.wrapper {
        Wrapper::Braces => ["{", "}"].map(String::from),
        Wrapper::Parentheses | Wrapper::None => ["(", ")"].map(String::from),
    }
}

/// About how much other code could go with the site: that of a helper or a list which it reads.
fn serving_bytes(draft: &Draft, helpers: &[Callable], site: &Range<usize>) -> usize {
    let helpers = helpers.iter().filter(|helper| {
        let mut outside = helper
            .calls
            .iter()
            .filter(|call| !encloses(&helper.body, &call.place))
            .peekable();
        !encloses(site, &helper.body)
            && outside.peek().is_some()
            && outside.all(|call| encloses(site, &call.place))
    });
    let list = unused::closure_for_list(draft, EXPRESSION, site, "");
    let dropped = list.map_or(0, |edit| edit.saved.max(0) as usize);
    dropped + helpers.map(|helper| helper.removal.0.len()).sum::<usize>()
}

/// An index into an array that is written in place may give any order of its elements.
fn reordering(
    version: &Version,
    draft: &Draft,
    table: &TracedTable,
    maker: &TaskMaker,
) -> Option<Gap> {
    let (place, elements) = draft.outline().exprs.iter().find_map(|expr| match expr {
        Expr::Index(index) if range(without_parentheses(&index.index)) == table.site.bytes => {
            match &*index.expr {
                Expr::Array(array) => Some((range(expr), &array.elems)),
                _ => None,
            }
        }
        _ => None,
    })?;
    let task = maker.task_for_choice(
        table,
        elements
            .iter()
            .map(|element| draft.text_of(element).into())
            .collect(),
    )?;
    Some(Gap::new(version, place, Default::default(), task))
}

/// A `match` on one key, with a searched expression in each arm.
fn by_arms(
    version: &Version,
    table: &TracedTable,
    maker: &TaskMaker,
    time: Duration,
) -> Option<String> {
    let Arms { key, arms } = arms::split(table)?;
    let (mut texts, time) = (Vec::new(), time / arms.len() as u32);
    for (pattern, table) in arms {
        let value = if question::is_constant(&table) {
            question::constant(&table, maker.charset)
                .into_iter()
                .next()?
        } else {
            let task = maker.task_for(&table.keys, &table.values, &|_, _| None)?;
            let mut gap = Gap::new(version, table.site.bytes, Default::default(), task);
            gap.search(time);
            gap.answers.into_iter().next()?.code
        };
        texts.push(format!("{pattern}=>{value}"));
    }
    Some(format!("match {key}{{{}}}", texts.join(",")))
}
