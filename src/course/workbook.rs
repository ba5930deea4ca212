//! A student's folder: a file for each exercise that has been opened, and the progress so far.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use golf_judge::destination::Destination;
use golf_source::{Error, Result, text};
use serde::{Deserialize, Serialize};

use super::Exercise;

const FOLDER: &str = "golf-practice";
const PROGRESS: &str = "progress.json";

pub(crate) struct Workbook(PathBuf);

/// Exercises go by their names, so a teacher can add one anywhere.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Progress {
    /// The exercise that was last opened.
    pub(crate) current: String,
    /// The fewest bytes with which each has passed.
    pub(crate) best: BTreeMap<String, usize>,
    /// How many of each one's hints have been shown.
    pub(crate) hints: BTreeMap<String, usize>,
}

impl Progress {
    pub(crate) fn is_done(&self, exercise: &Exercise) -> bool {
        self.best
            .get(exercise.name())
            .is_some_and(|&best| best <= exercise.par)
    }
}

impl Workbook {
    /// The nearest at or above the working directory `here`. Otherwise it is made there, once there
    /// is something to keep.
    pub(crate) fn find(here: &Path) -> Self {
        let nearest = here
            .ancestors()
            .map(|dir| dir.join(FOLDER))
            .find(|folder| folder.is_dir());
        let folder = nearest.unwrap_or_else(|| here.join(FOLDER));
        // A relative path keeps the messages short.
        Self(
            folder
                .strip_prefix(here)
                .map_or(folder.clone(), Path::to_owned),
        )
    }

    pub(crate) fn file(&self, exercise: &Exercise) -> PathBuf {
        self.0.join(format!("{}.rs", exercise.name()))
    }

    pub(crate) fn progress(&self) -> Result<Progress> {
        let path = self.0.join(PROGRESS);
        if !path.exists() {
            return Ok(Progress::default());
        }
        serde_json::from_str(&text::normalize(&text::read(&path)?)).map_err(|error| {
            let advice = "delete it, and your files will count again as you open them";
            Error::file(&path, format!("this cannot be read ({error}); {advice}"))
        })
    }

    /// It reads the progress anew, since a hint may have been asked for in another terminal.
    pub(crate) fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        fs::create_dir_all(&self.0).map_err(Error::io("create", &self.0))?;
        let destination = Destination::claim(&self.0.join(PROGRESS))?;
        let before = self.progress()?;
        let mut progress = before.clone();
        change(&mut progress);
        match progress == before {
            true => Ok(()),
            false => destination.save(&crate::render::json::line(&progress)),
        }
    }
}
