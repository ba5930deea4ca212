//! `golf report`

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::sandbox::{DOUBLE, Sandbox, assert_holds};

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
    sandbox.golf(&["report", "site"]).assert_status(0);
    sandbox.assert_file_holds(
        "site/index.html",
        &[
            "href=\"./c-table.html\"",
            "Pyth",
            "<code>c</code>",
            "<p>See <a",
        ],
    );
    sandbox.assert_file_holds(
        "site/c.html",
        &[
            "<a href=\"./c-table.html\">the table</a> and <a href=\"https://example.com/a\">",
            ">ooooooooooooooooooooo<",
            "<code>42</code>",
            "class=\"bar\" style=\"width:66%\"",
            "id=\"table\"",
        ],
    );
    sandbox.assert_file_holds(
        "site/c-table.html",
        &[
            "data-code=\"02\"><span>&#2;</span>",
            ";base64,fG58bipiIgIiWzBd\" download=\"table.rs\"",
            "has the code 0x02",
            "4 bytes of data",
            "8 of logic",
            "<small>0</small><b>2</b><code>\\x02</code>",
            "<h3 id=\"why\">Why</h3>",
            "<td>1</td>",
            "<span class=\"value\">42</span>",
        ],
    );
    assert!(!sandbox.path("site/tricks.html").exists());
}

#[test]
fn what_a_collection_declares_is_shown() {
    let manifest = format!("{DOUBLE}[[examples]]\ninput = [1]\nfeatured = true");
    let sandbox = Sandbox::with(&manifest, "|n|n+n");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'>{n} {result}</svg>";
    sandbox.write(
        "solutions/c/judge/illustrate.rs",
        format!("pub fn illustrate(n: u8, result: u8) -> String {{ format!({svg:?}) }}"),
    );
    sandbox.write("solutions/c/bits.rs", "|n|(n<<1)+(0b11010>>n%2&3)*0");
    sandbox.write(
        "solutions/c/bits.md",
        "# Bits\n## Trace\n```toml\nboard = '0 1'\ndraw = ['n<<1']\n```",
    );
    sandbox.write(
        "docs/tricks.md",
        "# T\n[go](#a-shift)\n### A `shift`\n[it](../solutions/c/bits.md) [gone](../solutions/c/gone.md)",
    );
    let ran = sandbox.golf(&["report", "site"]);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    let picture = BASE64_STANDARD.encode(svg.replace("{n} {result}", "1 2"));
    sandbox.assert_file_holds(
        "site/c-bits.html",
        &[
            &picture,
            "A board with row 1 column 2",
            "&gt;&gt;1</code><span class=\"strip\">011<mark>01</mark>0</span>",
            "href=\"./tricks.html#a-shift\">A shift<",
        ],
    );
    assert!(!sandbox.read("site/c-plain.html").contains("#a-shift"));
    sandbox.assert_file_holds(
        "site/tricks.html",
        &[
            "href=\"#a-shift\"",
            "id=\"a-shift\"",
            "href=\"./c-bits.html\"",
            "28&nbsp;bytes)</small> gone",
        ],
    );

    let broken = "pub fn illustrate(_: u8, _: u8) -> String { \"<svg/>\".into() }";
    sandbox.write("solutions/c/judge/illustrate.rs", broken);
    assert_holds(
        &sandbox.golf(&["report", "site"]).stderr,
        &["illustrate.rs: return an image"],
    );
}

