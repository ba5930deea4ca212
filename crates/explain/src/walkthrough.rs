//! A trace as a reader sees it: repeats counted, long runs shortened, and bitboards drawn.

use golf_golfer::trace::{Obstacle, Operation, TracedRun, TracedStep, TracedValue};
use golf_source::Source;

use super::{Annotations, Board};

/// A row with more items than this keeps only its first and last few.
const MAX_ITEMS: usize = 16;
const FIRST_ITEMS: usize = 8;
const LAST_ITEMS: usize = 4;
/// Fewer equal values in succession are easier to read one by one.
const SHORTEST_RUN: usize = 3;

/// How much is shown of an expression that had many values.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Ends,
    All,
}

pub struct Walkthrough<'a> {
    pub rows: Vec<TraceRow<'a>>,
    /// Where the rows' bitboards are drawn, if the note gives one.
    pub board: Option<Board>,
    /// Some of the code could not be followed.
    pub has_gaps: bool,
}

/// A sub-expression, and its values in order.
pub struct TraceRow<'a> {
    pub code: &'a str,
    pub caption: Option<String>,
    pub items: Vec<TraceItem>,
}

pub enum TraceItem {
    Run(RepeatedValue),
    /// Values from the middle, which are not shown at first.
    Skipped(Vec<RepeatedValue>),
    /// There were more values than a trace records.
    Unrecorded,
}

/// One value, taken once or several times in succession.
pub struct RepeatedValue {
    pub value: TracedValue,
    /// The evaluation that it starts at, counting from 1. That is unknown after [`TraceItem::Unrecorded`].
    pub first: Option<usize>,
    pub times: usize,
    /// Its bits, where they are worth showing beside it.
    pub bits: Option<u128>,
    /// Its bits, if it is to be drawn on the board.
    pub bitboard: Option<u128>,
}

impl<'a> Walkthrough<'a> {
    pub fn new(
        source: &'a Source,
        run: &TracedRun,
        annotations: &Annotations,
        extent: Extent,
    ) -> Result<Self, Obstacle> {
        let trace = run.trace.as_ref().map_err(|&obstacle| obstacle)?;
        let code = |step: &TracedStep| &source.text()[step.bytes.clone()];
        let row = |step| TraceRow::new(code(step), step, annotations, extent);
        let last_values = trace
            .steps
            .iter()
            .filter_map(|step| Some((code(step), step.values.last()?)));
        Ok(Self {
            rows: trace.steps.iter().map(row).collect(),
            board: annotations.board(last_values),
            has_gaps: trace.has_gaps,
        })
    }
}

impl<'a> TraceRow<'a> {
    fn new(code: &'a str, step: &TracedStep, annotations: &Annotations, extent: Extent) -> Self {
        let run = |value: &TracedValue, first, times| RepeatedValue {
            value: value.clone(),
            first,
            times,
            bits: (value.bits()).filter(|&bits| step.operation == Operation::Bitwise && bits > 1),
            bitboard: annotations.bitboard(code, value),
        };
        let stride = annotations.stride(code);
        let values = Vec::from_iter(step.values.iter().skip(stride - 1).step_by(stride).cloned());
        let runs = runs(&values).into_iter();
        let mut runs =
            Vec::from_iter(runs.map(|(start, times)| run(&values[start], Some(start + 1), times)));
        let is_long = extent == Extent::Ends && runs.len() > MAX_ITEMS;
        let middle = is_long.then(|| runs.drain(FIRST_ITEMS..runs.len() - LAST_ITEMS).collect());
        let mut items = Vec::from_iter(runs.into_iter().map(TraceItem::Run));
        if let Some(middle) = middle {
            items.insert(FIRST_ITEMS, TraceItem::Skipped(middle));
        }
        items.extend(step.has_more.then_some(TraceItem::Unrecorded));
        items.extend(
            step.last
                .iter()
                .map(|value| TraceItem::Run(run(value, None, 1))),
        );
        Self {
            code,
            caption: annotations.caption(code),
            items,
        }
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self.items.first(), Some(TraceItem::Run(run)) if run.bitboard.is_some())
    }
}

/// The index at which each run of equal values starts, and its length.
fn runs(values: &[TracedValue]) -> Vec<(usize, usize)> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for equal in values.chunk_by(PartialEq::eq).map(<[_]>::len) {
        match equal >= SHORTEST_RUN || equal == values.len() {
            true => runs.push((start, equal)),
            false => runs.extend((start..start + equal).map(|index| (index, 1))),
        }
        start += equal;
    }
    runs
}
