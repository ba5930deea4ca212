//! The events that every set of games must show, for both sides.

use crate::chess::{Board, Move, Threat};
use crate::pieces::{Kind, Side, Square};

#[derive(Clone, Copy, PartialEq)]
enum Event {
    QuietMoveTo(Square),
    CaptureOn(Square),
    Capture {
        by: Kind,
        of: Kind,
    },
    CaptureOfUnmoved(Square),
    PawnCaptureFrom {
        file: i8,
    },
    /// A check by the king can only be a discovered one.
    Check(Kind),
    Mate(Kind),
    MateByCapture,
}

/// The events still missing, by the side that has to bring them about.
pub struct Checklist([Vec<Event>; 2]);

impl Checklist {
    pub fn full() -> Checklist {
        Checklist([Side::White, Side::Black].map(required))
    }

    pub fn is_done(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub fn wants(&self, board: &Board, mv: Move) -> bool {
        let missing = &self.0[board.turn as usize];
        events(board, mv)
            .iter()
            .any(|event| missing.contains(event))
    }

    pub fn tick_off(&mut self, board: &Board, mv: Move) {
        let seen = events(board, mv);
        self.0[board.turn as usize].retain(|event| !seen.contains(event));
    }
}

fn required(side: Side) -> Vec<Event> {
    let enemy = side.opponent();
    let all_but_king = || Kind::ALL.into_iter().filter(|&kind| kind != Kind::King);
    let start = Board::initial();
    let mut events = Vec::new();
    for square in Square::all() {
        events.extend([Event::QuietMoveTo(square), Event::CaptureOn(square)]);
        if start
            .at(square)
            .is_some_and(|piece| piece.side == enemy && piece.kind != Kind::King)
        {
            events.push(Event::CaptureOfUnmoved(square));
        }
    }
    for by in Kind::ALL {
        events.push(Event::Check(by));
        events.extend(all_but_king().map(|of| Event::Capture { by, of }));
    }
    events.extend(all_but_king().map(Event::Mate));
    events.push(Event::MateByCapture);
    events.extend((0..8).map(|file| Event::PawnCaptureFrom { file }));
    events
}

fn events(board: &Board, mv: Move) -> Vec<Event> {
    let by = mv.kind;
    let victim = board.at(mv.to);
    let mut events = Vec::new();
    if let Some(victim) = victim {
        events.extend([
            Event::CaptureOn(mv.to),
            Event::Capture {
                by,
                of: victim.kind,
            },
        ]);
        if !victim.has_moved {
            events.push(Event::CaptureOfUnmoved(mv.to));
        }
        if by == Kind::Pawn {
            events.push(Event::PawnCaptureFrom { file: mv.from.file });
        }
    } else {
        events.push(Event::QuietMoveTo(mv.to));
    }
    match board.after(mv).threat() {
        None => {}
        Some(Threat::Check) => events.push(Event::Check(by)),
        Some(Threat::Mate) => {
            events.push(Event::Mate(by));
            events.extend(victim.map(|_| Event::MateByCapture));
        }
    }
    events
}
