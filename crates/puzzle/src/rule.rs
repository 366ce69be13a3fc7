//! The rules that a clue can state, grouped by shape.

use crate::{Cell, Grid, Step, TermId};

/// What one clue says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The cell holds this digit.
    Given(Cell, u8),
    /// The cell holds one of these digits.
    PencilMarks(Cell, Vec<u8>),
    /// An equation, or any other condition.
    Holds(TermId),
    /// A rule for the whole grid.
    Global(Global),
    /// A rule about one cell.
    Mark(Mark, Cell),
    /// A relation between two cells.
    Dot(Dot, [Cell; 2]),
    /// Different digits, with this sum if there is one.
    Cage(Vec<Cell>, Option<u32>),
    /// Different digits: an extra region.
    Distinct(Vec<Cell>),
    /// The two shapes hold the same digits, cell for cell.
    Clone(Vec<Cell>, Vec<Cell>),
    /// Each digit occurs in the cells at least as often as it is listed.
    Quadruple(Vec<Cell>, Vec<u8>),
    /// A rule along a line. A loop repeats its first cell at the end.
    Line(Line, Vec<Cell>),
    /// The shaft adds up to the number that the bulb's digits spell.
    Arrow {
        /// One cell, or several for a pill.
        bulb: Vec<Cell>,
        /// The cells that are added.
        shaft: Vec<Cell>,
    },
    /// A number outside the grid that looks along a straight run of cells.
    Outside {
        /// What the number says.
        kind: Outside,
        /// The nearest cell.
        first: Cell,
        /// The direction of view.
        step: Step,
        /// The number.
        value: u32,
    },
}

/// A rule for the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    /// Different digits from bottom left to top right.
    RisingDiagonal,
    /// Different digits from top left to bottom right.
    FallingDiagonal,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// The cells at the same place in each region differ.
    DisjointGroups,
    /// Neighbours with no Kropki dot between them do not differ by 1.
    NonConsecutive,
    /// Neighbours with no Kropki dot between them are not in this ratio.
    NegativeRatio(u32),
    /// Neighbours with no X or V between them add up to neither 5 nor 10.
    NegativeXv,
}

/// A rule about one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// An odd digit.
    Odd,
    /// An even digit.
    Even,
    /// Smaller than each neighbour that is not a minimum itself.
    Minimum,
    /// Larger than each neighbour that is not a maximum itself.
    Maximum,
    /// Its digit is the row in which this column has the cell's own row number.
    RowIndexer,
    /// Its digit is the column in which this row has the cell's own column number.
    ColumnIndexer,
    /// Its digit is the place at which this region has the cell's own place number.
    BoxIndexer,
}

/// A relation between two cells, drawn on the edge between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dot {
    /// A white dot: the digits differ by this much.
    Difference(u32),
    /// A black dot: one digit is this many times the other.
    Ratio(u32),
    /// The digits add up to 10.
    X,
    /// The digits add up to 5.
    V,
    /// Says nothing, but lifts [`Global::NegativeXv`] from its edge.
    BlankXv,
}

/// A rule along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Strictly increasing.
    Thermo,
    /// Never decreasing.
    SlowThermo,
    /// The same from both ends.
    Palindrome,
    /// The inner digits lie strictly between the ends.
    Between,
    /// An unbroken run of digits, in any order.
    Renban,
    /// Any two digits differ by at least 2.
    Nabner,
    /// Adjacent digits differ by at least this much.
    Whisper(u32),
    /// Any three cells in a row hold a low, a middle and a high digit.
    Entropic,
    /// Any three cells in a row hold different remainders by 3.
    Modular,
    /// Each stretch within one region has the same sum.
    RegionSum,
    /// Pairs equally far from the middle have the same sum: the middle digit, if there is one.
    Zipper,
    /// The inner digits add up to the sum of the ends.
    DoubleArrow,
    /// The ends differ by at least half the largest digit, and no inner digit is in their range.
    Lockout,
}

/// What a number outside the grid says about the cells that it looks along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// The sum of the digits between the 1 and the largest digit.
    Sandwich,
    /// The sum of the first X digits, where X is the first.
    XSum,
    /// How many digits are larger than all before them.
    Skyscraper,
    /// The sum of a diagonal.
    LittleKiller,
}

impl Rule {
    /// The cells that the clue is drawn on; none for equations and whole-grid rules.
    pub fn cells(&self, grid: &Grid) -> Vec<Cell> {
        match self {
            Rule::Holds(_) | Rule::Global(_) => Vec::new(),
            Rule::Given(cell, _) | Rule::PencilMarks(cell, _) | Rule::Mark(_, cell) => vec![*cell],
            Rule::Dot(_, cells) => cells.to_vec(),
            Rule::Cage(cells, _) | Rule::Distinct(cells) | Rule::Quadruple(cells, _) | Rule::Line(_, cells) => {
                cells.clone()
            }
            Rule::Clone(first, second) | Rule::Arrow { bulb: first, shaft: second } => [&first[..], second].concat(),
            Rule::Outside { first, step, .. } => grid.ray(*first, *step),
        }
    }

