//! A trace, for a terminal. The site shares its wording.

use golf_explain::Board;
use golf_explain::walkthrough::{RepeatedValue, TraceItem, TraceRow, Walkthrough};
use golf_golfer::trace::{Obstacle, TracedValue};
use golf_judge::report::outcome;
use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count};
use golf_judge::{Answers, Value};
use golf_source::escape::visible;
use golf_source::syntax::MAX_BYTES;
use golf_source::tokens::has_line_breaks;

const CODE_COLUMNS: usize = 44;
const VALUE_COLUMNS: usize = 48;
const RESULT_COLUMNS: usize = 90;
/// The width that boards are laid out for, where the terminal's is not known.
const DEFAULT_COLUMNS: usize = 100;
const BOARD_INDENT: &str = "    ";
const BOARD_GAP: &str = "   ";

pub(super) const GAPS: &str =
    "Some code is not traced, such as constants, most macros and operators on other types.";

/// The steps, then the result or the failure.
pub(crate) fn text(
    walkthrough: &Result<Walkthrough, Obstacle>,
    answers: &Answers,
    columns: Option<usize>,
) -> String {
    let trace = match walkthrough {
        Ok(walkthrough) => steps(walkthrough, columns.unwrap_or(DEFAULT_COLUMNS)),
        // The compiler's errors follow, and say enough.
        Err(Obstacle::NotBuilt) => String::new(),
        Err(obstacle) => format!("\n{}\n", no_trace(*obstacle)),
    };
    match answers.results.first() {
        Some(value) => trace + &result(value),
        None => format!("{trace}\n{}", outcome::report(&answers.outcome)),
    }
}

fn steps(
    Walkthrough {
        rows,
        board,
        has_gaps,
    }: &Walkthrough,
    columns: usize,
) -> String {
    let line = |row: &TraceRow| {
        let caption =
            (row.caption.as_ref()).map(|text| paint(DIM, format!("// {}", visible(text))));
        let code = one_line(row.code);
        match (board.as_ref().filter(|_| row.is_drawn()), caption) {
            (Some(board), caption) => {
                let heading = Vec::from_iter([paint(BOLD, code)].into_iter().chain(caption));
                format!(
                    "  {}\n{}\n",
                    heading.join("  "),
                    boards(board, row, columns)
                )
            }
            (None, Some(caption)) => format!("  {code}\t{}  {caption}\n", values(row)),
            (None, None) => format!("  {code}\t{}\n", values(row)),
        }
    };
    let mut out = "\n".to_owned() + &aligned(rows.iter().map(line));
    if rows.is_empty() && !has_gaps {
        out += "No arithmetic ran.\n";
    }
    let mut remark = |text: &str| out += &(paint(DIM, text) + "\n");
    let items = || rows.iter().flat_map(|row| &row.items);
    if rows.iter().any(TraceRow::is_drawn) {
        remark(
            "On a board, # is a bit that is set. \"+2 off\" counts set bits that are on no square.",
        );
    }
    if board.as_ref().is_some_and(|board| board.target > 0) {
        remark("The target is o, or @ where its bit is set.");
    }
    if items().any(|item| matches!(item, TraceItem::Skipped(_))) {
        remark("With --all, the values in the middle are shown too.");
    }
    if items().any(|item| matches!(item, TraceItem::Unrecorded)) {
        remark("A … alone stands for later values, too many to record.");
    }
    if items().any(|item| matches!(item, TraceItem::Run(RepeatedValue { first: None, .. }))) {
        remark("After it comes the last before the panic.");
    }
    if *has_gaps {
        remark(GAPS);
    }
    out
}

pub(super) fn no_trace(obstacle: Obstacle) -> String {
    let wrapped = "with its sub-expressions wrapped";
    let reason = match obstacle {
        Obstacle::NotBuilt => "it does not compile".into(),
        Obstacle::Unconfined => "it can reach files, sockets or other processes, and this system cannot confine an altered version".into(),
        Obstacle::TooLong => format!("it is over {} KiB", MAX_BYTES >> 10),
        Obstacle::Unparsed => "golf cannot parse it".into(),
        Obstacle::Unfinished => "it runs into a limit".into(),
        Obstacle::NoLongerCompiles => format!("it no longer compiles {wrapped}"),
        Obstacle::TooSlow => format!("{wrapped}, it runs out of time; try a smaller input"),
        Obstacle::AnotherResult => format!("{wrapped}, it gives another result"),
    };
    format!("This code cannot be traced: {reason}.")
}

fn result(value: &Value) -> String {
    let whole = visible(&value.to_string());
    let shown = clip(whole.chars(), RESULT_COLUMNS);
    let hint = match shown == whole {
        true => String::new(),
        false => paint(DIM, "`golf run` prints the whole result.\n"),
    };
    format!("\nresult: {shown}\n{hint}")
}

/// Safe to print.
pub(super) fn one_line(code: &str) -> String {
    abridged(visible(&without_layout(code)))
}

/// In a one-liner, a line feed is data and stays.
pub(super) fn without_layout(code: &str) -> String {
    match has_line_breaks(code) {
        true => Vec::from_iter(code.lines().map(str::trim)).join(" "),
        false => code.into(),
    }
}

/// A long expression loses its middle, since it takes both ends to recognise it.
pub(super) fn abridged(code: String) -> String {
    if code.chars().count() <= CODE_COLUMNS {
        return code;
    }
    let mut line = clip(code.chars(), CODE_COLUMNS / 3);
    let reversed_end = clip(code.chars().rev(), CODE_COLUMNS * 2 / 3);
    // Both parts have an ellipsis, and one is enough.
    line.extend(reversed_end.chars().rev().skip(1));
    line
}

