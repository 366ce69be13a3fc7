//! What presolve does in place of the solver, against the solver alone.

use satgrid::{Options, Puzzle, Status};
use satgrid_backend::Random;

const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn plain() -> Options {
    Options::default().presolve(false)
}

fn assert_same_answers(text: &str) {
    let puzzle: Puzzle = text.parse().unwrap();
    let answers = [Options::default(), plain()].map(|options| {
        let outcome = puzzle.solve_with(&options).unwrap();
        assert!(outcome.solutions.len() < 2 || outcome.solutions[0] != outcome.solutions[1], "{text}");
        let only = outcome.solutions.first().filter(|_| outcome.status == Status::Unique).cloned();
        (outcome.status, only, puzzle.count(Some(700), &options).unwrap(), puzzle.candidates(&options).unwrap().rows)
    });
    assert_eq!(answers[0], answers[1], "{text}");
}

#[test]
fn the_search_on_bands_agrees_with_the_clauses() {
    let mut random = Random::new(1, 0);
    for round in 0..60 {
        let mut grid: Vec<char> =
            SOLVED.chars().map(|digit| if random.key() % 81 < 24 + round / 2 { digit } else { '.' }).collect();
        if round % 3 == 0 {
            grid[(random.key() % 81) as usize] = '7';
        }
        let mark = if round % 4 == 0 { "odd A1\neven E2" } else { "" };
        assert_same_answers(&format!("{}\n{mark}", String::from_iter(grid)));
    }
}

#[test]
fn broken_symmetry_keeps_every_answer_exact() {
    for clues in [
        "",
        "A1 = 1",
        "A1 = 1\nB3 = 2",
        "A1 = 1\nB3 = 2\nC2 = 3",
        "anti-king",
        "anti-knight",
        "odd A1",
        "palindrome A1 B2 B3",
        "regions none",
        "A1 = B3",
    ] {
        assert_same_answers(&format!("sudoku\nsize 4\n{clues}"));
    }
}

#[test]
fn an_empty_6x6_is_counted_by_its_families() {
    let puzzle: Puzzle = "sudoku\nsize 6".parse().unwrap();
    assert_eq!(puzzle.count(None, &Options::default()).unwrap().count, 28_200_960);
}

#[test]
fn a_large_empty_board_is_mended_around_its_givens() {
    let puzzle: Puzzle = "sudoku\nsize 25\nA1 = 3\nB7 = 3\nF5 = 20".parse().unwrap();
    let rows = &puzzle.first(&Options::default()).unwrap().solutions[0].rows;
    assert_eq!([rows[0][0], rows[1][6], rows[5][4]], [3, 3, 20]);
}

#[test]
fn a_very_wide_addition_is_solved() {
    let script = "(declare-const a (_ BitVec 4096))(declare-const b (_ BitVec 4096))
        (assert (= (bvadd a b) (bvnot (_ bv12345 4096))))(assert (bvult a b))(check-sat)";
    assert_eq!(script.parse::<Puzzle>().unwrap().solve().unwrap().status, Status::Multiple);
}
