//! The rules of the grid itself, on a full or a partly filled grid.

use itertools::Itertools;

use crate::{BinaryRules, Cell, Grid, House, Kind};

/// Filled cells that break a rule of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The cells.
    pub cells: Vec<Cell>,
    /// The rule, as a clause that can follow "the rule that".
    pub rule: String,
}

pub(super) fn find_clash(grid: &Grid, digit: impl Fn(Cell) -> Option<u8>) -> Option<Clash> {
    match grid.kind {
        Kind::Sudoku(_) => grid.houses().find_map(|(house, cells)| repeat(house, &cells, &digit)),
        Kind::Binary(rules) => {
            let lines: Vec<_> = grid.houses().collect();
            let clash = lines.iter().find_map(|(house, cells)| bad_line(rules, *house, cells, &digit));
            if rules.allows_equal_lines {
                return clash;
            }
            let (rows, columns) = lines.split_at(grid.rows);
            clash.or_else(|| equal_lines(rows, &digit)).or_else(|| equal_lines(columns, &digit))
        }
    }
}

fn repeat(house: House, cells: &[Cell], digit: &impl Fn(Cell) -> Option<u8>) -> Option<Clash> {
    let mut seen = 0u64;
    let mut is_repeat = |value: u8| {
        let before = seen;
        seen |= 1 << value;
        before == seen
    };
    let repeated = cells.iter().filter_map(|&cell| digit(cell)).find(|&value| is_repeat(value))?;
    let cells = cells.iter().copied().filter(|&cell| digit(cell) == Some(repeated)).take(2).collect();
    Some(Clash { cells, rule: format!("{house} holds each digit once") })
}

fn bad_line(rules: BinaryRules, house: House, cells: &[Cell], digit: &impl Fn(Cell) -> Option<u8>) -> Option<Clash> {
    let is_alike = |run: &&[Cell]| digit(run[0]).is_some() && run.iter().map(|&cell| digit(cell)).all_equal();
    if let Some(run) = cells.windows(3).find(is_alike) {
        return Some(Clash { cells: run.to_vec(), rule: format!("{house} has no three alike side by side") });
    }
    let ones = rules.ones(cells.len());
    [(0, cells.len() - ones.start()), (1, *ones.end())].into_iter().find_map(|(value, most)| {
        let cells: Vec<Cell> =
            cells.iter().copied().filter(|&cell| digit(cell) == Some(value)).take(most + 1).collect();
        (cells.len() > most).then(|| Clash { cells, rule: format!("{house} holds at most {most} of that digit") })
    })
}

fn equal_lines(lines: &[(House, Vec<Cell>)], digit: &impl Fn(Cell) -> Option<u8>) -> Option<Clash> {
    lines.iter().array_combinations().find_map(|[(first, a), (second, b)]| {
        let are_equal = a.iter().zip(b).all(|(&a, &b)| digit(a).is_some() && digit(a) == digit(b));
        are_equal.then(|| Clash { cells: [&a[..], b].concat(), rule: format!("{first} and {second} differ") })
    })
}
