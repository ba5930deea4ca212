//! Replaces code by what it does. It traces the table of each part, or reads tables from a program's
//! output, and searches for shorter code with the same values.

mod arms;
mod coarser;
mod context;
mod gap;
mod outputs;
mod question;
mod sites;
mod sorted;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use gap::Gap;
use golf_judge::{Patience, Screened};
use golf_source::Result;

use super::edit::Draft;
use super::rules;
use super::trials::Trials;
use super::version::Version;
use crate::evidence::EvidenceLevel;
use crate::search_task::race::{Deadline, RoundTime, race};

/// Tracing, and then searching, each have this fraction of the time that is left, and no more than this for each byte.
const TIME_SHARE: f64 = 0.33;
const TIME_PER_BYTE: Duration = Duration::from_millis(60);
/// How many versions that are laid out for a search are traced, besides the draft as it is.
const MAX_PREPARED: usize = 2;
/// At most this many gaps get a trial, and this many a search for a loop.
const MAX_TRIALS: usize = 16;
const MAX_LOOP_SEARCHES: usize = 6;
const TRIALS: RoundTime = RoundTime {
    share: 0.3,
    longest: Duration::from_millis(200),
};
const LOOP_SEARCHES: RoundTime = RoundTime {
    share: 0.3,
    longest: Duration::from_millis(600),
};
/// This many sites share the time left after the trials. The longest site and the whole program's gaps
/// join them, as their tables are often too large for a trial to say much.
const FINALISTS: usize = 3;
/// A finalist's trial may have given a result this many bytes longer than its room.
const CLOSE_BYTES: isize = 3;
/// A trial tries every expression of this many bytes, so more time would not beat one.
const SHORT_RESULT_BYTES: usize = 6;
/// More room than this does not make a result likelier.
const AMPLE_ROOM: usize = 24;

pub(super) struct Searched {
    /// They are not judged yet.
    pub(super) versions: Vec<Version>,
    /// Why the code could not be traced.
    pub(super) left_out: Option<&'static str>,
}

/// What earlier searches found, by a digest of the table, so that no table is searched twice.
#[derive(Default)]
pub(super) struct Answers(HashMap<u64, Vec<gap::Answer>>);

/// `draft` has the text of `leader`.
pub(super) fn search(
    trials: &mut Trials,
    leader: &Version,
    draft: &Draft,
    answers: &mut Answers,
) -> Result<Searched> {
    let time =
        (trials.clock.time_left().mul_f64(TIME_SHARE)).min(TIME_PER_BYTE * leader.bytes() as u32);
    let mut sites = sites::of(
        trials,
        leader,
        draft,
        0..leader.bytes(),
        Deadline::after(time),
    )?;
    let mut gaps = most_promising(std::mem::take(&mut sites.gaps));
    if sites.left_out.is_none() {
        gaps.extend(in_prepared_versions(
            trials,
            leader,
            draft,
            Deadline::after(time / 2),
        )?);
    }
    gaps.extend(outputs::gaps(trials, leader)?);
    if EvidenceLevel::from(trials.evidence) == EvidenceLevel::AllInputs {
        sites
            .versions
            .extend(draft.versions(leader, sorted::edits(draft)));
    }

    let deadline = Deadline::after(time.min(trials.clock.time_left().mul_f64(TIME_SHARE)));
    let (mut known, mut new): (Vec<_>, Vec<_>) = gaps
        .into_iter()
        .partition(|gap| answers.0.contains_key(&gap.digest));
    new.sort_by_key(|gap| Reverse(gap.room));
    let time = LOOP_SEARCHES.each(deadline.time_left(), new.len().min(MAX_LOOP_SEARCHES));
    let suited = new.iter_mut().filter(|gap| gap.may_be_a_loop());
    suited
        .take(MAX_LOOP_SEARCHES)
        .for_each(|gap| gap.search_for_loop(draft, time));
    let trial = TRIALS.each(deadline.time_left(), new.len());
    let search = |gap: &mut Gap, time| {
        gap.search(time);
        Ok(())
    };
    race(&mut new, Some(trial), deadline, search, finalists)?;
    answers
        .0
        .extend(new.iter().map(|gap| (gap.digest, gap.answers.clone())));
    known
        .iter_mut()
        .for_each(|gap| gap.answers.clone_from(&answers.0[&gap.digest]));

    let found = new
        .iter()
        .chain(&known)
        .flat_map(|gap| gap.versions(trials));
    Ok(Searched {
        versions: sites.versions.into_iter().chain(found).collect(),
        left_out: sites.left_out,
    })
}

/// Some steps save nothing, but make one part of what a search could replace.
fn in_prepared_versions(
    trials: &mut Trials,
    leader: &Version,
    draft: &Draft,
    deadline: Deadline,
) -> Result<Vec<Gap>> {
    let mut edits = rules::preparations(draft);
    edits.sort_by_key(|edit| {
        Reverse(
            edit.changes
                .iter()
                .map(|(place, _)| place.len())
                .sum::<usize>(),
        )
    });
    let prepared = draft.versions(leader, edits);
    let verdicts = trials.screen(&prepared, Patience::Usual)?;
    let passing = prepared
        .iter()
        .zip(verdicts)
        .filter(|(_, verdict)| *verdict == Screened::Passed);
    let mut gaps = Vec::new();
    for (version, _) in passing.take(MAX_PREPARED) {
        let Some(mut own) = trials.draft(version) else {
            continue;
        };
        own.types = draft.types.clone();
        let (start, end) = super::difference::shared_ends(
            &[leader, version].map(|each| each.text().as_bytes().to_vec()),
        );
        let mut inside = sites::of(
            trials,
            version,
            &own,
            start..version.bytes() - end,
            deadline,
        )?
        .gaps;
        inside.sort_by_key(|gap| Reverse(gap.room));
        inside.truncate(MAX_PREPARED);
        inside
            .iter_mut()
            .for_each(|gap| gap.room = (gap.room + leader.bytes()).saturating_sub(version.bytes()));
        gaps.extend(inside);
    }
    Ok(gaps)
}

/// The one with the most room, and those with the most for each row.
fn most_promising(mut gaps: Vec<Gap>) -> Vec<Gap> {
    let room_per_row = |gap: &Gap| gap.room as f64 / gap.rows() as f64;
    gaps.sort_by(|a, b| room_per_row(b).total_cmp(&room_per_row(a)));
    if let Some(longest) = (0..gaps.len()).max_by_key(|&index| gaps[index].room) {
        gaps[..=longest].rotate_right(1);
    }
    gaps.truncate(MAX_TRIALS);
    gaps
}

/// The gaps that more time is likeliest to help, each with the bytes that it could save.
fn finalists(gaps: &mut [Gap]) -> Vec<(&mut Gap, usize)> {
    let longest = gaps
        .iter()
        .filter(|gap| !gap.is_in_a_skeleton())
        .map(|gap| gap.room)
        .max();
    gaps.sort_by_key(|gap| Reverse(gap.gain()));
    let (mut finalists, mut places_left) = (Vec::new(), FINALISTS);
    for gap in gaps {
        // The longer the text, the more a longer search can take off a poor trial.
        let is_close = gap.gain() >= -CLOSE_BYTES.max(gap.room as isize / 3);
        let at_stake = gap.shortest().min(gap.room);
        if at_stake > SHORT_RESULT_BYTES
            && (is_close && places_left > 0 || gap.is_in_a_skeleton() || Some(gap.room) == longest)
        {
            places_left = places_left.saturating_sub(usize::from(is_close));
            finalists.push((gap, at_stake.min(AMPLE_ROOM)));
        }
    }
    finalists
}
