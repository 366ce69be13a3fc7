//! Each clue's rule, in the plainest arithmetic.

use itertools::Itertools;

use crate::{Cell, Global, Grid, Line, Mark, Outside, Puzzle, Rule};

/// A puzzle's grid with every cell filled.
pub(super) struct Filled<'a> {
    pub puzzle: &'a Puzzle,
    pub grid: &'a Grid,
    pub digits: &'a [u8],
}

impl Filled<'_> {
    fn at(&self, cell: Cell) -> i64 {
        self.digits[self.grid.index(cell)].into()
    }

    fn along(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn sum(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    fn are_distinct(&self, cells: &[Cell]) -> bool {
        cells.iter().map(|&cell| self.at(cell)).all_unique()
    }

    fn is_exempt(&self, rule: &Rule, edge: [Cell; 2]) -> bool {
        self.puzzle.rules().any(|other| other.exempts(rule, edge))
    }

    pub fn obeys(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Holds(_) => unreachable!("conditions are evaluated together"),
            Rule::Given(cell, digit) => self.at(*cell) == i64::from(*digit),
            Rule::PencilMarks(cell, digits) => digits.contains(&(self.at(*cell) as u8)),
            Rule::Global(global) => self.obeys_global(*global),
            Rule::Mark(mark, cell) => self.obeys_mark(*mark, *cell),
            Rule::Dot(dot, [a, b]) => dot.relates(self.at(*a), self.at(*b)),
            Rule::Cage(cells, sum) => self.are_distinct(cells) && sum.is_none_or(|sum| self.sum(cells) == sum.into()),
            Rule::Distinct(cells) => self.are_distinct(cells),
            Rule::Clone(first, second) => self.along(first) == self.along(second),
            Rule::Quadruple(cells, digits) => {
                digits.iter().counts().into_iter().all(|(&digit, listed)| {
                    cells.iter().filter(|&&cell| self.at(cell) == digit.into()).count() >= listed
                })
            }
            Rule::Line(line, cells) => self.obeys_line(*line, cells),
            Rule::Arrow { bulb, shaft } => self.along(bulb).iter().join("") == self.sum(shaft).to_string(),
            Rule::Outside { kind, first, step, value } => {
                view(*kind, &self.along(&self.grid.ray(*first, *step))) == i64::from(*value)
            }
        }
    }

    fn obeys_global(&self, global: Global) -> bool {
        global.distinct_sets(self.grid).iter().all(|cells| self.are_distinct(cells))
            && global.forbidden_dots().into_iter().all(|dot| {
                let mut related = self.grid.edges().filter(|&[a, b]| dot.relates(self.at(a), self.at(b)));
                related.all(|edge| self.is_exempt(&Rule::Global(global), edge))
            })
    }

    fn obeys_mark(&self, mark: Mark, cell: Cell) -> bool {
        let digit = self.at(cell);
        let mut rivals =
            self.grid.neighbours(cell).filter(|&other| !self.is_exempt(&Rule::Mark(mark, cell), [cell, other]));
        match mark {
            Mark::Odd => digit % 2 == 1,
            Mark::Even => digit % 2 == 0,
            Mark::Minimum => rivals.all(|other| digit < self.at(other)),
            Mark::Maximum => rivals.all(|other| digit > self.at(other)),
            Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer => {
                let house = mark.indexed_house(self.grid, cell);
                let place = house.iter().position(|&other| other == cell);
                place.is_none_or(|place| self.at(house[digit as usize - 1]) == place as i64 + 1)
            }
        }
    }

    fn obeys_line(&self, line: Line, cells: &[Cell]) -> bool {
        let digits = self.along(cells);
        let largest = self.grid.columns as i64;
        let (Some(&first), Some(&last)) = (digits.first(), digits.last()) else { return true };
        let (low, high) = (first.min(last), first.max(last));
        let inner = digits.get(1..digits.len() - 1).unwrap_or_default();
        let sorted_set = || cells.iter().unique().map(|&cell| self.at(cell)).sorted().tuple_windows();
        let classes_rotate = |class: &dyn Fn(i64) -> i64| {
            digits.windows(digits.len().min(3)).all(|run| run.iter().map(|&digit| class(digit)).all_unique())
        };
        match line {
            Line::Thermo => digits.is_sorted_by(|a, b| a < b),
            Line::SlowThermo => digits.is_sorted(),
            Line::Palindrome => digits.iter().eq(digits.iter().rev()),
            Line::Between => inner.iter().all(|&digit| low < digit && digit < high),
            Line::Renban => sorted_set().all(|(a, b)| b - a == 1),
            Line::Nabner => sorted_set().all(|(a, b)| b - a >= 2),
            Line::Whisper(least) => digits.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= least.into()),
            Line::Entropic => classes_rotate(&|digit| Line::entropy_class(digit, largest)),
            Line::Modular => classes_rotate(&|digit| digit % 3),
            Line::RegionSum => Line::region_stretches(self.grid, cells).iter().map(|part| self.sum(part)).all_equal(),
            Line::Zipper => {
                let pairs = digits.iter().zip(digits.iter().rev()).take(digits.len() / 2).map(|(a, b)| a + b);
                pairs.chain((digits.len() % 2 == 1).then(|| digits[digits.len() / 2])).all_equal()
            }
            Line::DoubleArrow => inner.is_empty() || inner.iter().sum::<i64>() == first + last,
            Line::Lockout => high - low >= largest / 2 && inner.iter().all(|&digit| digit < low || high < digit),
        }
    }
}

/// The number that a clue of this kind shows for these digits, nearest first.
fn view(kind: Outside, digits: &[i64]) -> i64 {
    match kind {
        Outside::Sandwich => {
            let is_filling = |digit: &&i64| **digit != 1 && **digit != digits.len() as i64;
            digits.iter().skip_while(is_filling).skip(1).take_while(is_filling).sum()
        }
        Outside::XSum => digits.iter().take(digits[0] as usize).sum(),
        Outside::Skyscraper => (0..digits.len())
            .filter(|&place| digits[..place].iter().all(|&nearer| nearer < digits[place]))
            .count() as i64,
        Outside::LittleKiller => digits.iter().sum(),
    }
}
