//! `golf learn`

mod student;

use golf_judge::parallel::in_parallel;
use golf_judge::report::text::count;
use golf_judge::run::require_rustc;
use golf_source::Result;
use golf_source::escape::{visible, visible_lines};
use student::Student;

use super::input::working_directory;
use super::output;
use super::status::Status;
use crate::course::{Course, Exercise, Workbook};

/// Practise the tricks: short exercises with a par, hints and a verdict on each save
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  golf learn          start, or go on where you stopped
  golf learn 7        work on that exercise
  golf learn hint     one more hint

Your files and your progress are kept in golf-practice/."
)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    choice: Choice,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Judge your file once; the status is 0 if it meets par
    Check(Choice),
    /// Show one more hint
    Hint(Choice),
    /// Show the model answer
    Answer(Choice),
    /// List the exercises, with your progress
    List,
    /// For teachers: check that each start passes above par, and that each model answer meets it
    Verify,
}

#[derive(clap::Args)]
struct Choice {
    /// Its name or its number [default: the one that you are on]
    exercise: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let here = working_directory()?;
        let course = Course::find(&here)?;
        let student = Student {
            course: &course,
            workbook: Workbook::find(&here),
        };
        let named = |choice: Choice| choice.exercise.map(|name| course.named(&name)).transpose();
        let chosen = |choice| named(choice)?.map_or_else(|| student.current(), Ok);
        match self.action {
            Some(Action::Check(choice)) => return student.check(chosen(choice)?),
            Some(Action::Hint(choice)) => student.hint(chosen(choice)?)?,
            Some(Action::Answer(choice)) => student.answer(chosen(choice)?)?,
            Some(Action::List) => student.list()?,
            Some(Action::Verify) => return verify(&course),
            None => {
                require_rustc()?;
                student.work(named(self.choice)?)?
            }
        }
        Ok(Status::Success)
    }
}

fn verify(course: &Course) -> Result<Status> {
    let faults = in_parallel(course.exercises(), Exercise::faults)?;
    let mut report = String::new();
    for (exercise, faults) in course.exercises().iter().zip(&faults) {
        for fault in faults {
            report += &format!(
                "{}: {}\n",
                visible(exercise.name()),
                visible_lines(fault.trim_end())
            );
        }
    }
    let is_fair = report.is_empty();
    if is_fair {
        let exercises = count(faults.len(), "exercise");
        report = format!(
            "In all {exercises}, the start passes above par and the model answer meets it.\n"
        );
    }
    output::print(&report)?;
    Ok(Status::of(is_fair))
}
