//! A solution's page.

use golf_judge::Outcome;
use golf_judge::scoreboard::Entry;
use golf_source::escape::spelled;
use horrorshow::{Raw, Render, html, owned_html};

use super::fields::fields;
use super::layout::{PageLink, PagePosition, contents, document, href};
use super::markdown::{self, MarkdownKind};
use super::{beside, inputs, source, split};
use crate::site::{ChallengePage, SolutionPage, Website};

pub(super) fn html(site: &Website, page: &ChallengePage, solution: &SolutionPage) -> String {
    let (entry, challenge) = (solution.entry, page.challenge.name());
    let name = spelled(&format!("{challenge}/{}", entry.name));
    let prose = entry.note.as_ref().map(|note| note.prose());
    let note = markdown::html(
        site,
        &prose.unwrap_or_default(),
        MarkdownKind::Note(challenge),
    );
    let has_rivals = !beside::rivals(page, solution).is_empty();
    let is_start = page
        .steps
        .as_ref()
        .is_some_and(|steps| steps.start.name == entry.name);
    let parts = [
        ("_note", "How it works", !note.is_empty()),
        ("_data", "Its data", !solution.literals.is_empty()),
        ("_trace", "At work", !solution.traces.is_empty()),
        ("_beside", "Beside another", has_rivals),
    ];
    let content = html! {
        h1 : spelled(entry.technique().unwrap_or(&entry.name));
        p {
            code : &name;
            : " is for ";
            a(href = href(&page.file)) : spelled(&page.challenge.manifest.title);
        }
        : score(entry);
        @ if let Some(code) = &entry.source {
            : source::listing(code, challenge, &entry.name);
            : split::bar(code);
        }
        @ if is_start {
            a(class = "invitation", href = href(&page.file) + "#_steps") {
                strong : "How does this get short?";
                : " Follow the golfer's steps from here →";
            }
        }
        : tricks(site, challenge, &entry.name);
        : contents(&parts);
        @ if !note.is_empty() {
            h2(id = "_note") : "How it works";
            : Raw(&note);
        }
        @ if !solution.literals.is_empty() {
            h2(id = "_data") : "Its data";
        }
        @ for literal in &solution.literals {
            : fields(literal);
        }
        @ if !solution.traces.is_empty() {
            h2(id = "_trace") : "At work";
            : inputs::section(page, solution);
        }
        @ if has_rivals {
            h2(id = "_beside") : "Beside another";
            : beside::section(page, solution);
        }
    };
    let place = PagePosition {
        trail: vec![PageLink::challenge(page), PageLink::solution(solution)],
        siblings: page.solutions.iter().map(PageLink::solution).collect(),
    };
    document(site, &place, &name, content)
}

/// Its bytes, its verdict, and any signature of its own.
pub(super) fn score(entry: &Entry) -> impl Render {
    let score = match entry.bytes() {
        None | Some(0) => "No score".into(),
        Some(bytes) => format!("{bytes} bytes"),
    };
    // A page should not reveal where its author keeps the collection.
    let outcome = Outcome {
        path: format!("{}.rs", entry.name).into(),
        ..entry.outcome.clone()
    };
    owned_html! {
        p {
            strong : &score;
            @ if let Some(rank) = entry.rank {
                : format!(", rank {rank}: ");
                span(class = "pass") : "pass";
                : format!(" on {}", outcome.evidence());
            } else {
                : ": ";
                span(class = "fail") : outcome.verdict().to_string();
            }
        }
        @ if !outcome.passed() {
            pre(tabindex = "0") { code : outcome.to_string(); }
        }
        @ if let Some(signature) = entry.signature() {
            p { : "Its own signature: "; code : spelled(signature); }
        }
    }
}

fn tricks(site: &Website, challenge: &str, solution: &str) -> impl Render {
    let mut links = Vec::new();
    if let Some(catalogue) = &site.catalogue {
        for trick in catalogue.used_by(challenge, solution) {
            let address = format!("{}#{}", href(&catalogue.file), trick.anchor);
            links.push((address, spelled(&trick.title)));
        }
    }
    owned_html! {
        @ if !links.is_empty() {
            p(class = "tricks") {
                : "Its tricks: ";
                @ for (address, title) in &links {
                    a(href = address) : title;
                    : " ";
                }
            }
        }
    }
}
