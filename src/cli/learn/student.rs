//! What a student can do: once from the command line, or by a key while golf watches for saves.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use golf_judge::Judge;
use golf_judge::report::style::{DIM, paint};
use golf_source::Result;

use crate::cli::input::read_source;
use crate::cli::output::{self, StdoutReader};
use crate::cli::scaffold;
use crate::cli::status::Status;
use crate::cli::watch::Watcher;
use crate::course::{Course, Exercise, Workbook};
use crate::render;

pub(super) struct Student<'a> {
    pub(super) course: &'a Course,
    pub(super) workbook: Workbook,
}

/// What came of judging the student's file.
#[derive(PartialEq)]
enum Attempt {
    ShortOfPar,
    /// The exercise was not done before.
    Finished,
    FinishedAgain,
    /// Nobody reads the verdicts any more.
    Unread,
}

impl<'a> Student<'a> {
    /// The exercise that was last opened, or else the first.
    pub(super) fn current(&self) -> Result<&'a Exercise> {
        let (name, all) = (self.workbook.progress()?.current, self.course.exercises());
        Ok(all
            .iter()
            .find(|exercise| exercise.name() == name)
            .unwrap_or(&all[0]))
    }

    pub(super) fn list(&self) -> Result<()> {
        output::print(&render::learn::list(
            self.course,
            &self.workbook.progress()?,
        ))
        .map(drop)
    }

    pub(super) fn hint(&self, exercise: &Exercise) -> Result<()> {
        let mut wanted = 0;
        self.workbook.update(|progress| {
            let shown = progress.hints.entry(exercise.name().into()).or_default();
            wanted = shown.saturating_add(1);
            *shown = wanted.min(exercise.hints.len());
        })?;
        output::print(&render::learn::hints(exercise, wanted)).map(drop)
    }

    pub(super) fn answer(&self, exercise: &Exercise) -> Result<()> {
        let (source, note) = exercise.answer()?;
        output::print(&render::learn::answer(&source, note.as_ref())).map(drop)
    }

    /// Judges once. If that finishes the exercise, the next one is opened.
    pub(super) fn check(&self, exercise: &Exercise) -> Result<Status> {
        if !self.workbook.file(exercise).exists() {
            self.open(exercise)?;
        }
        let attempt = self.attempt(exercise)?;
        if attempt == Attempt::Finished
            && let Some(next) = self.unfinished()?
        {
            self.open(next)?;
        }
        Ok(Status::of(matches!(
            attempt,
            Attempt::Finished | Attempt::FinishedAgain
        )))
    }

    /// Leads through the exercises, from `first` or else from where the student stopped.
    pub(super) fn work(&self, first: Option<&'a Exercise>) -> Result<()> {
        let keys = typed_lines();
        let mut next = if first.is_some() {
            first
        } else {
            self.unfinished()?
        };
        while let Some(exercise) = next {
            self.open(exercise)?;
            next = self.watch(exercise, &keys)?;
        }
        Ok(())
    }

    /// Returns the exercise to go on with, if any.
    fn watch(
        &self,
        exercise: &'a Exercise,
        keys: &Receiver<String>,
    ) -> Result<Option<&'a Exercise>> {
        let mut watcher = Watcher::new(&[self.workbook.file(exercise)]);
        output::remark(&paint(DIM, render::learn::KEYS));
        let mut is_saved = true;
        loop {
            match is_saved.then(|| self.attempt(exercise)) {
                Some(Ok(Attempt::Finished)) => return self.unfinished(),
                Some(Ok(Attempt::Unread)) => return Ok(None),
                // A file may be unreadable for a while, in the middle of an edit.
                Some(Err(error)) => drop(output::complain(&error)),
                _ => {}
            }
            match keys.try_recv().as_deref().map(str::trim) {
                Ok("h" | "hint") => self.hint(exercise)?,
                Ok("a" | "answer") => self.answer(exercise)?,
                Ok("l" | "list") => self.list()?,
                Ok("n" | "next") => return Ok(Some(self.course.after(exercise))),
                Ok("q" | "quit") => return Ok(None),
                Ok(_) => output::remark(&paint(DIM, render::learn::KEYS)),
                Err(_) => {}
            }
            is_saved = !watcher.poll().is_empty();
        }
    }

    /// If there is none, it says so.
    fn unfinished(&self) -> Result<Option<&'a Exercise>> {
        let next = self.course.unfinished(&self.workbook.progress()?);
        if next.is_none() {
            output::print(render::learn::ALL_DONE)?;
        }
        Ok(next)
    }

    /// Shows its lesson. The student's file starts as a copy of the start, and golf never writes it again.
    fn open(&self, exercise: &Exercise) -> Result<()> {
        let file = self.workbook.file(exercise);
        self.workbook
            .update(|progress| progress.current = exercise.name().into())?;
        if file.symlink_metadata().is_err() {
            scaffold::quiet_file(&file, exercise.start()?.scored_text())?;
        }
        let statement = exercise.challenge.statement()?.unwrap_or_default();
        output::print(&render::learn::lesson(exercise, &statement, &file)).map(drop)
    }

    /// Judges the student's file, and shows the model answer when par is first met.
    fn attempt(&self, exercise: &Exercise) -> Result<Attempt> {
        let challenge = &exercise.challenge;
        let source = challenge
            .manifest
            .rules
            .score(read_source(&self.workbook.file(exercise))?);
        let outcome = Judge::new(challenge.clone())?.check(&source)?;
        let was_done = self.workbook.progress()?.is_done(exercise);
        if outcome.passed() {
            self.workbook.update(|progress| {
                let best = progress
                    .best
                    .entry(exercise.name().into())
                    .or_insert(usize::MAX);
                *best = source.bytes().min(*best);
            })?;
        }
        let meets_par = outcome.passed() && source.bytes() <= exercise.par;
        Ok(
            match output::print(&render::learn::verdict(exercise, &source, &outcome))? {
                StdoutReader::Gone => Attempt::Unread,
                _ if !meets_par => Attempt::ShortOfPar,
                _ if was_done => Attempt::FinishedAgain,
                _ => self.answer(exercise).map(|()| Attempt::Finished)?,
            },
        )
    }
}

/// The lines of stdin as they come. Golf goes on watching after the last, as it may have been started with none.
fn typed_lines() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).to_lowercase()))
    });
    receiver
}
