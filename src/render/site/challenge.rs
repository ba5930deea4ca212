//! A challenge's page.

use golf_judge::Evidence;
use golf_judge::collection::manifest::Inputs;
use golf_judge::report::text::count;
use golf_source::escape::spelled;
use horrorshow::{Raw, Render, html, owned_html};

use super::chart::{chart, legend};
use super::layout::{PageLink, PagePosition, contents, document, href, signature};
use super::markdown::{self, MarkdownKind};
use super::{beside, example, solution, source, split, steps};
use crate::site::{ChallengePage, SolutionPage, Website};

pub(super) fn html(site: &Website, page: &ChallengePage) -> String {
    let manifest = &page.challenge.manifest;
    let title = spelled(&manifest.title);
    let origin = manifest
        .link
        .as_deref()
        .filter(|url| markdown::is_on_the_web(url));
    let (summary, rest) = statement(site, page);
    let is_solved = !page.challenge.is_unsolved();
    let has_split = page.passing().next().is_some();
    let parts = [
        ("_bytes", "Bytes", is_solved),
        ("_split", "Data and decoder", has_split),
        ("_statement", "The challenge", !rest.is_empty()),
        ("_solutions", "Solutions", !page.solutions.is_empty()),
        ("_steps", "The golfer's steps", page.steps.is_some()),
    ];
    let content = html! {
        h1 : &title;
        p {
            code : spelled(page.challenge.name());
            : " ";
            code(class = "signature") : signature(page.challenge);
            @ if let Some(origin) = origin {
                : " ";
                a(href = spelled(origin)) : "where it comes from";
            }
        }
        div(class = "lead") : Raw(&summary);
        : contents(&parts);
        @ if let Some(example) = page.examples.first() {
            : example::figure(example);
        }
        @ if is_solved {
            h2(id = "_bytes") : "Bytes";
            : chart(page);
            p(class = "legend") { : legend([page]); : " "; : origin_of_cases(page); }
        }
        @ if has_split {
            h2(id = "_split") : "Data and decoder";
            : split::chart(page);
        }
        @ if !rest.is_empty() {
            h2(id = "_statement") : "The challenge";
            : Raw(&rest);
        }
        @ if !page.solutions.is_empty() {
            h2(id = "_solutions") : "Solutions";
        }
        @ for solution in &page.solutions {
            : "\n";
            : card(page, solution);
        }
        @ if let Some(golfer) = &page.steps {
            h2(id = "_steps") : "The golfer's steps";
            : steps::section(page, golfer);
        }
    };
    let place = PagePosition {
        trail: vec![PageLink::challenge(page)],
        siblings: site.challenges.iter().map(PageLink::challenge).collect(),
    };
    document(site, &place, &title, content)
}

/// Its opening paragraph and the rest, as HTML. Either may be empty.
pub(super) fn statement(site: &Website, page: &ChallengePage) -> (String, String) {
    let text = page.statement.as_deref().unwrap_or_default();
    let mut opening = markdown::html(site, text, MarkdownKind::Statement(page.challenge.name()));
    let end = opening.find("</p>").filter(|_| opening.starts_with("<p>"));
    let rest = opening.split_off(end.map_or(0, |end| end + "</p>".len()));
    (opening, rest.trim().to_owned())
}

/// Says why a verdict counts another number of cases than the manifest asks for.
fn origin_of_cases(page: &ChallengePage) -> Option<String> {
    let manifest = &page.challenge.manifest;
    let evidence = page.solutions.first()?.entry.outcome.evidence();
    let (&Inputs::Generator { count: asked, .. }, Evidence::Seeded { cases, .. }) =
        (&manifest.inputs, evidence)
    else {
        return None;
    };
    (asked != cases).then(|| {
        format!(
            "The generator is asked for {}. With the {}, and with each duplicate counted once, \
             a solution is judged on {}.",
            count(asked, "input"),
            count(manifest.examples.len(), "example"),
            count(cases, "case")
        )
    })
}

fn card(page: &ChallengePage, solution: &SolutionPage) -> impl Render {
    let entry = solution.entry;
    owned_html! {
        article(class = "card", id = &solution.anchor) {
            h3 {
                a(href = href(&solution.file)) : spelled(&entry.name);
                @ if let Some(technique) = entry.technique() {
                    : " ";
                    small : spelled(technique);
                }
            }
            : solution::score(entry);
            @ if let Some(code) = &entry.source {
                : source::listing(code, page.challenge.name(), &entry.name);
            }
            @ if entry.outcome.passed() {
                p(class = "onward") {
                    a(href = href(&solution.file)) : "How it works →";
                    @ if !beside::rivals(page, solution).is_empty() {
                        a(href = href(&solution.file) + "#_beside") : "Beside another →";
                    }
                }
            }
        }
    }
}
