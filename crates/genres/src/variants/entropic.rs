//! Lines on which any three cells in a row hold a digit of each of three classes.

use itertools::Itertools;
use satgrid_puzzle::{Board, Marking, Rulebook};

use crate::{Cells, ClueKind, looks};

/// `entropic`.
pub static ENTROPIC: ClueKind = ClueKind {
    keyword: "entropic",
    aliases: &["entropic-line"],
    called: &["entropic"],
    example: "entropic A1..D4",
    summary: "Any three cells in a row hold a low, a middle and a high digit. Low and high are (N+1)/3 digits each, rounded down.",
    cells: Cells::Line,
    fpuzzles: Some("entropicline"),
    state: |rules, clue| rotate(rules, clue, entropy_class(rules.board)),
    look: |canvas, scene| looks::line(canvas, scene, "#ffccaa", looks::BROAD, "Peach lines: entropic."),
    ..ClueKind::PLAIN
};

/// `modular`.
pub static MODULAR: ClueKind = ClueKind {
    keyword: "modular",
    aliases: &["modular-line"],
    example: "modular A1..A4",
    summary: "Any three cells in a row hold different remainders by 3.",
    cells: Cells::Line,
    fpuzzles: Some("modularline"),
    state: |rules, clue| rotate(rules, clue, |digit| digit % 3),
    look: |canvas, scene| looks::line(canvas, scene, "#66c9bd", looks::BROAD, "Teal lines: modular."),
    ..ClueKind::PLAIN
};

/// 0, 1 or 2 for a low, a middle or a high digit.
fn entropy_class(board: &Board) -> impl Fn(i64) -> i64 + Copy + use<> {
    let outer = (board.digit_count() + 1) / 3;
    let (first_middle, last_middle) = (board.smallest() + outer, board.largest() - outer);
    move |digit| i64::from(digit >= first_middle) + i64::from(digit > last_middle)
}

/// Cells three steps apart share a class, so three helpers describe the line.
fn rotate(rules: &mut Rulebook, clue: &Marking, class_of: impl Fn(i64) -> i64 + Copy + 'static) {
    let line = rules.board.vars(&clue.cells);
    let classes =
        line.iter().take(3).map(|&var| rules.helper(0..=2, move |values| class_of(values[var]))).collect_vec();
    for (&var, &class) in line.iter().zip(classes.iter().cycle()) {
        rules.relate(var, class, move |digit, class| class_of(digit) == class);
    }
    rules.different(classes);
}
