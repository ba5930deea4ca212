//! Waits for files to be saved.
//!
//! It polls, by name. That works alike for a save in place or by rename, behind
//! a symbolic link, and on the network and container mounts that send no events.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const INTERVAL: Duration = Duration::from_millis(30);

/// What a save changes: the inode, the length or the time.
type Stamp = (u64, u64, SystemTime);

pub(super) struct Watcher {
    files: Vec<(PathBuf, Option<Stamp>)>,
}

impl Watcher {
    pub(super) fn new(paths: &[PathBuf]) -> Self {
        let files = paths
            .iter()
            .map(|path| (path.clone(), stamp(path)))
            .collect();
        Self { files }
    }

    /// Waits until [`Watcher::poll`] has a file.
    pub(super) fn wait(&mut self) -> Vec<PathBuf> {
        loop {
            let saved = self.poll();
            if !saved.is_empty() {
                return saved;
            }
        }
    }

    /// The files that have changed since the last call, and now stand still for a moment.
    pub(super) fn poll(&mut self) -> Vec<PathBuf> {
        let before: Vec<_> = self.files.iter().map(|(path, _)| stamp(path)).collect();
        thread::sleep(INTERVAL);
        let mut saved = Vec::new();
        for ((path, seen), before) in self.files.iter_mut().zip(before) {
            if before.is_some() && before != *seen && before == stamp(path) {
                *seen = before;
                saved.push(path.clone());
            }
        }
        saved
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.ino(), metadata.len(), metadata.modified().ok()?))
}
