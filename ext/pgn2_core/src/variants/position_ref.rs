//! A borrowed position of any variant. Where a loop knows that it has standard chess, asking this costs nothing.

use std::ops::Deref;

use super::{AnyPosition, VariantPosition};
use crate::rules::{Position, Setup};

#[derive(Clone, Copy)]
pub enum PositionRef<'a> {
    Standard(&'a Position),
    Variant(&'a VariantPosition),
}

impl<'a> PositionRef<'a> {
    #[inline(always)]
    pub fn standard(self) -> Option<&'a Position> {
        if let PositionRef::Standard(position) = self { Some(position) } else { None }
    }

    #[inline(always)]
    pub fn copied(self) -> AnyPosition {
        match self {
            PositionRef::Standard(position) => AnyPosition::Standard(*position),
            PositionRef::Variant(position) => AnyPosition::Variant(*position),
        }
    }
}

impl Deref for PositionRef<'_> {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        match self {
            PositionRef::Standard(position) => position,
            PositionRef::Variant(position) => position,
        }
    }
}

impl<'a> From<&'a Position> for PositionRef<'a> {
    #[inline(always)]
    fn from(position: &'a Position) -> PositionRef<'a> {
        PositionRef::Standard(position)
    }
}

impl<'a> From<&'a AnyPosition> for PositionRef<'a> {
    #[inline(always)]
    fn from(position: &'a AnyPosition) -> PositionRef<'a> {
        match position {
            AnyPosition::Standard(position) => PositionRef::Standard(position),
            AnyPosition::Variant(position) => PositionRef::Variant(position),
        }
    }
}
