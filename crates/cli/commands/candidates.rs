//! `satgrid candidates`.

use anstyle::Style;
use itertools::Itertools;
use satgrid_engine::{self as engine, Status};
use satgrid_puzzle::Puzzle;

use crate::{
    batch::{self, Reply},
    exit::{Exit, Result},
    flags::{BatchFlags, SearchFlags},
    input::InputFlags,
    json::Object,
    render,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  satgrid candidates draft.txt -r 'thermo A1 A2 A3'")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let options = flags.search.options();
    batch::for_each_puzzle(&flags.input, &flags.batch, move |job| {
        let puzzle = &job.document.puzzle;
        let found = engine::candidates(puzzle, &options)?;
        let grid = puzzle.board.as_ref().expect("there are candidates only for a grid");
        let is_exact = found.status != Status::Unknown;
        let json = || {
            Object::with_status(found.status)
                .field("candidates", found.digits.chunks(grid.columns).collect_vec())
                .field("exact", is_exact)
        };
        let marks =
            || render::framed(grid, |cell| (pencil_marks(puzzle, &found.digits[grid.index(cell)]), Style::new()));
        let text = || match found.status {
            Status::None => job.heading() + "none: there is no solution\n",
            Status::Unknown => {
                job.heading() + &marks() + "unknown: the search ended early, so there may be more candidates\n"
            }
            _ => job.heading() + &marks(),
        };
        Ok(Reply {
            exit: if is_exact { Exit::Done } else { Exit::Undecided },
            ..job.reply(found.status, Some(&found.stats), json, text)
        })
    })
}

pub(super) fn pencil_marks(puzzle: &Puzzle, digits: &[u8]) -> String {
    let has_long_numbers =
        puzzle.symbols.is_empty() && puzzle.board.as_ref().is_some_and(|grid| *grid.digits.clone().end() > 9);
    digits.iter().map(|&digit| puzzle.symbol(digit)).join(if has_long_numbers { "," } else { "" })
}
