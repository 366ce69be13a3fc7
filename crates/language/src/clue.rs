//! The statements of variant sudoku.

use satgrid_puzzle::{Cell, Dot, Global, Grid, Line, Outside, Rule};

use super::{keywords::Keyword, parser::Parser, token::Kind};
use crate::diagnostic::Result;

impl Parser<'_> {
    /// The rules that the rest of a statement states.
    pub(crate) fn clue(&mut self, keyword: Keyword, grid: &Grid) -> Result<Vec<Rule>> {
        if let Keyword::Globals(globals) = keyword {
            let ratio = if let [Global::NegativeRatio(_)] = globals { self.optional_count()? } else { None };
            return Ok(globals
                .iter()
                .map(|&global| Rule::Global(ratio.map_or(global, Global::NegativeRatio)))
                .collect());
        }
        let start = self.here();
        let mut cells = self.cells()?;
        let (line, listed) = (self.line, self.since(start));
        let needs = |what: &str| line.error_at(listed, format!("`{}` takes {what}", keyword.name()));
        let rule = match (keyword, &cells[..]) {
            (Keyword::Mark(mark), _) => return Ok(cells.into_iter().map(|cell| Rule::Mark(mark, cell)).collect()),
            (Keyword::Pencil, _) => {
                let digits = self.digits(grid)?;
                return Ok(cells.into_iter().map(|cell| Rule::PencilMarks(cell, digits.clone())).collect());
            }
            (Keyword::Cage, _) => Rule::Cage(cells, self.optional_count()?),
            (Keyword::Dot(Dot::Difference(usual)), &[a, b]) => {
                Rule::Dot(Dot::Difference(self.optional_count()?.unwrap_or(usual)), [a, b])
            }
            (Keyword::Dot(Dot::Ratio(usual)), &[a, b]) => {
                Rule::Dot(Dot::Ratio(self.optional_count()?.unwrap_or(usual)), [a, b])
            }
            (Keyword::Dot(dot), &[a, b]) => Rule::Dot(dot, [a, b]),
            (Keyword::Dot(_), _) => return Err(needs("two cells")),
            (Keyword::Clone, _) => {
                self.expect("=")?;
                let copy = Some(self.cells()?).filter(|copy| copy.len() == cells.len());
                Rule::Clone(cells, copy.ok_or_else(|| needs("as many cells after `=` as before"))?)
            }
            (Keyword::Quadruple, &[corner]) => {
                let block: Option<Vec<Cell>> =
                    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| grid.moved(corner, step)).collect();
                Rule::Quadruple(block.ok_or_else(|| needs("the top left cell of a 2x2 block"))?, self.digits(grid)?)
            }
            (Keyword::Quadruple, _) if cells.len() <= 4 => Rule::Quadruple(cells, self.digits(grid)?),
            (Keyword::Quadruple, _) => return Err(needs("at most four cells")),
            (Keyword::Arrow, _) if self.eat("=") => Rule::Arrow { bulb: cells, shaft: self.cells()? },
            (Keyword::Arrow, [_]) => return Err(needs("a bulb and then a shaft")),
            (Keyword::Arrow, _) => Rule::Arrow { shaft: cells.split_off(1), bulb: cells },
            (Keyword::Line(Line::Whisper(_)), _) => {
                Rule::Line(Line::Whisper(self.optional_count()?.unwrap_or(Line::default_whisper(grid))), cells)
            }
            (Keyword::Line(kind), _) => Rule::Line(kind, cells),
            (Keyword::Outside(kind), &[first, ..]) => {
                let (steps, shape) = match kind {
                    Outside::LittleKiller => ([(1, 1), (1, -1), (-1, 1), (-1, -1)], "a whole diagonal, as in `A3..C1`"),
                    _ => (
                        [(0, 1), (0, -1), (1, 0), (-1, 0)],
                        "a whole row or column from the clue's side, as in `A9..A1`",
                    ),
                };
                let is_view = |&(down, right): &(i32, i32)| {
                    grid.moved(first, (-down, -right)).is_none() && grid.ray(first, (down, right)) == cells
                };
                let step = steps.into_iter().find(is_view).ok_or_else(|| needs(shape))?;
                self.expect("=")?;
                Rule::Outside { kind, first, step, value: self.count()? }
            }
            _ => unreachable!("other keywords are no clues"),
        };
        Ok(vec![rule])
    }

    /// `= 1 2 3`, or where all digits are below ten, `= 123`.
    fn digits(&mut self, grid: &Grid) -> Result<Vec<u8>> {
        self.eat("=");
        let mut digits = Vec::new();
        loop {
            let text = self
                .peek()
                .filter(|token| matches!(token.kind, Kind::Number(_)))
                .ok_or_else(|| self.expected("a digit"))?
                .text;
            let parts: Vec<&str> =
                if grid.columns <= 9 { text.split_inclusive(|_| true).collect() } else { vec![text] };
            for part in parts {
                let digit = part.parse().ok().filter(|digit| grid.digits().contains(digit));
                digits.push(
                    digit.ok_or_else(|| {
                        self.line.error_at(part, format!("the digits run from 1 to {}", grid.columns))
                    })?,
                );
            }
            self.advance();
            if !self.eat(",") && self.peek().is_none() {
                return Ok(digits);
            }
        }
    }
}
