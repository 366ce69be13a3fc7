//! Sudoku, of any size and with any regions.

use satgrid_puzzle::{Board, Regions, Rulebook};

use crate::{Genre, variants};

/// Sudoku.
pub static SUDOKU: Genre = Genre {
    keyword: "sudoku",
    is_guessed: true,
    noun: "sudoku",
    has_regions: true,
    summary: "No digit repeats in a row, a column or a box.",
    max_side: 36,
    usual_side: 9,
    is_usually_square: true,
    takes: &["box", "regions", "values"],
    clues: variants::KINDS,
    link: Some(crate::codec::pzpr::numbers(&["sudoku"])),
    prepare,
    accept,
    state,
    details,
    ..Genre::PLAIN
};

fn longer_side(board: &Board) -> usize {
    board.rows.max(board.columns)
}

fn prepare(board: &mut Board) {
    board.digits = 1..=longer_side(board) as u8;
    board.regions = Regions::usual_boxes(board.rows, board.columns);
}

fn accept(board: &mut Board) -> Result<(), String> {
    let side = longer_side(board);
    if board.digit_count() < side as i64 {
        return Err(format!("a line of {side} cells needs {side} values or more"));
    }
    match board.regions {
        Regions::Boxes { rows, columns } if rows * columns != side => {
            return Err(format!("a box of this grid holds {side} cells"));
        }
        Regions::Irregular(_) => {
            board.require_region_size(side).map_err(|error| error.to_string())?;
            let usual = Regions::usual_boxes(board.rows, board.columns);
            if board.cells().all(|cell| usual.of(cell, board.columns) == board.region_of(cell)) {
                board.regions = usual;
            }
        }
        _ => {}
    }
    Ok(())
}

fn state(rules: &mut Rulebook) {
    let board = rules.board;
    for (house, cells) in board.houses() {
        let is_full = cells.len() as i64 == board.digit_count();
        let claim = if is_full { "holds each digit once" } else { "holds no digit twice" };
        rules.saying(Some(house), claim, |rules| rules.different(board.vars(&cells)));
    }
}

fn details(board: &Board) -> String {
    let regions = match board.regions {
        Regions::None | Regions::Boxes { rows: 1, .. } | Regions::Boxes { columns: 1, .. } => "with no boxes".into(),
        Regions::Boxes { rows, columns } => format!("with {rows}x{columns} boxes"),
        Regions::Irregular(_) => "with irregular regions".into(),
    };
    match board.digits == (1..=longer_side(board) as u8) {
        true => regions,
        false => format!("{regions} and the values {} to {}", board.smallest(), board.largest()),
    }
}
