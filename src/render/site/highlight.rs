//! Syntax highlighting.

use golf_source::escape::is_invisible;
use golf_source::tokens::{self, Kind};
use horrorshow::{Raw, Render, owned_html};

const KEYWORDS: &[&str] = &[
    "as", "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "in", "let",
    "loop", "match", "mod", "move", "mut", "pub", "return", "static", "struct", "trait", "type",
    "unsafe", "use", "while",
];

enum StyledSpan {
    /// A run of text in one colour: its CSS class, which may be empty, and the text.
    Text(&'static str, String),
    /// A character that does not print. Few fonts have pictures of these, so it is its code in a box.
    Boxed(char),
}

/// The text of the result is `code`, so that a selection of it can be copied. A box holds its
/// character unseen, and the style sheet adds the hex code.
pub(super) fn highlighted(code: &str) -> impl Render + use<> {
    markup(spans(code))
}

/// A stretch of code with its boxes, and no colours. It need not lex.
pub(super) fn boxed(stretch: &str, is_laid_out: bool) -> impl Render + use<> {
    let mut spans = Vec::new();
    add(&mut spans, "", stretch, is_laid_out);
    markup(spans)
}

fn markup(spans: Vec<StyledSpan>) -> impl Render {
    owned_html! {
        @ for run in &spans {
            |page| match run {
                StyledSpan::Text("", text) => page << text,
                StyledSpan::Text(class, text) => page << owned_html! { span(class = class) : text },
                &StyledSpan::Boxed(c) => page << owned_html! {
                    span(class = "box", data-code = hex(c)) { span : Raw(reference(c)); }
                },
            };
        }
    }
}

/// The hex code in the first box of `code`, if it has one.
pub(super) fn first_boxed(code: &str) -> Option<String> {
    spans(code).into_iter().find_map(|span| match span {
        StyledSpan::Boxed(c) => Some(hex(c)),
        StyledSpan::Text(..) => None,
    })
}

fn hex(c: char) -> String {
    format!("{:02x}", u32::from(c))
}

/// HTML has no NUL, and reads a reference to a C1 control as a Windows-1252 character.
fn reference(c: char) -> String {
    match c {
        '\0' => r"\0".into(),
        '\u{80}'..='\u{9f}' => c.into(),
        _ => format!("&#{};", u32::from(c)),
    }
}

/// Where the text `is_laid_out`, its line feeds and tabs get no box.
fn add(spans: &mut Vec<StyledSpan>, class: &'static str, text: &str, is_laid_out: bool) {
    for c in text.chars() {
        let is_layout = is_laid_out && matches!(c, '\n' | '\t');
        match spans.last_mut() {
            _ if is_invisible(c) && !is_layout => spans.push(StyledSpan::Boxed(c)),
            Some(StyledSpan::Text(last, run)) if *last == class => run.push(c),
            _ => spans.push(StyledSpan::Text(class, c.into())),
        }
    }
}

/// Text that does not lex stays plain.
fn spans(text: &str) -> Vec<StyledSpan> {
    let mut spans = Vec::new();
    let mut add = |class: &'static str, text: &str| add(&mut spans, class, text, class != "string");
    let tokens = tokens::lex(text);
    let is_lexed = tokens.is_ok();
    let between = |gap: &str| {
        if is_lexed && !gap.trim().is_empty() {
            "comment"
        } else {
            ""
        }
    };
    let mut copied = 0;
    for token in tokens.unwrap_or_default() {
        let class = match token.kind {
            Kind::Literal if token.text.starts_with(|c: char| c.is_ascii_digit()) => "number",
            Kind::Literal => "string",
            Kind::Word if KEYWORDS.contains(&token.text) => "keyword",
            _ => "",
        };
        let gap = &text[copied..token.offset];
        add(between(gap), gap);
        add(class, token.text);
        copied = token.end();
    }
    add(between(&text[copied..]), &text[copied..]);
    spans
}
