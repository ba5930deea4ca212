//! A challenge's example, and its picture.

use base64::prelude::{BASE64_STANDARD, Engine};
use golf_judge::Value;
use golf_source::escape::{spelled, spelled_lines};
use horrorshow::{Render, owned_html};

use crate::site::{Picture, ShownExample};

pub(super) fn figure(example: &ShownExample) -> impl Render {
    owned_html! {
        figure(class = "example") {
            : image(example);
            @ if let Some(Picture::Text(drawing)) = &example.picture {
                pre(tabindex = "0") { code : spelled_lines(drawing); }
            }
            figcaption {
                strong : match example.name {
                    Some(name) => format!("An example: {}", spelled(name)),
                    None => "An example".into(),
                };
                dl {
                    dt : "input";
                    dd { code : spelled(&example.input.to_string()); }
                    @ if let Some(output) = &example.output {
                        dt : "result";
                        dd : value(output);
                    }
                }
            }
        }
    }
}

/// As an `img`, a challenge's SVG can run no script and load nothing.
pub(super) fn image(example: &ShownExample) -> impl Render {
    owned_html! {
        @ if let Some(Picture::Svg(svg)) = &example.picture {
            img(
                src = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg.trim_start())),
                alt = format!("A picture of the example {}", spelled(&example.input.abridged()))
            );
        }
    }
}

/// A text of several lines is shown as it would print.
pub(super) fn value(value: &Value) -> impl Render {
    let lines = value
        .as_text()
        .filter(|text| text.trim_end().contains('\n'));
    owned_html! {
        @ if let Some(lines) = lines {
            pre(class = "output", tabindex = "0") { code : spelled_lines(lines); }
        } else {
            code : spelled(&value.to_string());
        }
    }
}
