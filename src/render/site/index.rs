//! The front page: what each challenge asks, and its chart.

use golf_judge::report::text::count;
use golf_source::escape::spelled;
use horrorshow::{Raw, Render, html, owned_html};

use super::chart::{chart, legend};
use super::layout::{PagePosition, SITE_TITLE, document, href, signature};
use super::{challenge, example};
use crate::site::{ChallengePage, Website};

pub(super) fn html(site: &Website) -> String {
    let (unsolved, charted): (Vec<_>, Vec<_>) = site
        .challenges
        .iter()
        .partition(|page| page.challenge.is_unsolved());
    let solutions = charted.iter().map(|page| page.solutions.len()).sum();
    let content = html! {
        h1 : SITE_TITLE;
        p(class = "lead") : format!(
            "Code golf is the game of solving a task in the fewest bytes of source. Here are {} and {}, \
             and every verdict comes from running the code.",
            count(site.challenges.len(), "challenge"),
            count(solutions, "solution")
        );
        p {
            : "The pages name commands of ";
            code : "golf";
            : ", the tool that judged them. ";
            a(href = "#_golf") : "How to get it";
        }
        @ if let Some(catalogue) = &site.catalogue {
            a(class = "invitation", href = href(&catalogue.file)) {
                strong : "Have a table to shrink?";
                : format!(" See which of {} to try →", count(catalogue.tricks.len(), "trick"));
            }
        }
        @ if charted.len() > 3 {
            nav(class = "contents", aria-label = "Challenges") {
                @ for page in &charted {
                    a(href = href(&page.file)) : spelled(page.challenge.name());
                }
            }
        }
        @ for page in &charted {
            : card(site, page);
        }
        p(class = "legend") : legend(charted.iter().copied());
        @ if !unsolved.is_empty() {
            h2 : "No solutions yet";
            ul {
                @ for page in &unsolved {
                    li {
                        a(href = href(&page.file)) : spelled(&page.challenge.manifest.title);
                        : " ";
                        code : spelled(page.challenge.name());
                    }
                }
            }
        }
    };
    document(site, &PagePosition::default(), SITE_TITLE, content)
}

fn card(site: &Website, page: &ChallengePage) -> impl Render {
    let (summary, _) = challenge::statement(site, page);
    owned_html! {
        article(class = "card") {
            div(class = "teaser") {
                @ if let Some(example) = page.examples.first() {
                    : example::image(example);
                }
                h2 { a(href = href(&page.file)) : spelled(&page.challenge.manifest.title); }
                p { code : spelled(page.challenge.name()); : " "; code(class = "signature") : signature(page.challenge); }
                : Raw(&summary);
            }
            : chart(page);
        }
    }
}
