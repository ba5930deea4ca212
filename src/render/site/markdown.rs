//! A statement, a note or the catalogue as HTML. Its own HTML stays text, an image is only its
//! description, and a link leads to the web, to a page of the site, or nowhere.

use golf_source::escape::spelled_lines;
use horrorshow::html;
use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::highlight::highlighted;
use crate::site::headings::{Section, sections};
use crate::site::{LinkOrigin, Website};

/// A statement or a note comes with the name of its challenge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkdownKind<'a> {
    /// Its headings get no anchors, which on its page belong to the solutions.
    Statement(&'a str),
    Note(&'a str),
    /// Each trick is set apart, and a link to a solution is followed by its score.
    Catalogue,
}

struct Rewriter<'a> {
    site: &'a Website<'a>,
    kind: MarkdownKind<'a>,
    sections: Vec<Section>,
    headings_seen: usize,
    is_in_trick: bool,
    is_in_rust: bool,
    /// For each link that is open, the markup that ends it, or `None` if it was dropped.
    open_links: Vec<Option<String>>,
    events: Vec<Event<'a>>,
}

pub(super) fn is_on_the_web(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

/// Drops the title, which the page has already.
pub(super) fn html(site: &Website, markdown: &str, kind: MarkdownKind) -> String {
    let text = spelled_lines(&markdown.replace('\t', "    "));
    let body = match text.trim_start().strip_prefix("# ") {
        Some(titled) => titled.split_once('\n').map_or("", |(_, body)| body),
        None => &text,
    };
    let mut rewriter = Rewriter {
        site,
        kind,
        sections: sections(body),
        headings_seen: 0,
        is_in_trick: false,
        is_in_rust: false,
        open_links: Vec::new(),
        events: Vec::new(),
    };
    Parser::new_ext(body, Options::ENABLE_TABLES).for_each(|event| rewriter.take(event));
    rewriter.end_trick();
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, rewriter.events.into_iter());
    html
}

impl<'a> Rewriter<'a> {
    fn take(&mut self, event: Event<'a>) {
        match event {
            Event::Text(code) if self.is_in_rust => {
                self.markup(html! { : highlighted(&code) }.to_string())
            }
            Event::Html(text) | Event::InlineHtml(text) | Event::Text(text) => {
                self.events.push(Event::Text(spelled_lines(&text).into()))
            }
            Event::Code(code) if is_binary(&code) => self.markup(binary(&code)),
            Event::Start(Tag::HtmlBlock) => self.events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => self.events.push(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                id,
                ..
            }) => {
                let url = self.destination(&dest_url);
                self.open_links
                    .push(url.as_ref().map(|_| self.score(&dest_url)));
                self.events.extend(url.map(|url| {
                    Event::Start(Tag::Link {
                        link_type,
                        dest_url: url.into(),
                        title: "".into(),
                        id,
                    })
                }));
            }
            Event::End(TagEnd::Link) => {
                if let Some(Some(after)) = self.open_links.pop() {
                    self.events.extend([event, Event::Html(after.into())]);
                }
            }
            Event::Start(Tag::Heading { level, .. }) => self.start_heading(level),
            Event::End(TagEnd::Heading(level)) => self
                .events
                .push(Event::End(TagEnd::Heading(self.lowered(level)))),
            // Code blocks and tables scroll, so they get a `tabindex` that lets a keyboard reach them.
            Event::Start(Tag::CodeBlock(block)) => {
                self.is_in_rust = block == CodeBlockKind::Fenced("rust".into());
                self.markup("<pre tabindex=\"0\"><code>")
            }
            Event::End(TagEnd::CodeBlock) => {
                self.is_in_rust = false;
                self.markup("</code></pre>\n")
            }
            Event::Start(Tag::Table(_)) => {
                self.markup("<div class=\"scroll\" tabindex=\"0\">");
                self.events.push(event)
            }
            Event::End(TagEnd::Table) => {
                self.events.push(event);
                self.markup("</div>\n")
            }
            other => self.events.push(other),
        }
    }

    fn markup(&mut self, html: impl Into<CowStr<'a>>) {
        self.events.push(Event::Html(html.into()));
    }

    fn start_heading(&mut self, level: HeadingLevel) {
        if self.kind == MarkdownKind::Catalogue && level <= HeadingLevel::H3 {
            self.end_trick();
            if level == HeadingLevel::H3 {
                self.is_in_trick = true;
                self.markup("<section class=\"card trick\">");
            }
        }
        let section = self.anchored_sections().get(self.headings_seen);
        let id = section.map(|section| section.anchor.clone().into());
        self.headings_seen += 1;
        self.events.push(Event::Start(Tag::Heading {
            level: self.lowered(level),
            id,
            classes: Vec::new(),
            attrs: Vec::new(),
        }));
    }

    fn end_trick(&mut self) {
        if std::mem::take(&mut self.is_in_trick) {
            self.markup("</section>\n");
        }
    }

    /// Statements and notes stand under a heading of their page.
    fn lowered(&self, level: HeadingLevel) -> HeadingLevel {
        let depth = usize::from(self.kind != MarkdownKind::Catalogue);
        HeadingLevel::try_from((level as usize).max(2) + depth).unwrap_or(HeadingLevel::H6)
    }

    fn anchored_sections(&self) -> &[Section] {
        match self.kind {
            MarkdownKind::Statement(_) => &[],
            _ => &self.sections,
        }
    }

    /// Where a link leads on the site, or `None` if it is to be dropped.
    fn destination(&self, url: &str) -> Option<String> {
        let is_target = |section: &Section| url.strip_prefix('#') == Some(&section.anchor);
        if is_on_the_web(url) || self.anchored_sections().iter().any(is_target) {
            return Some(url.to_owned());
        }
        let origin = match self.kind {
            MarkdownKind::Statement(challenge) | MarkdownKind::Note(challenge) => {
                LinkOrigin::Challenge(challenge)
            }
            MarkdownKind::Catalogue => LinkOrigin::Catalogue,
        };
        self.site.address(origin, url)
    }

    /// The markup that follows a link to `url`.
    fn score(&self, url: &str) -> String {
        let bytes = (self.kind == MarkdownKind::Catalogue)
            .then(|| self.site.score(LinkOrigin::Catalogue, url));
        let small = |bytes| format!("&nbsp;<small>({bytes}&nbsp;bytes)</small>");
        bytes.flatten().map(small).unwrap_or_default()
    }
}

fn is_binary(code: &str) -> bool {
    let is_digits = |digits: &str| digits.chars().all(|c| "01_".contains(c));
    code.strip_prefix("0b").is_some_and(is_digits)
}

/// A binary literal, with its ones picked out.
fn binary(literal: &str) -> String {
    format!(
        "<code class=\"bits\">{}</code>",
        literal.replace('1', "<b>1</b>")
    )
}
