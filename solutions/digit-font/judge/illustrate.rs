//! The result as a display, with a lit pixel for each `#`.

pub fn illustrate(_digit: u8, result: String) -> String {
    let mut pixels = String::new();
    for (row, line) in result.lines().enumerate() {
        for (column, pixel) in line.chars().enumerate() {
            let colour = if pixel == '#' { "#fbbf24" } else { "#596574" };
            let (x, y) = (30 + column * 14, 6 + row * 14);
            pixels += &format!("<rect x='{x}' y='{y}' width='12' height='12' fill='{colour}'/>");
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 80'>\
         <rect width='100' height='80' rx='2' fill='#4a5563'/>{pixels}</svg>"
    )
}
