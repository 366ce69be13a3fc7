//! Sorts, and terms that have one.

use std::fmt;

use satgrid_puzzle::{TermId, Type, Word};

use super::command::Command;
use satgrid_language::diagnostic::{Result, excerpt};

/// The widest bit-vector.
pub(crate) const MAX_WIDTH: u32 = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Bool,
    Int,
    /// Held as an unsigned number.
    BitVec(u32),
}

/// A term and its sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub(crate) term: TermId,
    pub(crate) sort: Sort,
}

impl Sort {
    pub fn of(ty: &Type) -> Sort {
        match ty {
            Type::Bool => Sort::Bool,
            Type::Int(_) => Sort::Int,
            Type::Word(word) => Sort::BitVec(word.bits),
        }
    }

    pub fn ty(self) -> Type {
        match self {
            Sort::Bool => Type::Bool,
            Sort::Int => Type::Int(None),
            Sort::BitVec(bits) => Type::Word(Word { bits, signed: false }),
        }
    }

    pub fn bit_vec(width: u64) -> std::result::Result<Sort, String> {
        match u32::try_from(width) {
            Ok(0) => Err("a bit-vector has at least one bit".into()),
            Ok(width @ 1..=MAX_WIDTH) => Ok(Sort::BitVec(width)),
            _ => Err(format!("this bit-vector is over the limit of {MAX_WIDTH} bits")),
        }
    }

    /// Reads one of the sorts that need no definition.
    pub fn read(command: &Command, at: usize) -> Result<Sort> {
        let words: Vec<&str> = command.elements(at).into_iter().map(|element| command.token(element)).collect();
        match (command.token(at), &words[..]) {
            ("Bool", _) => Ok(Sort::Bool),
            ("Int", _) => Ok(Sort::Int),
            (_, ["_", "BitVec", width]) if width.bytes().all(|byte| byte.is_ascii_digit()) => {
                Sort::bit_vec(width.parse().unwrap_or(u64::MAX)).map_err(|message| command.error(at + 3, message))
            }
            _ => {
                let error = command.error(at, format!("the sort `{}` is not supported", excerpt(command.text_of(at))));
                Err(error.help("the sorts are Bool, Int and (_ BitVec N)"))
            }
        }
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Sort::Bool => f.write_str("Bool"),
            Sort::Int => f.write_str("Int"),
            Sort::BitVec(width) => write!(f, "(_ BitVec {width})"),
        }
    }
}
