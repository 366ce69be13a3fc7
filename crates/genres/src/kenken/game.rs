//! The game IDs of Keen: the gaps between walls, and then each cage's operation and number.

use itertools::Itertools;
use satgrid_puzzle::{Board, Cell, Puzzle, Regions};

use super::{DIVIDE, MINUS, PLUS, TIMES};
use crate::{ClueKind, Sketch, codec::tatham};

static LETTERS: [(&ClueKind, char); 4] = [(&PLUS, 'a'), (&MINUS, 's'), (&TIMES, 'm'), (&DIVIDE, 'd')];
/// The letter `z` is this many open edges, with no wall after them.
const LONGEST_GAP: usize = 25;

/// The pairs of neighbours in each row, and then in each column.
fn pairs(board: &Board) -> Vec<(Cell, Cell)> {
    board.lines().flat_map(|(_, cells)| cells.into_iter().tuple_windows()).collect()
}

pub(super) fn read(sketch: &mut Sketch, flags: &str, description: &str) -> Result<(), String> {
    tatham::plain(flags.trim_end_matches('m'))?;
    let (mut walls, mut clues) = description.split_once(',').ok_or("its cages have no clues")?;
    let (pairs, mut is_wall) = (pairs(&sketch.board), Vec::new());
    while let Some(letter) =
        walls.chars().next().filter(|&c| (c == '_' || c.is_ascii_lowercase()) && is_wall.len() <= pairs.len())
    {
        let (times, rest) = tatham::leading_number(&walls[1..]).unwrap_or((1, &walls[1..]));
        for _ in 0..times.min(pairs.len() as i64 + 2) {
            is_wall.extend(('a'..=letter).take(LONGEST_GAP).map(|_| false).chain((letter != 'z').then_some(true)));
        }
        walls = rest;
    }
    if !walls.is_empty() || is_wall.len() != pairs.len() + 1 {
        return Err("its walls do not cover the grid exactly".into());
    }
    let walls: std::collections::BTreeSet<(Cell, Cell)> =
        pairs.into_iter().zip(is_wall).filter_map(|(pair, is_wall)| is_wall.then_some(pair)).collect();
    sketch.board.regions = Regions::between_walls(&sketch.board, |a, b| walls.contains(&(a, b)));
    for cells in sketch.board.region_cells() {
        let clue = LETTERS
            .iter()
            .find_map(|&(kind, letter)| Some((kind, tatham::leading_number(clues.strip_prefix(letter)?)?)));
        let (kind, (target, rest)) = clue.ok_or_else(|| format!("the cage of {} has no clue", cells[0]))?;
        sketch.add(kind, cells, vec![target])?;
        clues = rest;
    }
    if clues.is_empty() { Ok(()) } else { Err("it has more clues than cages".into()) }
}

pub(super) fn write(puzzle: &Puzzle, board: &Board) -> String {
    let (pairs, mut id) = (pairs(board), format!("{}:", board.rows));
    for gap in pairs.split(|&(a, b)| board.region_of(a) != board.region_of(b)).map(<[_]>::len) {
        let full_runs = gap.saturating_sub(1) / LONGEST_GAP;
        id += &"z".repeat(full_runs);
        id.push(if gap == 0 { '_' } else { char::from(b'a' + (gap - full_runs * LONGEST_GAP - 1) as u8) });
    }
    id.push(',');
    for cells in board.region_cells() {
        let own = |&(kind, letter): &(&ClueKind, char)| {
            kind.all_in(puzzle).find(|clue| clue.cells == cells).map(|clue| format!("{letter}{}", clue.numbers[0]))
        };
        id.extend(LETTERS.iter().find_map(own));
    }
    id
}
