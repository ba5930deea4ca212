//! `golf report`

use std::fs;
use std::path::PathBuf;

use super::{Status, collection, output, score};
use crate::render::{self, site};
use crate::{Error, Result};

/// Write the collection as a static site that needs no network
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf report site && open site/index.html
  golf report docs/site     for GitHub Pages")]
pub(super) struct Report {
    /// Where to write it; only pages that golf wrote are replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Report {
    pub(super) fn run(self) -> Result<Status> {
        let scoreboard = score::judge(collection()?.challenges()?)?;
        let pages = site::pages(&scoreboard, &|problem| output::warn(&problem))?;
        for path in pages.iter().map(|(name, _)| self.folder.join(name)) {
            if fs::read(&path)
                .is_ok_and(|page| !String::from_utf8_lossy(&page).contains(site::GENERATOR))
            {
                return Err(Error::file(
                    &path,
                    "golf did not write this page; choose another folder",
                ));
            }
        }
        fs::create_dir_all(&self.folder).map_err(Error::io("create", &self.folder))?;
        for (name, html) in &pages {
            output::save(&self.folder.join(name), html)?;
        }
        output::print(&format!(
            "wrote {}\n",
            render::path(&self.folder.join(site::INDEX))
        ))?;
        Ok(Status::of(scoreboard.all_pass()))
    }
}
