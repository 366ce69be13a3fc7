//! Tango: a binary puzzle with `=` between cells that are alike, and `x` between those that differ.

use itertools::Itertools;
use satgrid_genres::binary::{BINARY, EQUAL_LINES};
use satgrid_language::source::Line;
use satgrid_puzzle::{Cell, Comparison, Expression, Infix, MAX_SIDE, Puzzle, Symbol};

use super::{Ahead, Found, add_from};

const MIN_WIDTH: usize = 4;

fn is_cell(c: char) -> bool {
    matches!(c, '0' | '1' | '.' | '_' | '-' | '?')
}

fn comparison(sign: char) -> Option<Comparison> {
    match sign {
        '=' => Some(Comparison::Equal),
        'x' | 'X' | '×' => Some(Comparison::Unequal),
        _ => None,
    }
}

/// The characters that are no spaces, each with its column; none if one is neither cell nor sign.
fn marks(line: &Line) -> Option<Vec<(usize, char)>> {
    let marks = line.text.chars().enumerate().filter(|(_, c)| *c != ' ');
    marks.map(|(column, c)| (is_cell(c) || comparison(c).is_some()).then_some((column, c))).collect()
}

fn cell_columns(marks: &[(usize, char)]) -> Vec<usize> {
    marks.iter().filter(|(_, c)| is_cell(*c)).map(|&(column, _)| column).collect()
}

/// A given or a sign, and the line that it is on.
struct Mark {
    line: Line,
    cell: Cell,
    /// For a sign: the other cell.
    partner: Option<Cell>,
    symbol: char,
}

/// Rows whose cells line up, with signs in the gaps and on the lines between them.
pub(super) fn read(ahead: &mut Ahead) -> Option<Found> {
    let columns = cell_columns(&marks(ahead.first)?);
    if !(MIN_WIDTH..=MAX_SIDE).contains(&columns.len()) || columns.windows(2).any(|pair| pair[1] == pair[0] + 1) {
        return None;
    }
    let (mut found, mut rows, mut used, mut is_after_row) = (Vec::new(), 0, 0, false);
    for place in 0..2 * MAX_SIDE {
        let Some((line, marks)) = ahead.line(place).and_then(|line| Some((line, marks(line)?))) else { break };
        let is_row = cell_columns(&marks) == columns;
        let ends_square = marks.is_empty() && rows >= columns.len();
        if !is_row && (!is_after_row || ends_square || marks.iter().any(|&(_, c)| is_cell(c))) {
            break;
        }
        for (position, symbol) in marks {
            let (column, is_under_cell) =
                (columns.partition_point(|&own| own <= position).checked_sub(1)?, columns.contains(&position));
            let (cell, partner) = match (is_row, is_under_cell) {
                (true, true) => (Cell::new(rows, column), None),
                (true, false) if column + 1 < columns.len() => {
                    (Cell::new(rows, column), Some(Cell::new(rows, column + 1)))
                }
                (false, true) => (Cell::new(rows - 1, column), Some(Cell::new(rows, column))),
                _ => return None,
            };
            found.push(Mark { line: line.clone(), cell, partner, symbol });
        }
        (rows, is_after_row) = (rows + usize::from(is_row), is_row);
        used = if is_row { place } else { used };
    }
    // Where nothing else marks an empty cell, `x` does.
    let has_blanks = found.iter().any(|mark| mark.partner.is_none() && !mark.symbol.is_ascii_digit());
    let signs = found.iter().filter_map(|mark| mark.partner).collect_vec();
    if !has_blanks || signs.is_empty() || signs.iter().any(|partner| usize::from(partner.row) == rows) {
        return None;
    }
    Some(Found { puzzle: Ok(puzzle_of(&found, rows, columns.len())?), further_lines: used })
}

fn puzzle_of(marks: &[Mark], rows: usize, columns: usize) -> Option<Puzzle> {
    let mut board = BINARY.board(rows, columns).ok()?;
    board.set(EQUAL_LINES, 1);
    let mut puzzle = Puzzle::on(board);
    for Mark { line, cell, partner, symbol } in marks {
        let site = |cell: Cell| Expression::of(Symbol::Site(cell.into()), []);
        let (comparison, other) = match (partner, symbol.to_digit(2)) {
            (Some(partner), _) => (comparison(*symbol)?, site(*partner)),
            (None, Some(digit)) => (Comparison::Equal, Expression::of(Symbol::Number(digit.into()), [])),
            (None, None) => continue,
        };
        let expression = Expression::of(Symbol::Infix(Infix::Compare(comparison)), [site(*cell), other]);
        let term = puzzle.condition(&expression).ok()?.term;
        let content = puzzle.content_of(expression, term);
        add_from(line, &mut puzzle, content);
    }
    Some(puzzle)
}
