//! A whole grid on one line.

use satgrid_puzzle::{Grid, Puzzle, Rule};

use crate::read_one;
use satgrid_language::{Inexpressible, quote};

/// These digits in the puzzle's symbols, with `.` for none. Numbers past 9 are parted by commas.
pub fn cells(puzzle: &Puzzle, digits: impl Iterator<Item = Option<u8>>) -> String {
    let has_long_numbers =
        puzzle.symbols.is_empty() && puzzle.grid.as_ref().is_some_and(|grid| *grid.digits().end() > 9);
    let mut line = String::new();
    for digit in digits {
        if has_long_numbers && !line.is_empty() {
            line.push(',');
        }
        match digit {
            None => line.push('.'),
            Some(digit @ 0..10) if puzzle.symbols.is_empty() => line.push(char::from(b'0' + digit)),
            Some(digit) => line += &puzzle.symbol(digit),
        }
    }
    line
}

/// The givens on one line, if they are all that there is to say.
pub fn write(puzzle: &Puzzle) -> Result<String, Inexpressible> {
    let refusal = |what: String| Inexpressible { format: "one line", what };
    let grid =
        puzzle.grid.as_ref().filter(|_| puzzle.variables.is_empty()).ok_or_else(|| refusal("variables".into()))?;
    let givens = puzzle.givens();
    let is_shown = |rule: &Rule| matches!(*rule, Rule::Given(cell, digit) if givens[grid.index(cell)] == Some(digit));
    if let Some(clue) = puzzle.clues.iter().find(|clue| !is_shown(&clue.rule)) {
        return Err(refusal(format!("`{}`", quote(puzzle, clue))));
    }
    if *grid != Grid::sudoku(grid.columns) && *grid != Grid::binary(grid.columns, grid.columns) {
        return Err(refusal("a grid that is not square with the default boxes and rules".into()));
    }
    // The puzzle's own symbols, unless they would be read back as something else.
    let kind = [if grid.is_sudoku() { "sudoku" } else { "binary" }.to_owned()];
    let lines = [puzzle, &Puzzle::on(grid.clone())].map(|style| cells(style, givens.iter().copied()));
    let reads_back = |line: &String| read_one("", line, &kind).is_ok_and(|read| read.puzzle.givens() == givens);
    lines.into_iter().find(reads_back).map(|line| line + "\n").ok_or_else(|| refusal("a grid this small".into()))
}
