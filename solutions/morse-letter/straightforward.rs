const CODES: [&str; 26] = [
    ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..", ".---", "-.-", ".-..", "--",
    "-.", "---", ".--.", "--.-", ".-.", "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--..",
];

/// The letter's place in the alphabet is its code's place in the list.
pub fn solve(letter: u8) -> String {
    CODES[usize::from(letter - b'A')].to_string()
}
