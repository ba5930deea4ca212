//! The static site. `html!` escapes all that it is given, except for `Raw`. That is used only for
//! golf's own constants and character references, and for the output of `markdown`, which lets no
//! markup through.
//!
//! Few fonts have the pictures of control bytes, so here users' text is `spelled` and code is boxed.

mod beside;
mod board;
mod catalogue;
mod challenge;
mod chart;
mod example;
mod fields;
mod highlight;
mod index;
mod inputs;
mod layout;
mod markdown;
mod solution;
mod source;
mod split;
mod steps;
mod trace;

pub(crate) use layout::{GENERATOR, INDEX};

use crate::site::Website;

pub(crate) struct HtmlFile {
    pub(crate) file: String,
    pub(crate) html: String,
}

pub(crate) fn pages(site: &Website) -> Vec<HtmlFile> {
    let mut pages = Vec::new();
    let mut add = |file: &str, html| {
        pages.push(HtmlFile {
            file: file.into(),
            html,
        })
    };
    add(INDEX, index::html(site));
    if let Some(catalogue) = &site.catalogue {
        add(&catalogue.file, catalogue::html(site, catalogue));
    }
    for page in &site.challenges {
        add(&page.file, challenge::html(site, page));
        for solution in &page.solutions {
            add(&solution.file, solution::html(site, page, solution));
        }
    }
    pages
}
