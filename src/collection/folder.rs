//! A folder of a collection, on disk or built into the binary.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::source::text;
use crate::{Error, Result};

static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

#[derive(Clone, Debug)]
pub(super) enum Folder {
    Disk(PathBuf),
    BuiltIn(PathBuf),
}

#[derive(PartialEq)]
enum Entry {
    File,
    Folder,
}

impl Folder {
    pub(super) fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::BuiltIn(path)) = self;
        path
    }

    pub(super) fn child(&self, name: &str) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.join(name)),
            Self::BuiltIn(path) => Self::BuiltIn(path.join(name)),
        }
    }

    pub(super) fn files(&self) -> Result<BTreeSet<String>> {
        self.list(Entry::File)
    }

    pub(super) fn folders(&self) -> Result<BTreeSet<String>> {
        self.list(Entry::Folder)
    }

    /// The names of the Rust files, without their `.rs`.
    pub(super) fn rust_stems(&self) -> Result<BTreeSet<String>> {
        let stem = |name: &String| name.strip_suffix(".rs").map(str::to_owned);
        Ok(self.files()?.iter().filter_map(stem).collect())
    }

    pub(super) fn read(&self, name: &str) -> Result<String> {
        let path = self.path().join(name);
        match self {
            Self::Disk(_) => text::read(&path),
            Self::BuiltIn(_) => match BUILT_IN.iter().find(|(file, _)| Path::new(file) == path) {
                Some((_, bytes)) => text::read_from(*bytes, &path),
                None => Err(Error::io("read", &path)(io::ErrorKind::NotFound.into())),
            },
        }
    }

    pub(super) fn read_if_present(&self, name: &str) -> Result<Option<String>> {
        self.files()?
            .contains(name)
            .then(|| self.read(name))
            .transpose()
    }

    /// Hidden entries, such as editors' lock files, are left out. A missing folder is empty.
    fn list(&self, wanted: Entry) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        let mut add = |name: &std::ffi::OsStr, entry| {
            let name = name.to_string_lossy();
            if entry == wanted && !name.starts_with('.') {
                names.insert(name.into_owned());
            }
        };
        let kind = |is_folder| {
            if is_folder {
                Entry::Folder
            } else {
                Entry::File
            }
        };
        match self {
            Self::Disk(path) if !path.is_dir() => {}
            Self::Disk(path) => {
                for entry in fs::read_dir(path).map_err(Error::io("list", path))? {
                    let entry = entry.map_err(Error::io("list", path))?;
                    add(&entry.file_name(), kind(entry.path().is_dir()));
                }
            }
            Self::BuiltIn(path) => {
                for (file, _) in BUILT_IN {
                    let mut parts = Path::new(file).strip_prefix(path).into_iter().flatten();
                    if let Some(name) = parts.next() {
                        add(name, kind(parts.next().is_some()));
                    }
                }
            }
        }
        Ok(names)
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Disk(path) => path.display().fmt(f),
            Self::BuiltIn(path) => write!(f, "the built-in {}", path.display()),
        }
    }
}
