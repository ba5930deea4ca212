//! `golf report`

use std::fs;

use crate::sandbox::{DOUBLE, Sandbox, assert_holds};

fn page(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(&format!("site/{name}"))).unwrap()
}

#[test]
fn a_page_has_every_part() {
    let manifest = format!("{DOUBLE}\n[[records]]\nlanguage = 'Pyth'\nbytes = 3");
    let sandbox = Sandbox::with(&manifest, "|n|n+n");
    sandbox.write(
        "solutions/c/README.md",
        "# Double\n\nSee [the table](table.md) and [this](https://example.com/a).",
    );
    sandbox.write(
        "solutions/c/judge/draw.rs",
        "pub fn draw(n: u8) -> String { \"o\".repeat(n.into()) }",
    );
    sandbox.write("solutions/c/table.rs", "|n|n*b\"\x02\"[0]");
    sandbox.write(
        "solutions/c/table.md",
        "# One entry\n\n## Why\n\n| a |\n|---|\n| 1 |",
    );
    assert_eq!(sandbox.golf(&["report", "site"]).code, Some(0));
    assert_holds(
        &page(&sandbox, "index.html"),
        &["href=\"./c.html#table\"", "Pyth"],
    );
    assert_holds(
        &page(&sandbox, "c.html"),
        &[
            "<a href=\"#table\">the table</a> and <a href=\"https://example.com/a\">",
            "21 → 42\n\nooooooooooooooooooooo<",
            "class=\"bar\" style=\"width:66%\"",
            "b&quot;</span><span class=\"control\">02</span>",
            "4 bytes of data",
            "8 of logic",
            "<small>0</small><b>2</b><code>\\x02</code>",
            "<h4>Why</h4>",
            "<td>1</td>",
        ],
    );
}

#[test]
fn users_text_is_never_markup() {
    let attack = "</title></code><script>x</script><img src=x onerror=x>";
    let markdown = format!(
        "# {attack}\n\n{attack}\n\n<div>\n{attack}\n\n[a](javascript:x) ![b](https://example.com/b.png) &#27;\n```\"><b>\n{attack}\n```"
    );
    let manifest = DOUBLE.replace("Double", attack)
        + &format!("[[records]]\nlanguage = '{attack}'\nbytes = 0");
    let sandbox = Sandbox::with(&manifest, &format!("|n|n+n//{attack}\x1b"));
    sandbox.write("solutions/c/README.md", &markdown);
    sandbox.write("solutions/c/plain.md", &markdown);
    sandbox.write("solutions/c/\"><img src=x>.rs", "|n|n");
    fs::rename(sandbox.path("solutions/c"), sandbox.path("solutions/index")).unwrap();
    assert_eq!(sandbox.golf(&["report", "site"]).code, Some(1));
    for html in ["index.html", "index-.html"].map(|name| page(&sandbox, name)) {
        assert_holds(&html, &["&lt;script&gt;"]);
        for live in [
            "<script",
            "<img",
            "javascript:",
            "b.png",
            "<div>",
            "\"><b>",
            "\x1b",
        ] {
            assert!(!html.contains(live), "{live}");
        }
    }
}

#[test]
fn only_its_own_pages_are_written_over() {
    let sandbox = Sandbox::double();
    assert_eq!(
        [(); 2].map(|()| sandbox.golf(&["report", "site"]).code),
        [Some(0); 2]
    );
    sandbox.write("site/index.html", "mine");
    sandbox
        .golf(&["report", "site"])
        .assert_refused(&["golf did not write this page"]);
    assert_eq!(page(&sandbox, "index.html"), "mine");
}

#[test]
fn what_is_amiss_is_named() {
    let sandbox = Sandbox::double();
    sandbox.write(
        "site/gone.html",
        r#"<meta name="generator" content="golf">"#,
    );
    sandbox.write("site/mine.html", "mine");
    sandbox.write("solutions/c/été.rs", "|n|n");
    sandbox.write(
        "solutions/c/plain.md",
        "# T\n[it](./été.md#why)\n## Listing\n```rust\n|n|n*2\n```",
    );
    let ran = sandbox.golf(&["report", "site"]);
    assert_eq!(
        (ran.code, ran.stderr.lines().count()),
        (Some(1), 3),
        "{}",
        ran.stderr
    );
    assert_holds(
        &ran.stderr,
        &[
            "gone.html: no challenge",
            "c/été fails",
            "plain.md: the note is out of date",
        ],
    );
    assert_holds(&page(&sandbox, "index.html"), &["wrong-answer"]);
    assert_holds(
        &page(&sandbox, "c.html"),
        &["href=\"#%C3%A9t%C3%A9\">it<", "id=\"été\"", "expected  2"],
    );
    sandbox
        .golf(&["report", "site/mine.html"])
        .assert_refused(&["this is a file"]);
}
