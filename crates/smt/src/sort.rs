//! Sorts, as SMT-LIB writes them.

use satgrid_language::diagnostic::{Result, excerpt};
use satgrid_puzzle::{Sort, Word};

use crate::command::Command;

/// The widest bit-vector.
pub(crate) const MAX_WIDTH: u32 = 16_384;

pub(crate) fn unsigned(bits: u32) -> Sort {
    Sort::Word(Word { bits, signed: false })
}

/// The sort of bit-vectors of this width, if that is within the limits.
pub(crate) fn bit_vec(width: u64) -> std::result::Result<Sort, String> {
    match u32::try_from(width) {
        Ok(0) => Err("a bit-vector has at least one bit".into()),
        Ok(width @ 1..=MAX_WIDTH) => Ok(unsigned(width)),
        _ => Err(format!("this bit-vector is over the limit of {MAX_WIDTH} bits")),
    }
}

/// Reads one of the sorts that need no definition.
pub(crate) fn read_sort(command: &Command, at: usize) -> Result<Sort> {
    let words: Vec<&str> = command.elements(at).into_iter().map(|element| command.token(element)).collect();
    match (command.token(at), &words[..]) {
        ("Bool", _) => Ok(Sort::Bool),
        ("Int", _) => Ok(Sort::Int),
        (_, ["_", "BitVec", width]) if width.bytes().all(|byte| byte.is_ascii_digit()) => {
            bit_vec(width.parse().unwrap_or(u64::MAX)).map_err(|message| command.error(at + 3, message))
        }
        _ => {
            let error = command.error(at, format!("the sort `{}` is not supported", excerpt(command.text_of(at))));
            Err(error.help("the sorts are Bool, Int and (_ BitVec N)"))
        }
    }
}

pub(crate) fn sort_name(sort: Sort) -> String {
    match sort {
        Sort::Bool => "Bool".into(),
        Sort::Int => "Int".into(),
        Sort::Word(word) => format!("(_ BitVec {})", word.bits),
    }
}
