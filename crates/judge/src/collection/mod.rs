//! Challenges as data: their manifests, signatures, values, solutions and notes.

mod byte_table;
mod challenge;
pub(crate) mod domain;
pub mod folder;
mod input;
pub mod literal;
pub mod manifest;
mod note;
pub mod own_signature;
mod program_input;
mod rules;
pub(crate) mod rust_type;
pub mod signature;
mod spelling;
mod value;
pub mod wire;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use challenge::{Challenge, Solution};
use folder::Folder;
use golf_source::error::suggest;
use golf_source::{Error, Result};
pub use input::Input;
pub use note::Note;
pub use own_signature::file::stored_signature;
pub use program_input::ProgramInput;
pub use rules::Rules;
pub use value::Value;

/// The name of a collection's folder.
pub const SOLUTIONS: &str = "solutions";
/// The name of a challenge's manifest.
pub const MANIFEST: &str = "challenge.toml";

/// A collection: a `solutions/` folder, with one subfolder per challenge.
#[derive(Debug)]
pub struct SolutionsFolder {
    folder: Folder,
}

impl SolutionsFolder {
    /// The nearest at or above `start`. One that is off to the side of `start`'s path counts only
    /// if it holds a manifest.
    pub fn nearest(start: &Path) -> Option<Self> {
        let mut candidates = start.ancestors().map(|dir| (dir, dir.join(SOLUTIONS)));
        // Far above, `solutions` is a common name for other things.
        let is_ours = |(dir, path): &(&Path, PathBuf)| {
            let mut entries = path.read_dir().into_iter().flatten().flatten();
            let near = *dir == start || start.starts_with(path);
            near && path.is_dir() || entries.any(|entry| entry.path().join(MANIFEST).exists())
        };
        let folder = Folder::Disk(candidates.find(is_ours)?.1);
        Some(Self { folder })
    }

    /// The challenges in a folder of any name.
    pub fn at(path: &Path) -> Self {
        let folder = Folder::Disk(path.into());
        Self { folder }
    }

    /// One that is not on disk. Each file comes with its path inside the folder.
    pub fn built_in(files: impl Iterator<Item = (String, Cow<'static, [u8]>)>) -> Self {
        let files = files.map(|(name, content)| (Path::new(SOLUTIONS).join(name), content));
        Self {
            folder: Folder::BuiltIn(SOLUTIONS.into(), Arc::new(files.collect())),
        }
    }

    /// Every challenge, by name.
    pub fn challenges(&self) -> Result<Vec<Challenge>> {
        self.names()?.iter().map(|name| self.load(name)).collect()
    }

    /// The challenge called `name`.
    pub fn challenge(&self, name: &str) -> Result<Challenge> {
        let (name, names) = (name.trim_end_matches('/'), self.names()?);
        if names.iter().any(|known| known == name) {
            return self.load(name);
        }
        Err(Error::Request(format!(
            "there is no challenge `{name}` in {}; {}",
            self.folder,
            suggest(name, &names)
        )))
    }

    /// Where the collection is on disk, unless it is the built-in one.
    pub fn path(&self) -> Option<&Path> {
        match &self.folder {
            Folder::Disk(path) => Some(path),
            Folder::BuiltIn(..) => None,
        }
    }

    fn load(&self, name: &str) -> Result<Challenge> {
        Challenge::load(name, self.folder.child(name))
    }

    /// A folder of solutions that lacks its manifest counts, so that it is reported.
    fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for name in self.folder.folders()? {
            let files = self.folder.child(&name).files()?;
            if files.iter().any(|f| f == MANIFEST || f.ends_with(".rs")) {
                names.push(name);
            }
        }
        if names.is_empty() {
            let problem = "this collection has no challenges; add one with `golf new NAME`";
            return Err(Error::file(self.folder.path(), problem));
        }
        Ok(names)
    }
}
