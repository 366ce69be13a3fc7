//! A whole puzzle, and a solution to it.

use std::fmt::Write;

use num_bigint::BigInt;

use crate::{Cell, Grid, Op, Rule, Sort, TermId, Terms, Typed, VariableId, Word};

/// A clue's place in its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClueId(pub usize);

/// Where a clue was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The statement as typed; none for a digit in a grid, or a clue from a drawing tool.
    pub text: Option<String>,
    /// The line of the file, counted from 1.
    pub line: Option<usize>,
}

/// Something that a setter could take out of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    /// What it says.
    pub rule: Rule,
    /// Where it was written.
    pub origin: Origin,
}

/// The values that a variable can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// True or false, as 1 or 0.
    Bool,
    /// An exact integer, with both bounds included or with none.
    Int(Option<(BigInt, BigInt)>),
    /// A machine word.
    Word(Word),
}

impl Type {
    /// The sort of a variable of this type.
    pub fn sort(&self) -> Sort {
        match self {
            Type::Bool => Sort::Bool,
            Type::Int(_) => Sort::Int,
            Type::Word(word) => Sort::Word(*word),
        }
    }
}

/// The type that has every value of the sort.
impl From<Sort> for Type {
    fn from(sort: Sort) -> Type {
        match sort {
            Sort::Bool => Type::Bool,
            Sort::Int => Type::Int(None),
            Sort::Word(word) => Type::Word(word),
        }
    }
}

/// An unknown that is not a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its values.
    pub ty: Type,
    /// A reader's own helper: it is not shown, and does not tell solutions apart.
    pub is_hidden: bool,
}

/// A piece of the text to read off a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadPart {
    /// Fixed text.
    Text(String),
    /// The symbol in a cell.
    Cell(Cell),
    /// A variable, in decimal.
    Number(VariableId),
    /// A variable, as the character with that code.
    Character(VariableId),
}

/// A grid, variables or both, and the clues about them.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// The grid, if there is one.
    pub grid: Option<Grid>,
    /// How the digits are written, lowest first; empty for plain numbers.
    pub symbols: Vec<char>,
    /// The declared variables.
    pub variables: Vec<Variable>,
    /// The expressions that clues refer to.
    pub terms: Terms,
    /// Givens and rules alike.
    pub clues: Vec<Clue>,
    /// Lines of text to read off a solution.
    pub reads: Vec<Vec<ReadPart>>,
}

/// A value for every cell and variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    /// The digits, in reading order.
    pub cells: Vec<u8>,
    /// The variables' values, in the order declared.
    pub values: Vec<BigInt>,
}

impl Puzzle {
    /// A puzzle with this grid and no clues.
    pub fn on(grid: Grid) -> Puzzle {
        Puzzle { grid: Some(grid), ..Puzzle::default() }
    }

    /// Adds a clue that has no place in a file.
    pub fn add(&mut self, rule: Rule) {
        self.clues.push(Clue { rule, origin: Origin::default() });
    }

    /// Adds a variable, and returns the term that stands for it.
    pub fn declare(&mut self, variable: Variable) -> Typed {
        let (id, sort) = (VariableId(self.variables.len()), variable.ty.sort());
        self.variables.push(variable);
        self.terms.builder().leaf(Op::Variable(id), sort)
    }

    /// This puzzle with only the clues that `keep` accepts.
    #[must_use]
    pub fn keeping(&self, keep: impl Fn(ClueId) -> bool) -> Puzzle {
        let clues = self.clues.iter().enumerate().filter(|&(index, _)| keep(ClueId(index)));
        Puzzle { clues: clues.map(|(_, clue)| clue.clone()).collect(), ..self.clone() }
    }

    /// The rules of all clues.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.clues.iter().map(|clue| &clue.rule)
    }

    /// The conditions among the clues.
    pub fn conditions(&self) -> impl Iterator<Item = TermId> {
        self.rules().filter_map(|rule| if let Rule::Holds(term) = rule { Some(*term) } else { None })
    }

    /// Each cell's given digit, in reading order.
    pub fn givens(&self) -> Vec<Option<u8>> {
        let Some(grid) = &self.grid else { return Vec::new() };
        let mut givens = vec![None; grid.cell_count()];
        for rule in self.rules() {
            if let Rule::Given(cell, digit) = *rule {
                givens[grid.index(cell)].get_or_insert(digit);
            }
        }
        givens
    }

    /// How `digit` is written in this puzzle.
    pub fn symbol(&self, digit: u8) -> String {
        let lowest = self.grid.as_ref().map_or(0, |grid| *grid.digits().start());
        self.symbols.get(usize::from(digit - lowest)).map_or_else(|| digit.to_string(), char::to_string)
    }

    /// The values of `terms` in `solution`; none for one that is too wide.
    pub fn evaluate(&self, terms: &[TermId], solution: &Solution) -> Vec<Option<BigInt>> {
        self.terms.evaluate(terms, |leaf| match (leaf, &self.grid) {
            (Op::Variable(id), _) => solution.values[id.0].clone(),
            (Op::Cell(cell), Some(grid)) => solution.cells[grid.index(*cell)].into(),
            _ => unreachable!("a leaf is a variable, or a cell of the grid"),
        })
    }

    /// The text of the `read` statements, a line each.
    pub fn read(&self, solution: &Solution) -> Option<String> {
        let line = |parts: &Vec<ReadPart>| {
            let mut text = String::new();
            for part in parts {
                match part {
                    ReadPart::Text(fixed) => text += fixed,
                    ReadPart::Cell(cell) => {
                        text.extend(self.grid.iter().map(|grid| self.symbol(solution.cells[grid.index(*cell)])));
                    }
                    ReadPart::Number(id) => write!(text, "{}", solution.values[id.0]).expect("strings grow"),
                    ReadPart::Character(id) => {
                        let code = u32::try_from(&solution.values[id.0]).ok();
                        text.push(code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER));
                    }
                }
            }
            text
        };
        (!self.reads.is_empty()).then(|| self.reads.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
