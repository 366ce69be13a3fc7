//! Boards with lines: loops, bridges, and the walls of regions.

use satgrid_puzzle::{Board, Cell, Edge, Lattice, Site, Step};

use super::frame::Painted;

/// By the bits up, left, right and down: the piece that joins those arms.
const JOINTS: [&str; 16] = [" ", "╵", "╴", "┘", "╶", "└", "─", "┴", "╷", "│", "┐", "┤", "┌", "├", "┬", "┼"];
/// By the number of lines; the last is for an edge that is open.
const ACROSS: [&str; 6] = [" ", "─", "═", "≡", "≣", "?"];
const DOWN: [&str; 6] = [" ", "│", "║", "⦀", "⫼", "?"];
pub(super) const OPEN: u8 = 5;

/// Lines between nodes, with text at the nodes or between them.
pub(super) struct Mesh<'a> {
    /// A board that has the lattice.
    pub board: &'a Board,
    pub lines: &'a dyn Fn(Edge) -> u8,
    /// By cell.
    pub texts: &'a [Painted],
    /// What stands at a node with no line.
    pub bare_node: &'a str,
    /// Leave out the lines of text that have no line across.
    pub is_compact: bool,
}

impl Mesh<'_> {
    fn towards(&self, node: Cell, step: Step) -> usize {
        self.board.edge_towards(node, step).map_or(0, |edge| (self.lines)(edge).into())
    }

    fn joint(&self, node: Cell) -> &str {
        let arms = Step::STRAIGHT.map(|step| self.towards(node, step));
        match arms {
            [0, lines, same, 0] if lines == same && lines > 0 => ACROSS[lines],
            [lines, 0, 0, same] if lines == same && lines > 0 => DOWN[lines],
            _ => match (0..4).filter(|&arm| (1..OPEN.into()).contains(&arms[arm])).map(|arm| 1 << arm).sum::<usize>() {
                0 => self.bare_node,
                bits => JOINTS[bits],
            },
        }
    }

    pub fn text(&self) -> String {
        let has_corners = self.board.edges.is_some_and(|edges| edges.lattice == Lattice::Corners);
        let widest = self.texts.iter().map(Painted::width).max().unwrap_or(1);
        let gap = if has_corners { widest.max(1) + 2 } else { 3 };
        let text_of = |cell: Cell| {
            self.board.cell_at(cell.row.into(), cell.column.into()).map(|cell| &self.texts[self.board.index(cell)])
        };
        let [rows, columns] = self.board.lattice_size();
        let mut lines = Vec::new();
        for row in 0..rows {
            let (mut upper, mut lower) = (String::new(), String::new());
            for node in (0..columns).map(|column| Cell::new(row, column)) {
                let (across, text) =
                    (ACROSS[self.towards(node, Step::RIGHT)], text_of(node).filter(|text| text.width() > 0));
                match text.filter(|_| !has_corners) {
                    Some(text) => upper += &(text.padded(0) + &across.repeat((gap + 1).saturating_sub(text.width()))),
                    None => upper.extend([self.joint(node), &across.repeat(gap)]),
                }
                lower += DOWN[self.towards(node, Step::DOWN)];
                lower += &text.filter(|_| has_corners).map_or(" ".repeat(gap), |text| text.padded(gap - 1) + " ");
            }
            let has_across = (0..columns).any(|column| self.towards(Cell::new(row, column), Step::RIGHT) > 0);
            lines.extend((has_across || !self.is_compact).then_some(upper));
            lines.extend((row + 1 < rows).then_some(lower));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

/// The cells on the two sides of an edge between corners, where `board` has them.
pub(super) fn sides(board: &Board, edge: Edge) -> [Option<Cell>; 2] {
    let (row, column) = (i32::from(edge.from.row), i32::from(edge.from.column));
    let before = if edge.is_down { board.cell_at(row, column - 1) } else { board.cell_at(row - 1, column) };
    [before, board.cell_at(row, column)].map(|cell| cell.filter(|&cell| board.has_site(Site::Cell(cell))))
}
