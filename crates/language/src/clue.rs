//! The statements that have a clue's keyword: `KEYWORD CELLS = TAIL`.

use satgrid_genres::{Cells, ClueKind, Tail};
use satgrid_puzzle::{Board, Content};

use crate::{diagnostic::Result, parser::Parser, token::Kind};

impl Parser<'_> {
    /// The clues that the rest of a statement states.
    pub(crate) fn clues(&mut self, kind: &ClueKind, board: &Board) -> Result<Vec<Content>> {
        let start = self.here();
        let cells = if kind.cells == Cells::None { Vec::new() } else { self.cells()? };
        let listed = if cells.is_empty() { self.line.text.trim() } else { self.since(start) };
        let (mut others, mut numbers) = (Vec::new(), Vec::new());
        match kind.tail {
            Tail::Nothing => {}
            Tail::Digits => numbers = self.digits(board)?,
            Tail::OptionalNumber | Tail::UsualNumber(_) | Tail::Shaft if self.sign() != Some("=") => {}
            Tail::Number | Tail::OptionalNumber | Tail::UsualNumber(_) => {
                self.expect("=")?;
                numbers.push(self.count()?.into());
            }
            Tail::Numbers => {
                self.expect("=")?;
                while numbers.is_empty() || self.eat(",") || self.peek().is_some() {
                    numbers.push(self.count()?.into());
                }
            }
            Tail::Cells | Tail::Shaft => {
                self.expect("=")?;
                others = self.cells()?;
            }
        }
        let lists =
            if kind.cells == Cells::One { cells.into_iter().map(|cell| vec![cell]).collect() } else { vec![cells] };
        let clue = |cells| kind.with_others(board, cells, others.clone(), numbers.clone()).map(Content::from);
        lists.into_iter().map(|cells| clue(cells).map_err(|message| self.line.error_at(listed, message))).collect()
    }

    /// `= 1 2 3`, or where all digits are below ten, `= 123`.
    fn digits(&mut self, board: &Board) -> Result<Vec<i64>> {
        self.eat("=");
        let mut digits = Vec::new();
        while digits.is_empty() || self.eat(",") || self.peek().is_some() {
            let number = self.peek().filter(|token| matches!(token.kind, Kind::Number(_)));
            let text = number.ok_or_else(|| self.expected("a digit"))?.text;
            let parts = if board.largest() <= 9 { text.split_inclusive(|_| true).collect() } else { vec![text] };
            for part in parts {
                let digit = part.parse().ok().filter(|digit| board.digits.contains(digit));
                let range = || format!("the digits run from {} to {}", board.smallest(), board.largest());
                digits.push(digit.ok_or_else(|| self.line.error_at(part, range()))?.into());
            }
            self.advance();
        }
        Ok(digits)
    }
}
