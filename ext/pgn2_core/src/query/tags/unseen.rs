//! The tags that a query compares and that no game has. Any word may name a tag, so only this shows a slip.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::TagCriterion;
use crate::query::Expression;

/// A game without one of these tags may still have its value.
const IMPLIED: [&str; 2] = ["Result", "Date"];

/// Each name, and whether some game has had it.
#[derive(Debug, Default)]
pub struct UnseenTags(Vec<(String, AtomicBool)>);

impl UnseenTags {
    pub fn of(expression: &Expression) -> UnseenTags {
        let mut names = Vec::<&str>::new();
        expression.each_leaf(&mut |leaf| {
            let name = match leaf {
                Expression::Compares(comparison) => &comparison.name,
                Expression::Tags(TagCriterion::Tag(name, _)) => name,
                _ => return,
            };
            if !IMPLIED.iter().chain(&names).any(|known| known.eq_ignore_ascii_case(name)) {
                names.push(name);
            }
        });
        UnseenTags(names.into_iter().map(|name| (name.into(), AtomicBool::default())).collect())
    }

    /// Takes every game, chosen or not, in any order.
    #[inline]
    pub fn note(&self, has_tag: impl Fn(&str) -> bool) {
        for (name, is_seen) in &self.0 {
            if !is_seen.load(Relaxed) && has_tag(name) {
                is_seen.store(true, Relaxed);
            }
        }
    }

    pub fn report(&self) -> Vec<String> {
        self.0.iter().filter(|(_, is_seen)| !is_seen.load(Relaxed)).map(|(name, _)| name.clone()).collect()
    }
}