    /// Whether this clue lifts `other` from the edge between `a` and `b`, where `a` is the marked
    /// cell if `other` is a minimum or a maximum.
    pub fn exempts(&self, other: &Rule, [a, b]: [Cell; 2]) -> bool {
        match (self, other) {
            (Rule::Mark(mine, cell), Rule::Mark(theirs, _)) => mine == theirs && *cell == b,
            (Rule::Dot(dot, cells), Rule::Global(global)) => {
                let is_kropki = matches!(dot, Dot::Difference(_) | Dot::Ratio(_));
                (*cells == [a, b] || *cells == [b, a]) && is_kropki != (*global == Global::NegativeXv)
            }
            _ => false,
        }
    }
}

impl Global {
    /// The sets of cells that this rule keeps different; none for the rules about edges.
    pub fn distinct_sets(self, grid: &Grid) -> Vec<Vec<Cell>> {
        match self {
            Global::RisingDiagonal => vec![grid.ray(Cell::new(grid.rows - 1, 0), (-1, 1))],
            Global::FallingDiagonal => vec![grid.ray(Cell::new(0, 0), (1, 1))],
            Global::AntiKnight => grid.pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]).map(Vec::from).collect(),
            Global::AntiKing => grid.pairs(&[(1, -1), (1, 1)]).map(Vec::from).collect(),
            Global::DisjointGroups => {
                let regions = grid.regions();
                (0..grid.columns).map(|place| regions.iter().map(|region| region[place]).collect()).collect()
            }
            Global::NonConsecutive | Global::NegativeRatio(_) | Global::NegativeXv => Vec::new(),
        }
    }

    /// The dots whose relation this rule forbids on unmarked edges.
    pub fn forbidden_dots(self) -> Vec<Dot> {
        match self {
            Global::NonConsecutive => vec![Dot::Difference(1)],
            Global::NegativeRatio(ratio) => vec![Dot::Ratio(ratio)],
            Global::NegativeXv => vec![Dot::X, Dot::V],
            _ => Vec::new(),
        }
    }
}

impl Dot {
    /// Whether two digits are in this relation.
    pub fn relates(self, a: i64, b: i64) -> bool {
        match self {
            Dot::Difference(difference) => (a - b).abs() == i64::from(difference),
            Dot::Ratio(ratio) => a == i64::from(ratio) * b || b == i64::from(ratio) * a,
            Dot::X => a + b == 10,
            Dot::V => a + b == 5,
            Dot::BlankXv => true,
        }
    }
}

impl Mark {
    /// For an indexer: the house that it indexes, in order. Empty outside any region.
    pub fn indexed_house(self, grid: &Grid, cell: Cell) -> Vec<Cell> {
        match self {
            Mark::RowIndexer => grid.ray(Cell { row: 0, ..cell }, (1, 0)),
            Mark::ColumnIndexer => grid.ray(Cell { column: 0, ..cell }, (0, 1)),
            _ => grid.regions().into_iter().find(|region| region.contains(&cell)).unwrap_or_default(),
        }
    }
}

impl Line {
    /// The German whisper's least difference: half the largest digit, rounded up.
    pub fn default_whisper(grid: &Grid) -> u32 {
        grid.columns.div_ceil(2) as u32
    }

    /// 0, 1 or 2 for a low, a middle or a high digit.
    pub fn entropy_class(digit: i64, largest: i64) -> i64 {
        let outer = (largest + 1) / 3;
        i64::from(digit > outer) + i64::from(digit > largest - outer)
    }

    /// The stretches of a line within one region each. A loop's two ends are one stretch.
    pub fn region_stretches(grid: &Grid, line: &[Cell]) -> Vec<Vec<Cell>> {
        let is_loop = line.len() > 2 && line.first() == line.last();
        let line = line[usize::from(is_loop)..].iter().copied();
        let line: Vec<Cell> = line.filter(|&cell| grid.region_of(cell).is_some()).collect();
        let same_region = |a: &Cell, b: &Cell| grid.region_of(*a) == grid.region_of(*b);
        let mut stretches: Vec<Vec<Cell>> = line.chunk_by(same_region).map(Vec::from).collect();
        if is_loop && stretches.len() > 1 && same_region(&line[0], &line[line.len() - 1]) {
            let last = stretches.pop().unwrap_or_default();
            stretches[0].extend(last);
        }
        stretches
    }
}