#[test]
fn stored_steps_are_shown_only_while_they_hold() {
    let sandbox = Sandbox::with(DOUBLE, "|n| n + n");
    let minify = "minify solutions/c/plain.rs --for c --json --time 0";
    let steps = sandbox.golf_line(minify).stdout;
    let report = |steps: &str| {
        sandbox.write("solutions/c/steps.json", steps);
        let warnings = sandbox.golf(&["report", "site"]).stderr;
        let is_shown = sandbox.read("site/c.html").contains("comments and spaces");
        assert_eq!(is_shown, warnings.is_empty(), "{warnings}");
        warnings
    };
    assert_eq!(report(&steps), "");
    sandbox.assert_file_holds(
        "site/c.html",
        &["<code>|n|<del data-removed=\" n + \"></del><ins>n+</ins>n</code>"],
    );
    sandbox.assert_file_holds("site/c-plain.html", &["href=\"./c.html#_steps\""]);
    assert_holds(&report(&steps.replace("n+n", "n*n")), &["does not pass"]);
    assert_holds(&report(&steps.replace("n+n", "n+n+0")), &["do not add up"]);
    assert_holds(&report(""), &["steps.json: this cannot be read"]);
    sandbox.write("solutions/c/plain.rs", "|n| n * 2");
    assert_holds(&report(&steps), &["has changed", "golf minify"]);
}

#[test]
fn the_record_is_the_first_in_the_ranking() {
    let sandbox = Sandbox::with(DOUBLE, "|n| n + n");
    let steps = sandbox.golf_line("minify solutions/c/plain.rs --for c --json --time 0");
    sandbox.write("solutions/c/steps.json", steps.stdout);
    sandbox.write("solutions/c/own.rs", "|n|*n*=2");
    sandbox.write("solutions/c/own.toml", "signature = 'fn(&mut u8)'");
    sandbox.golf(&["report", "site"]).assert_status(0);
    sandbox.assert_file_holds(
        "site/c.html",
        &[
            ">own</a> <small>the record, under another signature",
            ">plain</a> <small>the shortest with the same signature",
            "golf check c own.rs --signature 'fn(&amp;mut u8)'",
        ],
    );
}

#[test]
fn an_input_is_offered_as_it_is_typed() {
    let manifest = "title = 'T'\nsignature = 'fn(i8, &str) -> usize'\nreference = 'plain'\n\
        domain = [[-1, 2], ['a b', \"\\u0001\"]]\nexamples = [{ input = [-1, 'a b'], output = 3 }]";
    let sandbox = Sandbox::with(manifest, "|_,s|s.len()");
    sandbox.golf(&["report", "site"]).assert_status(0);
    sandbox.assert_file_holds(
        "site/c-plain.html",
        &[
            "golf explain c/plain -- -1 'a b'",
            "data-result=\"3\" data-input=\"2 'a b'\">",
            "<option data-result=\"1\">",
        ],
    );
    assert_holds(
        &sandbox.shell("\"$0\" explain c/plain -- -1 'a b'").stdout,
        &["result: 3"],
    );
}

#[test]
fn dropped_duplicates_are_accounted_for() {
    let manifest = DOUBLE.replace("domain = [{ from = 0, to = 99 }]", "generator.count = 9");
    let sandbox = Sandbox::with(&manifest, "|n|n+n");
    sandbox.write_generator("u8", "vec![1; count]");
    sandbox.golf(&["report", "site"]);
    sandbox.assert_file_holds("site/c.html", &["asked for 9 inputs", "judged on 2 cases"]);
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
    sandbox.golf(&["report", "site"]).assert_status(1);
    for name in ["index", "index-", "index-plain"] {
        let html = sandbox.read(&format!("site/{name}.html"));
        // The page's own script comes last.
        let (html, _) = html.rsplit_once("<script>").unwrap();
        assert_holds(html, &["&lt;script&gt;"]);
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
    assert_eq!(sandbox.read("site/index.html"), "mine");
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
    sandbox.assert_file_holds("site/index.html", &["wrong-answer"]);
    sandbox.assert_file_holds("site/c.html", &["id=\"été\"", "expected  2"]);
    sandbox.assert_file_holds(
        "site/c-plain.html",
        &["href=\"./c-%C3%A9t%C3%A9.html#why\">it<"],
    );
    sandbox
        .golf(&["report", "site/mine.html"])
        .assert_refused(&["this is a file"]);
}
