//! What the pages share: the head, the navigation, and a challenge's signature.

use base64::prelude::{BASE64_STANDARD, Engine};
use golf_judge::Challenge;
use golf_source::escape::spelled;
use horrorshow::{Raw, Render, html, owned_html};
use sha2::{Digest, Sha256};

use crate::site::{ChallengePage, SolutionPage, Website};

pub(crate) const INDEX: &str = "index.html";
pub(super) const SITE_TITLE: &str = "Rust code golf";
/// Marks a page as one that golf may write over.
pub(crate) const GENERATOR: &str = r#"<meta name="generator" content="golf">"#;
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");

/// A page, as a link names it.
#[derive(Clone, Copy)]
pub(super) struct PageLink<'a> {
    pub(super) file: &'a str,
    pub(super) name: &'a str,
}

impl<'a> PageLink<'a> {
    pub(super) fn challenge(page: &'a ChallengePage) -> Self {
        let (file, name) = (&page.file, page.challenge.name());
        Self { file, name }
    }

    pub(super) fn solution(page: &'a SolutionPage) -> Self {
        let (file, name) = (&page.file, &page.entry.name);
        Self { file, name }
    }
}

/// Where a page stands in the site.
#[derive(Default)]
pub(super) struct PagePosition<'a> {
    /// From below the index down to the page itself.
    pub(super) trail: Vec<PageLink<'a>>,
    /// The page itself, and the others of its kind, in order.
    pub(super) siblings: Vec<PageLink<'a>>,
}

pub(super) fn document(
    site: &Website,
    place: &PagePosition,
    title: &str,
    content: impl Render,
) -> String {
    let script_digest = BASE64_STANDARD.encode(Sha256::digest(SCRIPT));
    let policy = format!(
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
         script-src 'sha256-{script_digest}'"
    );
    let document = html! {
        html(lang = "en") {
            head {
                meta(charset = "utf-8");
                : Raw(GENERATOR);
                meta(name = "viewport", content = "width=device-width, initial-scale=1");
                meta(http-equiv = "Content-Security-Policy", content = &policy);
                title : title;
                style : Raw(STYLE);
            }
            body {
                a(class = "skip", href = "#_content") : "Skip to the content";
                : header(site, place);
                main(id = "_content") : &content;
                : pager(place);
                : about();
                script : Raw(SCRIPT);
            }
        }
    };
    format!("<!doctype html>\n{document}\n")
}

pub(super) fn href(file: &str) -> String {
    format!("./{file}")
}

fn header(site: &Website, place: &PagePosition) -> impl Render {
    let here = place.trail.last().map_or(INDEX, |link| link.file);
    let current = move |file: &str| (file == here).then_some("page");
    let catalogue = site
        .catalogue
        .as_ref()
        .filter(|catalogue| catalogue.file != here);
    owned_html! {
        header {
            nav(class = "trail", aria-label = "Where you are") {
                a(href = href(INDEX), aria-current ?= current(INDEX)) : SITE_TITLE;
                @ for link in &place.trail {
                    a(href = href(link.file), aria-current ?= current(link.file)) : spelled(link.name);
                }
            }
            @ if let Some(catalogue) = catalogue {
                a(href = href(&catalogue.file)) : "Tricks";
            }
        }
    }
}

/// The previous page, the way back, and the next page.
fn pager(place: &PagePosition) -> impl Render {
    let index = PageLink {
        file: INDEX,
        name: "all challenges",
    };
    let mut upward = place.trail.iter().rev().copied().chain([index]);
    let (here, parent) = (upward.next().unwrap_or(index), upward.next());
    let position = place
        .siblings
        .iter()
        .position(|link| link.file == here.file);
    let sibling = move |offset| place.siblings.get(position?.checked_add_signed(offset)?);
    owned_html! {
        @ if let Some(parent) = parent {
            nav(class = "pager", aria-label = "Nearby pages") {
                @ if let Some(link) = sibling(-1) {
                    a(rel = "prev", href = href(link.file)) : format!("← {}", spelled(link.name));
                }
                a(class = "back", href = href(parent.file)) : format!("Back to {}", spelled(parent.name));
                @ if let Some(link) = sibling(1) {
                    a(rel = "next", href = href(link.file)) : format!("{} →", spelled(link.name));
                }
            }
        }
    }
}

/// What golf is, since the pages name its commands.
fn about() -> impl Render {
    owned_html! {
        footer(id = "_golf") {
            p {
                : "These pages were written by ";
                code : "golf";
                : ", a command-line tool that judges Rust code golf, packs tables and teaches the tricks. It runs on Linux. \
                   To get it, clone its repository and run ";
                code : "cargo install --path . --locked";
                : " there. Then ";
                code : "golf learn";
                : " leads through its exercises.";
            }
        }
    }
}

/// A golf command, as it is typed in a shell.
pub(super) fn command<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    spelled(&shlex::try_join(["golf"].into_iter().chain(arguments)).unwrap_or_default())
}

/// Links to those of a page's parts that it has, each given by its anchor and its title.
pub(super) fn contents(parts: &[(&str, &str, bool)]) -> impl Render {
    owned_html! {
        nav(class = "contents", aria-label = "On this page") {
            @ for (anchor, title, _) in parts.iter().filter(|(.., is_present)| *is_present) {
                a(href = format!("#{anchor}")) : title;
            }
        }
    }
}

pub(super) fn signature(challenge: &Challenge) -> String {
    match challenge.manifest.function_signature() {
        Some(signature) => spelled(&signature.to_string()),
        None => "a whole program".into(),
    }
}
