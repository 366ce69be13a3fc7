//! From rules as people mean them to the model's primitives.

mod binary;
mod cliques;
mod conditions;
mod lines;
mod outside;
mod rules;

use satgrid_puzzle::{Cell, Grid, Kind, Puzzle, Rule};

use crate::{
    MAX_CLAUSES, Scope, TooLarge,
    arithmetic::Arithmetic,
    model::{Atom, Model, Var},
};

/// A constraint takes the memory of about this many clauses.
const CLAUSES_PER_CONSTRAINT: usize = 8;

pub(crate) fn lower(puzzle: &Puzzle, scope: Scope) -> Result<Model, TooLarge> {
    let mut model = Model::default();
    if let Some(grid) = &puzzle.grid {
        model.constraints.reserve(3 * grid.columns + puzzle.clues.len());
        lower_grid(&mut model, grid);
    }
    model.arithmetic = Arithmetic::analyse(puzzle, scope, &mut model)?;
    if model.is_refuted {
        return Ok(model);
    }
    if scope == Scope::Selectable {
        model.selectors = puzzle.clues.iter().map(|_| model.new_flag().var).collect();
    }
    let mut conditions = conditions::Conditions::new(&puzzle.terms, scope);
    for (index, rule) in puzzle.rules().enumerate() {
        model.when(selector(&model, index), |model| match (rule, &puzzle.grid) {
            (Rule::Holds(term), _) => conditions.require(model, *term),
            (_, Some(grid)) => rules::lower(model, Board { puzzle, grid }, rule),
            (_, None) => unreachable!("only conditions can do without a grid"),
        });
        if model.constraints.len() > MAX_CLAUSES / CLAUSES_PER_CONSTRAINT {
            return Err(TooLarge::Formula);
        }
    }
    conditions.finish(&mut model);
    Ok(model)
}

/// The atom that switches a clue on, when clues can be switched.
fn selector(model: &Model, clue: usize) -> Option<Atom> {
    model.selectors.get(clue).map(|&var| model.is(var, 1))
}

fn lower_grid(model: &mut Model, grid: &Grid) {
    let digits = grid.digits();
    (model.cell_count, model.grid_width) = (grid.cell_count(), grid.columns);
    model.domains.reserve(model.cell_count);
    model.bases.reserve(model.cell_count);
    for _ in 0..model.cell_count {
        model.new_var((*digits.start()).into(), (*digits.end()).into());
    }
    let houses = grid.houses().map(|(_, cells)| cells.iter().map(|&cell| Var(grid.index(cell) as u32)).collect());
    match grid.kind {
        Kind::Sudoku(_) => houses.for_each(|house| model.all_different(house)),
        Kind::Binary(rules) => {
            let mut rows: Vec<Vec<Var>> = houses.collect();
            let columns = rows.split_off(grid.rows);
            binary::lower_lines(model, rules, rows);
            binary::lower_lines(model, rules, columns);
        }
    }
}

/// What a rule may need to know besides itself.
#[derive(Clone, Copy)]
struct Board<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
}

impl Board<'_> {
    fn var(self, cell: Cell) -> Var {
        Var(self.grid.index(cell) as u32)
    }

    fn vars(self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.var(cell)).collect()
    }

    fn largest(self) -> i64 {
        (*self.grid.digits().end()).into()
    }

    /// Adds what `rule` says about `edge`, for as long as no clue lifts it from there.
    fn unless_exempt(self, model: &mut Model, rule: &Rule, edge: [Cell; 2], add: impl FnOnce(&mut Model)) {
        let exempting = self.puzzle.rules().enumerate().filter(|(_, other)| other.exempts(rule, edge));
        let all_off: Option<Vec<Atom>> = exempting.map(|(index, _)| selector(model, index).map(|on| !on)).collect();
        if let Some(all_off) = all_off {
            model.when(all_off, add);
        }
    }
}
