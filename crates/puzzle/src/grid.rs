//! Cells, grids and their houses.

use std::{fmt, ops::RangeInclusive};

/// The largest sudoku.
pub const MAX_SUDOKU_SIDE: usize = 36;
/// The longest side of a binary puzzle.
pub const MAX_BINARY_SIDE: usize = 100;

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
}

impl Cell {
    /// The cell at this row and column.
    pub fn new(row: usize, column: usize) -> Cell {
        Cell { row: row as u8, column: column as u8 }
    }

    /// The move from this cell to `other`.
    pub fn step_to(self, other: Cell) -> Step {
        (i32::from(other.row) - i32::from(self.row), i32::from(other.column) - i32::from(self.column))
    }
}

/// `B9`, or `R27C9` where the letters run out.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.row {
            0..26 => write!(f, "{}{}", char::from(b'A' + self.row), self.column + 1),
            _ => write!(f, "R{}C{}", self.row + 1, self.column + 1),
        }
    }
}

/// A move: rows down, columns right.
pub type Step = (i32, i32);

/// How a sudoku is divided, besides rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Regions {
    /// Equal rectangles.
    Boxes {
        /// The height of a box.
        rows: usize,
        /// The width of a box.
        columns: usize,
    },
    /// Each cell's region, if it has one, in reading order. Every region has one cell per digit.
    Irregular(Vec<Option<u8>>),
}

impl Regions {
    /// The squarest boxes that are no taller than wide.
    pub fn default_for(side: usize) -> Regions {
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Regions::Boxes { rows, columns: side / rows }
    }

    /// Regions from each cell's label; fails with a cell whose region is not `side` cells large,
    /// and that region's size.
    pub fn from_labels<T: PartialEq>(side: usize, labels: &[Option<T>]) -> Result<Regions, (Cell, usize)> {
        let mut seen: Vec<&T> = Vec::new();
        let mut numbers = Vec::with_capacity(labels.len());
        for (index, label) in labels.iter().enumerate() {
            if let Some(new) = label.as_ref().filter(|label| !seen.contains(label)) {
                let size = labels.iter().filter(|&other| other == label).count();
                if size != side {
                    return Err((Cell::new(index / side, index % side), size));
                }
                seen.push(new);
            }
            numbers.push(seen.iter().position(|&known| Some(known) == label.as_ref()).map(|number| number as u8));
        }
        let boxes = Regions::default_for(side);
        let is_default = (0..labels.len()).all(|i| numbers[i] == boxes.of(side, Cell::new(i / side, i % side)));
        Ok(if is_default { boxes } else { Regions::Irregular(numbers) })
    }

    /// The region of `cell` in a grid of this side.
    pub fn of(&self, side: usize, cell: Cell) -> Option<u8> {
        match *self {
            Regions::Boxes { rows, columns } => Some(cell.row / rows as u8 * rows as u8 + cell.column / columns as u8),
            Regions::Irregular(ref numbers) => numbers[usize::from(cell.row) * side + usize::from(cell.column)],
        }
    }
}

/// The rules on which binary puzzles differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BinaryRules {
    /// Two rows, or two columns, may be the same.
    pub allows_equal_lines: bool,
    /// The spare cell of an odd line holds a 1, rather than either digit.
    pub odd_lines_favour_ones: bool,
}

impl BinaryRules {
    /// How many ones a line of this length may have.
    pub fn ones(self, length: usize) -> RangeInclusive<usize> {
        let most = length.div_ceil(2);
        (if self.odd_lines_favour_ones { most } else { length / 2 })..=most
    }
}

/// The rules that a grid has before any clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each row, column and region holds each digit from 1 to N once.
    Sudoku(Regions),
    /// Zeros and ones: balanced lines, and no three alike in a row.
    Binary(BinaryRules),
}

/// A row, column or region, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box or an irregular region.
    Region(u8),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            House::Row(row @ 0..26) => write!(f, "row {}", char::from(b'A' + row)),
            House::Row(row) => write!(f, "row {}", row + 1),
            House::Column(column) => write!(f, "column {}", column + 1),
            House::Region(region) => write!(f, "box {}", region + 1),
        }
    }
}

/// An empty grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The height.
    pub rows: usize,
    /// The width; for a sudoku also the largest digit.
    pub columns: usize,
    /// Its built-in rules.
    pub kind: Kind,
}

impl Grid {
    /// A sudoku with the default boxes.
    pub fn sudoku(side: usize) -> Grid {
        Grid { rows: side, columns: side, kind: Kind::Sudoku(Regions::default_for(side)) }
    }

    /// A binary puzzle with the default rules.
    pub fn binary(rows: usize, columns: usize) -> Grid {
        Grid { rows, columns, kind: Kind::Binary(BinaryRules::default()) }
    }

    /// Whether this is a sudoku.
    pub fn is_sudoku(&self) -> bool {
        matches!(self.kind, Kind::Sudoku(_))
    }

    /// The values that a cell can hold.
    pub fn digits(&self) -> RangeInclusive<u8> {
        if self.is_sudoku() { 1..=self.columns as u8 } else { 0..=1 }
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.rows * self.columns
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// The place of `cell` in reading order.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    /// The cell at this row and column, if that is on the grid.
    pub fn cell_at(&self, row: i32, column: i32) -> Option<Cell> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.rows && column < self.columns).then(|| Cell::new(row, column))
    }

    /// The cell one `step` from `cell`.
    pub fn moved(&self, cell: Cell, step: Step) -> Option<Cell> {
        self.cell_at(i32::from(cell.row) + step.0, i32::from(cell.column) + step.1)
    }

    /// The cells from `first` to the edge.
    pub fn ray(&self, first: Cell, step: Step) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.moved(cell, step)).collect()
    }

    /// The cells that share an edge with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.moved(cell, step))
    }

    /// Every pair of cells that are one of `steps` apart.
    pub fn pairs(&self, steps: &[Step]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| steps.iter().filter_map(move |&step| Some([cell, self.moved(cell, step)?])))
    }

    /// Every pair of cells that share an edge.
    pub fn edges(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.pairs(&[(0, 1), (1, 0)])
    }

    /// The region of `cell`.
    pub fn region_of(&self, cell: Cell) -> Option<u8> {
        match &self.kind {
            Kind::Sudoku(regions) => regions.of(self.columns, cell),
            Kind::Binary(_) => None,
        }
    }

    /// The cells of each region, in reading order.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        let mut regions: Vec<Vec<Cell>> = Vec::with_capacity(self.rows);
        for cell in self.cells() {
            let Some(region) = self.region_of(cell).map(usize::from) else { continue };
            if region >= regions.len() {
                regions.resize_with(region + 1, || Vec::with_capacity(self.columns));
            }
            regions[region].push(cell);
        }
        regions
    }

    /// The rows, the columns and the regions, with their cells.
    pub fn houses(&self) -> impl Iterator<Item = (House, Vec<Cell>)> {
        let rows = (0..self.rows).map(|r| (House::Row(r as u8), (0..self.columns).map(|c| Cell::new(r, c)).collect()));
        let columns =
            (0..self.columns).map(|c| (House::Column(c as u8), (0..self.rows).map(|r| Cell::new(r, c)).collect()));
        rows.chain(columns).chain((0..).map(House::Region).zip(self.regions()))
    }
}
