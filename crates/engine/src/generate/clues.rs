//! Random sums that a solution obeys.

use itertools::Itertools;
use satgrid_backend::Random;
use satgrid_puzzle::{Arithmetic, Board, Cell, Comparison, Expression, Infix, Puzzle, Solution, Symbol};

/// A total near the average says little, and a puzzle of such sums can take minutes to prove unique.
/// So each sum is the most telling of this many, a number fitted on generating 9x9 grids.
const DRAWS: usize = 12;

/// Sudo Sudoku has 12 sums of 4 to 6 cells, some of them with a cell twice.
pub(super) fn add_sums(puzzle: &mut Puzzle, board: &Board, solution: &Solution, random: &mut Random) {
    let all = board.cells().collect_vec();
    for _ in 0..board.columns * 4 / 3 {
        let length = (board.columns / 2).clamp(2, 4) + random.below(3);
        let total_of =
            |cells: &[Cell]| cells.iter().map(|&cell| usize::from(solution.sites[board.index(cell)])).sum::<usize>();
        let draws = (0..DRAWS).map(|_| (0..length).map(|_| all[random.below(all.len())]).collect_vec());
        let cells =
            draws.max_by_key(|cells| (2 * total_of(cells)).abs_diff(length * (board.columns + 1))).unwrap_or_default();
        let total = total_of(&cells);
        let leaves = cells.iter().map(|&cell| Expression::of(Symbol::Site(cell.into()), []));
        let sum = leaves.reduce(|a, b| Expression::of(Symbol::Infix(Infix::Arithmetic(Arithmetic::Add)), [a, b]));
        let sides = sum.into_iter().chain([Expression::of(Symbol::Number(total.into()), [])]);
        let equation = Expression::of(Symbol::Infix(Infix::Compare(Comparison::Equal)), sides);
        let term = puzzle.condition(&equation).expect("cells are integers").term;
        puzzle.add(puzzle.content_of(equation, term));
    }
}
