//! Views of users' text that a terminal cannot mistake for commands.

/// One line with nothing hidden: control bytes, LF among them, become their
/// Unicode pictures (`␛`), and other invisible characters become `\u{…}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0'..='\x1f' => shown.extend(char::from_u32(0x2400 + u32::from(c))),
            '\x7f' => shown.push('␡'),
            _ if is_invisible(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// As [`visible`], but keeping line breaks.
pub fn visible_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(visible)).join("\n")
}

/// As [`visible`], but a control byte is spelt as Rust would, such as `\x01`. Few fonts have the pictures.
pub fn spelled(text: &str) -> String {
    let spell = |c: char| match c.is_ascii_control() {
        true => (c as u8).escape_ascii().to_string(),
        false => c.into(),
    };
    visible(&String::from_iter(text.chars().map(spell)))
}

/// As [`spelled`], but keeping line breaks.
pub fn spelled_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(spelled)).join("\n")
}

/// Whether `c` is a control, format or odd space character, by the standard
/// library's tables. After a letter, `escape_debug` spares combining accents.
pub fn is_invisible(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    format!("a{c}").escape_debug().count() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_stays_hidden() {
        assert_eq!(
            visible("\0\x1b[2J\n\x7f\u{9b}\u{202e}\u{a0}"),
            r"␀␛[2J␊␡\u{9b}\u{202e}\u{a0}"
        );
    }

    #[test]
    fn ordinary_text_is_untouched() {
        let text = "\"é\\n\" e\u{301} 日本 'x'";
        assert_eq!(visible(text), text);
    }
}
