//! The letter above its signal, in which a dash lasts as long as three dots.

const DOT: usize = 6;

pub fn illustrate(letter: u8, result: String) -> String {
    let lengths = result
        .chars()
        .map(|sign| if sign == '-' { 3 * DOT } else { DOT });
    let whole: usize = lengths.clone().map(|length| length + DOT).sum();
    let (mut x, mut signal) = ((100 + DOT).saturating_sub(whole) / 2, String::new());
    for length in lengths {
        signal += &format!("<rect x='{x}' y='47' width='{length}' height='{DOT}' rx='3'/>");
        x += length + DOT;
    }
    let letter = char::from(letter);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 64' font-family='sans-serif' \
         text-anchor='middle' fill='#fff'><rect width='100' height='64' rx='2' fill='#4a5563'/>\
         <text x='50' y='36' font-size='34' font-weight='bold' fill='#fbbf24'>{letter}</text>\
         {signal}</svg>"
    )
}
