//! The element's tile in a periodic table.

pub fn illustrate(atomic_number: u8, result: String) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 80' font-family='sans-serif' \
         fill='#fff'><rect width='100' height='80' rx='2' fill='#4a5563'/>\
         <rect x='18' y='8' width='64' height='64' fill='none' stroke='#fff' stroke-width='1.5'/>\
         <text x='23' y='21' font-size='11'>{atomic_number}</text>\
         <text x='50' y='58' font-size='32' font-weight='bold' text-anchor='middle' \
         fill='#fbbf24'>{result}</text></svg>"
    )
}
