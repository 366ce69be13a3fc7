//! Each sudoku rule once more, straight from its wording.
//!
//! satgrid's check reads the general rules in which a clue is stated, so it cannot see a fault in
//! that statement. This can: it shares nothing with it.

use itertools::Itertools;
use satgrid_puzzle::{Board, Cell, Content, Marking, Puzzle, Solution};

struct Filled<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    solution: &'a Solution,
}

/// Whether `solution` obeys the clues of a sudoku.
pub fn obeys_clues(puzzle: &Puzzle, solution: &Solution) -> bool {
    let filled = Filled { puzzle, board: puzzle.board.as_ref().unwrap(), solution };
    puzzle.clues.iter().all(|clue| match &clue.content {
        Content::Given(site, digit) => solution.sites[filled.board.var(*site).index()] == *digit,
        Content::Condition { term, .. } => puzzle.evaluate(&[*term], solution) == [Some(1.into())],
        Content::Marking(clue) if clue.cells.is_empty() => filled.obeys_global(clue),
        Content::Marking(clue) => filled.obeys(clue),
    })
}

impl Filled<'_> {
    fn at(&self, cell: Cell) -> i64 {
        self.solution.sites[self.board.index(cell)].into()
    }

    fn along(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn has(&self, keywords: &[&str], cells: &[Cell]) -> bool {
        let is_there = |clue: &Marking| clue.cells.iter().sorted().eq(cells.iter().sorted());
        self.puzzle.markings().any(|(_, clue)| keywords.contains(&clue.meaning.keyword) && is_there(clue))
    }

    /// Every two cells that `are_paired` hold digits that `are_fine`.
    fn pairs(&self, are_paired: impl Fn(Cell, Cell) -> bool, are_fine: impl Fn(i64, i64) -> bool) -> bool {
        self.board.cells().array_combinations().all(|[a, b]| are_fine(self.at(a), self.at(b)) || !are_paired(a, b))
    }

    fn obeys_global(&self, clue: &Marking) -> bool {
        let differ = |a, b| a != b;
        let apart = |a: Cell, b: Cell| a.step_to(b).squared_length();
        let bare = |markers: &'static [&str]| move |a: Cell, b: Cell| a.touches(b) && !self.has(markers, &[a, b]);
        let last = self.board.rows as u8 - 1;
        let place =
            |cell: Cell| self.board.region_cells().iter().find_map(|region| region.iter().position(|&own| own == cell));
        match clue.meaning.keyword {
            "diagonal+" => self.pairs(|a, b| a.row + a.column == last && b.row + b.column == last, differ),
            "diagonal-" => self.pairs(|a, b| a.row == a.column && b.row == b.column, differ),
            "anti-knight" => self.pairs(|a, b| apart(a, b) == 5, differ),
            "anti-king" => self.pairs(|a, b| apart(a, b) == 2, differ),
            "disjoint-groups" => self.pairs(|a, b| place(a).is_some() && place(a) == place(b), differ),
            "non-consecutive" => self.pairs(bare(&["white-dot", "black-dot"]), |a, b| (a - b).abs() != 1),
            "negative-ratio" => {
                self.pairs(bare(&["white-dot", "black-dot"]), |a, b| a.max(b) != clue.numbers[0] * a.min(b))
            }
            "negative-xv" => self.pairs(bare(&["x", "v", "xv-exempt"]), |a, b| a + b != 5 && a + b != 10),
            other => panic!("`{other}` has no oracle"),
        }
    }

    fn obeys(&self, clue: &Marking) -> bool {
        let (digits, keyword, cell) = (self.along(&clue.cells), clue.meaning.keyword, clue.cells[0]);
        let (first, last, sum) = (digits[0], digits[digits.len() - 1], digits.iter().sum::<i64>());
        let (low, high, number) = (first.min(last), first.max(last), clue.numbers.first().copied());
        let inner = digits.get(1..digits.len() - 1).unwrap_or_default();
        let (smallest, largest, count) = (self.board.smallest(), self.board.largest(), self.board.digit_count());
        let gaps =
            || clue.cells.iter().unique().map(|&cell| self.at(cell)).sorted().tuple_windows().map(|(a, b)| b - a);
        let rotates = |class: &dyn Fn(i64) -> i64| {
            digits.windows(digits.len().min(3)).all(|run| run.iter().map(|&digit| class(digit)).all_unique())
        };
        let rivals =
            || self.board.neighbours(cell).filter(|&other| !self.has(&[keyword], &[other])).map(|other| self.at(other));
        let indexes = |is_in_house: &dyn Fn(&Cell) -> bool| {
            let house = self.board.cells().filter(is_in_house).collect_vec();
            let target = house.get((first as usize).wrapping_sub(1)).map(|&target| self.at(target));
            house.iter().position(|&own| own == cell).is_none_or(|place| target == Some(place as i64 + 1))
        };
        match keyword {
            "pencil" => clue.numbers.contains(&first),
            "odd" => first % 2 == 1,
            "even" => first % 2 == 0,
            "minimum" => rivals().all(|rival| first < rival),
            "maximum" => rivals().all(|rival| first > rival),
            "column-indexer" => indexes(&|other| other.row == cell.row),
            "row-indexer" => indexes(&|other| other.column == cell.column),
            "box-indexer" => indexes(&|&other| {
                self.board.region_of(other).is_some_and(|own| self.board.region_of(cell) == Some(own))
            }),
            "white-dot" => Some(high - low) == number,
            "black-dot" => first == number.unwrap() * last || last == number.unwrap() * first,
            "x" => sum == 10,
            "v" => sum == 5,
            "xv-exempt" => true,
            "distinct" | "cage" => digits.iter().all_unique() && number.is_none_or(|total| total == sum),
            "clone" => digits == self.along(&clue.others),
            "quadruple" => clue
                .numbers
                .iter()
                .counts()
                .into_iter()
                .all(|(listed, times)| digits.iter().filter(|&digit| digit == listed).count() >= times),
            "thermo" => digits.is_sorted_by(|a, b| a < b),
            "slow-thermo" => digits.is_sorted(),
            "palindrome" => digits.iter().eq(digits.iter().rev()),
            "between" => inner.iter().all(|&digit| low < digit && digit < high),
            "lockout" => high - low >= count / 2 && inner.iter().all(|&digit| digit < low || high < digit),
            "renban" => gaps().all(|gap| gap == 1),
            "nabner" => gaps().all(|gap| gap >= 2),
            "whisper" => digits.windows(2).all(|pair| Some((pair[0] - pair[1]).abs()) >= number),
            "entropic" => rotates(&|digit| {
                i64::from(largest - digit < (count + 1) / 3) - i64::from(digit - smallest < (count + 1) / 3)
            }),
            "modular" => rotates(&|digit| digit % 3),
            "region-sum" => self.stretch_sums(&clue.cells).iter().all_equal(),
            "zipper" => {
                let pairs = digits.iter().zip(digits.iter().rev()).take(digits.len() / 2).map(|(a, b)| a + b);
                pairs.chain((digits.len() % 2 == 1).then(|| digits[digits.len() / 2])).all_equal()
            }
            "double-arrow" => inner.is_empty() || inner.iter().sum::<i64>() == first + last,
            "arrow" => digits.iter().join("").parse() == Ok(self.along(&clue.others).iter().sum::<i64>()),
            "sandwich" => {
                let is_filling = |digit: &&i64| **digit != smallest && **digit != largest;
                Some(digits.iter().skip_while(is_filling).skip(1).take_while(is_filling).sum()) == number
            }
            "x-sum" => digits.get(..first as usize).map(|added| added.iter().sum()) == number,
            "skyscraper" => {
                let is_seen = |&place: &usize| digits[..place].iter().all(|&nearer| nearer < digits[place]);
                Some((0..digits.len()).filter(is_seen).count() as i64) == number
            }
            "little-killer" => Some(sum) == number,
            other => panic!("`{other}` has no oracle"),
        }
    }

    fn stretch_sums(&self, line: &[Cell]) -> Vec<i64> {
        let is_loop = line.len() > 2 && line.first() == line.last();
        let mut cells = line[usize::from(is_loop)..]
            .iter()
            .filter_map(|&cell| Some((self.board.region_of(cell)?, self.at(cell))))
            .collect_vec();
        // A loop is started where it enters a region.
        if is_loop && let Some(border) = cells.windows(2).position(|pair| pair[0].0 != pair[1].0) {
            cells.rotate_left(border + 1);
        }
        cells.chunk_by(|a, b| a.0 == b.0).map(|stretch| stretch.iter().map(|cell| cell.1).sum()).collect()
    }
}