/// Short values share a line. Otherwise each has its own.
fn values(row: &TraceRow) -> String {
    let mut all_short = true;
    let mut show = |item: &TraceItem| {
        let TraceItem::Run(run) = item else {
            return paint(DIM, omission(item));
        };
        let mut text = literal(&run.value);
        all_short &= run.bits.is_none() && text.chars().count() <= VALUE_COLUMNS / 2;
        if let Some(bits) = run.bits {
            text += &paint(DIM, format!(" = {}", binary(bits)));
        }
        if run.times > 1 {
            text += &paint(DIM, format!(" ({} times)", run.times));
        }
        text
    };
    let values = Vec::from_iter(row.items.iter().map(&mut show));
    values.join(if all_short { ", " } else { "\n\t" })
}

/// Side by side, as many as fit, with a label under each.
fn boards(board: &Board, row: &TraceRow, columns: usize) -> String {
    let block = |item: &TraceItem| match item {
        TraceItem::Run(
            run @ RepeatedValue {
                bitboard: Some(bits),
                ..
            },
        ) => (drawing(board, *bits), board_label(board, row, run)),
        TraceItem::Run(run) => (Vec::new(), literal(&run.value)),
        _ => (Vec::new(), omission(item)),
    };
    let blocks = Vec::from_iter(row.items.iter().map(block));
    let lines = blocks
        .iter()
        .flat_map(|(lines, label)| lines.iter().chain([label]));
    let width = lines.map(|line| line.chars().count()).max().unwrap_or(0);
    let room = (columns + BOARD_GAP.len()).saturating_sub(BOARD_INDENT.len());
    let mut out = String::new();
    for band in blocks.chunks((room / (width + BOARD_GAP.len())).max(1)) {
        let across = |cells: Vec<&str>| {
            let cells = Vec::from_iter(cells.iter().map(|cell| format!("{cell:width$}")));
            (BOARD_INDENT.to_owned() + &cells.join(BOARD_GAP))
                .trim_end()
                .to_owned()
        };
        for y in 0..band.iter().map(|(lines, _)| lines.len()).max().unwrap_or(0) {
            let cells = band
                .iter()
                .map(|(lines, _)| lines.get(y).map_or("", String::as_str));
            out += &(across(cells.collect()) + "\n");
        }
        let labels = across(band.iter().map(|(_, label)| label.as_str()).collect());
        if !labels.is_empty() {
            out += &(paint(DIM, labels) + "\n");
        }
    }
    out
}

fn drawing(board: &Board, bits: u128) -> Vec<String> {
    let mut grid = Vec::from_iter(board.cells.iter().map(|row| vec![" "; row.len()]));
    for square in board.squares(bits) {
        grid[square.row][square.column] = match (square.is_set, square.is_target) {
            (true, true) => "@",
            (true, false) => "#",
            (false, true) => "o",
            (false, false) => ".",
        };
    }
    if !board.columns.is_empty() {
        grid.push(board.columns.iter().map(String::as_str).collect());
    }
    let widest = |labels: &[String]| labels.iter().map(|label| label.chars().count()).max();
    let (margin, width) = (
        widest(&board.rows).map_or(0, |width| width + 1),
        widest(&board.columns).unwrap_or(1),
    );
    let line = |(row, cells): (usize, Vec<&str>)| {
        let label = board
            .rows
            .get(row)
            .map_or(String::new(), |label| format!("{label} "));
        let cells = Vec::from_iter(cells.iter().map(|cell| format!("{cell:width$}")));
        format!("{label:>margin$}{}", cells.join(" "))
    };
    grid.into_iter().enumerate().map(line).collect()
}

/// Which of a row's evaluations a board shows, and how many of its bits it leaves out.
pub(super) fn board_label(board: &Board, row: &TraceRow, run: &RepeatedValue) -> String {
    let turn = match (run.first, run.times) {
        (None, _) => Some("last".to_owned()),
        (Some(_), 1) if row.items.len() == 1 => None,
        (Some(first), 1) => Some(format!("run {first}")),
        (Some(first), times) => Some(format!("runs {first}–{}", first + times - 1)),
    };
    let off_board = run.bitboard.map_or(0, |bits| board.off_board(bits));
    let off_board = (off_board > 0).then(|| format!("+{off_board} off"));
    Vec::from_iter(turn.into_iter().chain(off_board)).join(", ")
}

/// What stands in for the values that are left out.
pub(super) fn omission(item: &TraceItem) -> String {
    match item {
        TraceItem::Skipped(runs) => format!(
            "… {} …",
            count(runs.iter().map(|run| run.times).sum(), "value")
        ),
        _ => "…".into(),
    }
}

/// Safe to print, and clipped if it is long.
pub(super) fn literal(value: &TracedValue) -> String {
    let text = match value {
        TracedValue::Signed(n, _) => n.to_string(),
        TracedValue::Unsigned(n, _) => n.to_string(),
        TracedValue::F32(x) => format!("{x:?}"),
        TracedValue::F64(x) => format!("{x:?}"),
        TracedValue::Bool(b) => b.to_string(),
        TracedValue::Char(c) => format!("{c:?}"),
        TracedValue::Text(text) => format!("{text:?}"),
    };
    clip(visible(&text).chars(), VALUE_COLUMNS)
}

/// In groups of four. A long run of leading ones is cut short.
pub(super) fn binary(bits: u128) -> String {
    let digits = format!("{bits:b}");
    let groups = digits.as_bytes().rchunks(4).rev();
    let mut groups = Vec::from_iter(groups.map(String::from_utf8_lossy));
    let ones = groups.iter().take_while(|&group| group == "1111").count();
    if ones > 4 {
        groups.splice(1..ones - 1, ["…".into()]);
    }
    format!("0b{}", groups.join("_"))
}
