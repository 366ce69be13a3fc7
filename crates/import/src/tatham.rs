//! Game IDs of Solo and Unruly, from Simon Tatham's Portable Puzzle Collection.

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use satgrid_genres::{
    binary::{BINARY, EQUAL_LINES},
    sudoku::SUDOKU,
    variants::{cage::CAGE, diagonal},
};
use satgrid_language::{Document, diagnostic, source::Line};
use satgrid_puzzle::{Board, Cell, Puzzle, Regions};

type Result<T> = std::result::Result<T, String>;

struct Parameters<'a> {
    first: usize,
    second: Option<usize>,
    flags: &'a str,
}

/// Reads the line as a game ID, if it has the form of one.
pub(crate) fn read(line: &Line) -> Option<diagnostic::Result<Document>> {
    let id = line
        .text
        .split_whitespace()
        .find(|word| !word.chars().all(|c| c.is_alphabetic() || c == ':'))?
        .trim_matches(['"', '\'', '`'])
        .trim_end_matches([',', ';']);
    let id =
        id.split_once(".html#").map_or(id.into(), |(_, fragment)| percent_decode_str(fragment).decode_utf8_lossy());
    let (parameters, description) = id.split_once([':', '#'])?;
    let parameters = read_parameters(parameters)?;
    if !id.contains(':') {
        let error = line.error("this game ID is a random seed, which only Tatham's own generator can expand");
        return (description.len() > 3).then(|| Err(error.help("copy the ID with a colon, from Game > Specific")));
    }
    let is_description = description.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == ',');
    if !is_description || !description.contains(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return None;
    }
    let is_unruly = description.chars().all(|c| c.is_ascii_alphabetic())
        && parameters.first >= 6
        && !parameters.flags.contains('j');
    let (game, puzzle) =
        if is_unruly { ("Unruly", unruly(&parameters, description)) } else { ("Solo", solo(&parameters, description)) };
    Some(
        puzzle
            .map(Document::from)
            .map_err(|fault| line.error(format!("cannot read this as a game ID of {game}: {fault}"))),
    )
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok()?, rest))
}

fn read_parameters(text: &str) -> Option<Parameters<'_>> {
    let (first, rest) = leading_number(text).filter(|(first, _)| (2..10_000).contains(first))?;
    let (second, flags) =
        rest.strip_prefix('x').and_then(leading_number).map_or((None, rest), |(second, rest)| (Some(second), rest));
    let is_flag = |c: char| "abdeijkmnrtux248".contains(c);
    (flags.chars().all(is_flag) && second.is_none_or(|second| (1..10_000).contains(&second))).then_some(Parameters {
        first,
        second,
        flags,
    })
}

fn unruly(parameters: &Parameters, description: &str) -> Result<Puzzle> {
    let (columns, rows) = (parameters.first, parameters.second.unwrap_or(parameters.first));
    let mut board = BINARY.board(rows, columns)?;
    board.set(EQUAL_LINES, (!parameters.flags.starts_with('u')).into());
    let mut puzzle = Puzzle::on(board);
    let mut covered = 0;
    for letter in description.bytes() {
        covered += usize::from(letter.to_ascii_lowercase() - b'a');
        if !letter.eq_ignore_ascii_case(&b'z') {
            // The last letter lands on an imaginary cell.
            if covered < rows * columns {
                puzzle.give(Cell::new(covered / columns, covered % columns), letter.is_ascii_uppercase().into());
            }
            covered += 1;
        }
    }
    if covered == rows * columns + 1 {
        Ok(puzzle)
    } else {
        Err(format!("it covers {} cells, not {}", covered - 1, rows * columns))
    }
}

fn solo(&Parameters { first, second, flags }: &Parameters, description: &str) -> Result<Puzzle> {
    let is_jigsaw = flags.contains('j') || second == Some(1);
    let (rows, columns) = (first, second.unwrap_or(if is_jigsaw { 1 } else { first }));
    let side = rows * columns;
    let mut board = SUDOKU.board(side, side)?;
    let mut fields = description.split(',');
    let mut field = |name: &str| fields.next().ok_or_else(|| format!("its {name} are missing"));
    let givens = numbers(field("clues")?, side)?;
    board.regions = match is_jigsaw {
        false => Regions::Boxes { rows, columns },
        true => areas(field("regions")?, &board)?,
    };
    (SUDOKU.accept)(&mut board)?;
    let mut puzzle = Puzzle::on(board.clone());
    for (cell, given) in board.cells().zip(givens).filter(|&(_, given)| given > 0) {
        let digit = u8::try_from(given).ok().filter(|digit| board.digits.contains(digit));
        puzzle.give(cell, digit.ok_or_else(|| format!("{cell} holds {given}"))?);
    }
    for kind in [&diagonal::RISING, &diagonal::FALLING].into_iter().filter(|_| flags.contains('x')) {
        puzzle.add(kind.on(&board, Vec::new(), Vec::new())?);
    }
    if flags.contains('k') {
        let (cages, sums) = (areas(field("cages")?, &board)?, numbers(field("sums")?, side)?);
        for cells in (Board { regions: cages, ..board.clone() }).region_cells() {
            let sum = cells.iter().map(|&cell| sums[board.index(cell)]).filter(|&sum| sum > 0).exactly_one().ok();
            let sum = sum.ok_or_else(|| format!("the cage of {} does not have exactly one sum", cells[0]))?;
            puzzle.add(CAGE.on(&board, cells, vec![sum.into()])?);
        }
    }
    fields.next().map_or(Ok(puzzle), |_| Err("it has more fields than its flags call for".into()))
}

/// A number for each cell, with 0 for none.
fn numbers(mut field: &str, side: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::new();
    while let Some(first) = field.bytes().next().filter(|_| numbers.len() <= side * side) {
        field = match first {
            b'_' => &field[1..],
            b'a'..=b'z' => {
                numbers.extend((b'a'..=first).map(|_| 0));
                &field[1..]
            }
            _ => {
                let (number, rest) =
                    leading_number(field).ok_or_else(|| format!("`{}` is out of place", char::from(first)))?;
                numbers
                    .push(u32::try_from(number).ok().filter(|&number| number > 0).ok_or("a number is out of range")?);
                rest
            }
        };
    }
    if numbers.len() == side * side {
        Ok(numbers)
    } else {
        Err(format!("a field does not cover exactly {} cells", side * side))
    }
}

/// The areas that a field of walls encloses.
fn areas(field: &str, board: &Board) -> Result<Regions> {
    let side = board.rows;
    let mut is_wall = Vec::new();
    for letter in field.bytes().take(2 * side * side) {
        match letter {
            b'_' => {}
            b'a'..=b'z' => is_wall.extend((b'a'..=letter).map(|_| false)),
            _ => return Err(format!("`{}` is out of place", char::from(letter))),
        }
        // Tatham's reader takes `z` as 26 open edges and no wall.
        is_wall.extend((letter != b'z').then_some(true));
    }
    if is_wall.len() != 2 * side * (side - 1) + 1 || is_wall.last() != Some(&true) {
        return Err("its walls do not cover the grid exactly".into());
    }
    // The walls across come row by row, and then those down, column by column.
    Ok(Regions::between_walls(board, |earlier, later| {
        let (row, column) = (usize::from(earlier.row), usize::from(earlier.column));
        is_wall[if earlier.row == later.row { row * (side - 1) + column } else { (side + column) * (side - 1) + row }]
    }))
}
