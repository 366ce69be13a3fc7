//! A cursor over one statement's tokens, with the pieces that all statements share.

use rustc_hash::FxHashMap;
use satgrid_puzzle::{BigInt, Cell, Puzzle, VariableId};

use super::token::{Kind, Token, cell_name, tokens};
use crate::{
    Diagnostic,
    diagnostic::{Result, excerpt},
    source::Line,
};

/// The most cells that one statement can list, with its runs spelt out.
const MAX_CELLS: usize = 20_000;

pub(crate) type Names = FxHashMap<String, VariableId>;

pub(crate) struct Parser<'a> {
    pub line: &'a Line,
    pub puzzle: &'a mut Puzzle,
    pub names: &'a Names,
    pub notes: &'a mut Vec<Diagnostic>,
    tokens: Vec<Token<'a>>,
    next: usize,
    /// The empty slice at the end of the statement.
    end: &'a str,
}

impl<'a> Parser<'a> {
    /// `text` is a slice of `line`.
    pub fn new(
        line: &'a Line,
        text: &'a str,
        puzzle: &'a mut Puzzle,
        names: &'a Names,
        notes: &'a mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(Parser { line, puzzle, names, notes, tokens: tokens(line, text)?, next: 0, end: &text[text.len()..] })
    }

    pub fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.next)
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }

    /// The text of the next token, or the end of the statement.
    pub fn here(&self) -> &'a str {
        self.peek().map_or(self.end, |token| token.text)
    }

    /// The text from `start`, an earlier [`Parser::here`], to the last token taken.
    pub fn since(&self, start: &str) -> &'a str {
        let start = self.line.span_of(start).start;
        let end = self.next.checked_sub(1).map_or(start, |last| self.line.span_of(self.tokens[last].text).end);
        &self.line.text[start..end.max(start)]
    }

    pub fn sign(&self) -> Option<&'a str> {
        if let Kind::Sign(sign) = self.peek()?.kind { Some(sign) } else { None }
    }

    pub fn word(&self) -> Option<&'a str> {
        self.peek().filter(|token| token.kind == Kind::Word).map(|token| token.text)
    }

    /// Takes the next token if it is this sign or word.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.sign().or(self.word()).is_some_and(|next| next.eq_ignore_ascii_case(wanted));
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = self.peek().map_or("the end of the line".into(), |token| format!("`{}`", excerpt(token.text)));
        self.line.error_at(self.here(), format!("expected {what}, found {found}"))
    }

    pub fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    pub fn finish(&self) -> Result<()> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }

    pub fn integer(&mut self) -> Result<BigInt> {
        let is_negative = self.eat("-");
        let Some(Token { kind: Kind::Number(value), .. }) = self.peek().cloned() else {
            return Err(self.expected("a number"));
        };
        self.advance();
        Ok(if is_negative { -value } else { value })
    }

    /// A clue's number.
    pub fn count(&mut self) -> Result<u32> {
        let start = self.here();
        u32::try_from(self.integer()?).map_err(|_| self.line.error_at(self.since(start), "this number is out of range"))
    }

    /// `= NUMBER`, if it follows.
    pub fn optional_count(&mut self) -> Result<Option<u32>> {
        self.eat("=").then(|| self.count()).transpose()
    }

    /// Takes a declared variable, if one is next.
    pub fn variable(&mut self) -> Option<VariableId> {
        let id = *self.names.get(self.word()?)?;
        self.advance();
        Some(id)
    }

    pub fn cell(&mut self) -> Result<Cell> {
        let word = self.word().ok_or_else(|| self.expected("a cell"))?;
        let error = |message: String| self.line.error_at(word, message);
        let (Some((row, column)), Some(grid)) = (cell_name(word), &self.puzzle.grid) else {
            let error = error(format!("`{}` is neither a cell nor a declared variable", excerpt(word)));
            return Err(error.help(format!(
                "cells look like `B9` or `R2C9`, and need a grid; `int {}` declares a variable",
                excerpt(word)
            )));
        };
        let last = Cell::new(grid.rows - 1, grid.columns - 1);
        let cell = grid.cell_at(row as i32 - 1, column as i32 - 1).ok_or_else(|| {
            error(format!("there is no cell `{word}`"))
                .help(format!("the grid runs from A1 to {last}, and the letter is the row"))
        })?;
        self.advance();
        Ok(cell)
    }

    /// Adds a cell, or the straight runs through corners such as `A1..A9..I9`.
    pub fn run(&mut self, cells: &mut Vec<Cell>) -> Result<()> {
        let start = self.here();
        let mut last = self.cell()?;
        cells.push(last);
        while self.eat("..") && cells.len() <= MAX_CELLS {
            let corner = self.cell()?;
            let (down, right) = last.step_to(corner);
            if down != 0 && right != 0 && down.abs() != right.abs() {
                return Err(self.line.error_at(
                    self.since(start),
                    format!("{last} and {corner} are not in one row, column or diagonal"),
                ));
            }
            while last != corner {
                last.row = last.row.wrapping_add_signed(down.signum() as i8);
                last.column = last.column.wrapping_add_signed(right.signum() as i8);
                cells.push(last);
            }
        }
        if cells.len() > MAX_CELLS {
            return Err(self.line.error_at(start, format!("over the limit of {MAX_CELLS} cells in one statement")));
        }
        Ok(())
    }

    /// One or more cells and runs, with or without commas.
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        loop {
            self.run(&mut cells)?;
            if !self.eat(",") && self.word().is_none() {
                return Ok(cells);
            }
        }
    }
}
