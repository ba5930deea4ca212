//! The evidence that verdicts rest on: each challenge's reference, cases and validity rule.

mod checkers_move;
mod descriptive_notation;
mod dice_face;
mod digit_font;
mod element_group;
mod element_symbol;
mod knight_distance;
mod morse_letter;
mod resistor_colours;
mod spelling_alphabet;
mod support;
mod white_pixels;
