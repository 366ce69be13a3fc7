//! A puzzle or a solution as a picture.

pub mod svg;
