//! Checking a solution against the rules as they were parsed.

mod houses;
mod rules;

use num_traits::One;

pub use houses::Clash;

use crate::{ClueId, Puzzle, Rule, Solution, Type};

/// The first thing that a would-be solution gets wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// It has the wrong number of values, or one out of range.
    #[error("a value is missing or out of range")]
    Shape,
    /// It breaks a rule of the grid itself.
    #[error("it breaks the rule that {}", .0.rule)]
    Grid(Clash),
    /// It breaks a clue.
    #[error("it breaks clue {}", .0.0 + 1)]
    Clue(ClueId),
}

impl Puzzle {
    /// Checks `solution` against every rule.
    pub fn check(&self, solution: &Solution) -> Result<(), Violation> {
        if !self.fits(solution) {
            return Err(Violation::Shape);
        }
        if let Some(grid) = &self.grid
            && let Some(clash) = houses::find_clash(grid, |cell| Some(solution.cells[grid.index(cell)]))
        {
            return Err(Violation::Grid(clash));
        }
        let mut conditions = self.evaluate(&self.conditions().collect::<Vec<_>>(), solution).into_iter();
        let broken = self.rules().position(|rule| match (rule, &self.grid) {
            (Rule::Holds(_), _) => !conditions.next().flatten().is_some_and(|value| value.is_one()),
            (_, Some(grid)) => !rules::Filled { puzzle: self, grid, digits: &solution.cells }.obeys(rule),
            (_, None) => true,
        });
        broken.map_or(Ok(()), |index| Err(Violation::Clue(ClueId(index))))
    }

    /// Givens that break a rule of the grid just as they stand.
    pub fn clash_of_givens(&self) -> Option<Clash> {
        let (grid, givens) = (self.grid.as_ref()?, self.givens());
        houses::find_clash(grid, |cell| givens[grid.index(cell)])
    }

    fn fits(&self, solution: &Solution) -> bool {
        let cells_fit = self.grid.as_ref().map_or(solution.cells.is_empty(), |grid| {
            let digits = grid.digits();
            solution.cells.len() == grid.cell_count() && solution.cells.iter().all(|digit| digits.contains(digit))
        });
        cells_fit
            && solution.values.len() == self.variables.len()
            && self.variables.iter().zip(&solution.values).all(|(variable, value)| match &variable.ty {
                Type::Bool => matches!(u8::try_from(value), Ok(0 | 1)),
                Type::Int(bounds) => bounds.as_ref().is_none_or(|(low, high)| low <= value && value <= high),
                Type::Word(word) => word.wrap(value) == *value,
            })
    }
}
