//! A source listing, with buttons to copy and download its exact bytes, and the command that judges them.

use base64::prelude::{BASE64_STANDARD, Engine};
use golf_source::Source;
use golf_source::escape::spelled;
use horrorshow::{Render, owned_html};

use super::highlight::{first_boxed, highlighted};

/// The download is a `data:` link: it works from disk, and puts no file on the site that golf could
/// not later recognise as its own. `script.js` copies from that link, and reveals the button.
pub(super) fn listing(source: &Source, challenge: &str, name: &str) -> impl Render {
    let code = source.scored_text();
    let bytes = format!(
        "data:application/octet-stream;base64,{}",
        BASE64_STANDARD.encode(code)
    );
    let file = spelled(&format!("{name}.rs"));
    let path = if name.starts_with('-') {
        format!("./{name}.rs")
    } else {
        format!("{name}.rs")
    };
    let command = crate::render::check::command(&[challenge, &path], source.signature_text());
    owned_html! {
        div(class = "listing") {
            pre(class = "source", tabindex = "0") { code : highlighted(code); }
            div(class = "actions") {
                button(type = "button", hidden = "", aria-live = "polite") : "Copy";
                a(href = &bytes, download = &file, aria-label = format!("Download {file}")) : "Download";
                @ if let Some(code) = first_boxed(code) {
                    small {
                        : "A box is one raw character that does not print: ";
                        span(class = "box") : &code;
                        : format!(" has the code 0x{code}. Copies and downloads hold the character itself.");
                    }
                }
            }
            p(class = "legend") { : "To judge the download: "; code(class = "command") : &command; }
        }
    }
}
