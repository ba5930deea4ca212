//! Random legal games, steered through a checklist.

use std::collections::BTreeSet;

use crate::Rng;
use crate::checklist::Checklist;
use crate::chess::{Board, Move};
use crate::san;

/// The most plies spent looking for an event before starting a new game.
const LONGEST_SEARCH: usize = 100;

/// Returns `count` distinct games, shortest first. The checklist has 386 events
/// and each takes one game at most, so the coverage is certain from 388 games up.
pub fn generate(rng: &mut Rng, count: usize) -> Vec<String> {
    let mut games = BTreeSet::new();
    for plies in [1, 400].into_iter().take(count) {
        games.insert(game_of_length(rng, plies));
    }

    // Allowing a ply more after each miss finds the easy events in short games.
    let mut checklist = Checklist::full();
    let mut limit = 1;
    while games.len() < count && !checklist.is_done() {
        match game_ending_in_event(rng, &mut checklist, limit) {
            Some(game) => _ = games.insert(game),
            None => limit = LONGEST_SEARCH.min(limit + 1),
        }
    }

    while games.len() < count {
        let plies = match rng.below(20) {
            0 => rng.range(151..=400),
            1..10 => rng.range(13..=150),
            _ => rng.range(1..=12),
        };
        games.insert(game_of_length(rng, plies as usize));
    }

    let mut games = Vec::from_iter(games);
    games.sort_by_key(String::len);
    games
}

fn game_of_length(rng: &mut Rng, plies: usize) -> String {
    let mut game = Game::new();
    while game.moves.len() < plies {
        let allowed = game.allowed_moves();
        if allowed.is_empty() {
            game = Game::new();
        } else {
            game.play(*rng.pick(&allowed));
        }
    }
    game.moves.join(" ")
}

/// Plays at random until some move shows a missing event, and ends on that move.
fn game_ending_in_event(rng: &mut Rng, checklist: &mut Checklist, limit: usize) -> Option<String> {
    let mut game = Game::new();
    while game.moves.len() < limit {
        let mut allowed = game.allowed_moves();
        rng.shuffle(&mut allowed);
        if let Some(&mv) = allowed.iter().find(|&&mv| checklist.wants(&game.board, mv)) {
            checklist.tick_off(&game.board, mv);
            game.play(mv);
            return Some(game.moves.join(" "));
        }
        game.play(*allowed.first()?);
    }
    None
}

struct Game {
    board: Board,
    moves: Vec<String>,
}

impl Game {
    fn new() -> Game {
        Game {
            board: Board::initial(),
            moves: Vec::new(),
        }
    }

    fn allowed_moves(&self) -> Vec<Move> {
        let legal = self.board.legal_moves();
        let is_allowed = |&mv: &Move| san::exclusion(&self.board, mv, &legal).is_none();
        legal.iter().copied().filter(is_allowed).collect()
    }

    fn play(&mut self, mv: Move) {
        self.moves.push(san::write(&self.board, mv));
        self.board = self.board.after(mv);
    }
}
