//! The edits of a draft's tags and result. A name finds its tag in any case.

use std::borrow::Cow;

use super::Names;
use crate::pgn::write::{Draft, ROSTER};
use crate::pgn::{GameResult, standard, starting_position, vocabulary};
use crate::variants::Variant;

/// The tags that say what the moves mean.
const SETUP_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];
/// The tags that say how and where the game ended.
const ENDING_TAGS: [&str; 2] = ["Termination", "CurrentPosition"];
const RENAMED_TAGS: [&str; 3] = ["White", "Black", "Event"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TagRefusal {
    #[error("{0:?} is not a tag's name: use letters, digits and underscores")]
    Name(String),
    #[error("the {0} tag cannot be set, because the moves depend on it")]
    Setup(String),
    #[error("{0:?} is not a result: one of 1-0, 0-1, 1/2-1/2, *")]
    Result(String),
    #[error("{0:?} is not a date: write it as 2024.05.31, with ?? for what is unknown")]
    Date(String),
    #[error("the {0} tag is set twice")]
    SetTwice(String),
}

#[derive(Debug, Default)]
pub struct TagEdits {
    set: Vec<(String, String)>,
    result: Option<GameResult>,
    /// As export format spells them.
    dropped: Vec<String>,
    kept: Option<Vec<String>>,
    pub names: Names,
}

impl TagEdits {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), TagRefusal> {
        let name = ROSTER.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
        if standard::tag_name(name) != name {
            return Err(TagRefusal::Name(name.into()));
        }
        if is_among(name, &SETUP_TAGS) {
            return Err(TagRefusal::Setup(name.into()));
        }
        if self.set.iter().any(|(known, earlier)| known.eq_ignore_ascii_case(name) && earlier != value) {
            return Err(TagRefusal::SetTwice(name.into()));
        }
        if standard::tag_value(name, value).is_partial {
            return Err(TagRefusal::Date(value.into()));
        }
        if name == "Result" {
            self.result =
                Some(vocabulary::result(value.as_bytes()).ok_or_else(|| TagRefusal::Result(value.into()))?);
        }
        self.set.push((name.into(), value.into()));
        Ok(())
    }

    pub fn drop(&mut self, names: &[String]) -> Result<(), TagRefusal> {
        self.dropped = spelled(names)?;
        Ok(())
    }

    pub fn keep_only(&mut self, names: &[String]) -> Result<(), TagRefusal> {
        self.kept = Some(spelled(names)?);
        Ok(())
    }

    /// Whether the tag is left out of every game, and not set again.
    pub(super) fn drops(&self, name: &str) -> bool {
        let may_stay = is_among(name, &ROSTER) || is_among(name, &SETUP_TAGS);
        let is_set = self.set.iter().any(|tag| tag.0.eq_ignore_ascii_case(name));
        standard::tag_name(name) == name && !self.wants(name) && !may_stay && !is_set
    }

    pub(super) fn leave_out(&self, draft: &mut Draft, spared: Option<&str>) {
        if self.dropped.is_empty() && self.kept.is_none() {
            return;
        }
        let start = draft.start;
        let is_needed = |name: &str, value: &str| match name {
            _ if name.eq_ignore_ascii_case("FEN") => {
                start.is_none_or(|start| start != start.variant().start())
            }
            _ if name.eq_ignore_ascii_case("Variant") => {
                starting_position(None, Some(value)) != Ok(Variant::Standard.start())
            }
            _ => is_among(name, &ROSTER),
        };
        let is_spared = |name: &str| spared.is_some_and(|spared| spared.eq_ignore_ascii_case(name));
        draft.tags.retain(|(name, value)| self.wants(name) || is_needed(name, value) || is_spared(name));
        // Export format would bring in a tag for what a date or a result says beyond the standard's form.
        for (name, value) in &mut draft.tags {
            let standard = match &**name {
                "Result" => Some(draft.result.as_str().into()),
                _ => Some(standard::tag_value(name, value)).filter(|it| it.is_partial).map(|it| it.text),
            };
            let wants_original = || !is_spared(name) && self.wants(&format!("Original{name}"));
            if let Some(standard) = standard.filter(|text| text != value && !wants_original()) {
                *value = standard.into_owned().into();
            }
        }
    }

    fn wants(&self, name: &str) -> bool {
        let name = standard::tag_name(name);
        !is_among(&name, &self.dropped) && self.kept.as_ref().is_none_or(|kept| is_among(&name, kept))
    }

    /// Tells whether any name was in the table.
    pub(super) fn rename<'a>(&'a self, draft: &mut Draft<'a>) -> bool {
        if self.names.is_empty() {
            return false;
        }
        let mut is_renamed = false;
        for (_, value) in draft.tags.iter_mut().filter(|tag| is_among(&tag.0, &RENAMED_TAGS)) {
            if let Some(new) = self.names.get(value) {
                (*value, is_renamed) = (new.into(), true);
            }
        }
        is_renamed
    }

    pub(super) fn set_values<'a>(&'a self, draft: &mut Draft<'a>) {
        for (name, value) in &self.set {
            // A tag that is there keeps its spelling, so that `eco` does not replace `ECO`.
            let known =
                draft.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name) && !ROSTER.contains(&&**name));
            put(draft, known.map_or(name.into(), |tag| tag.0.clone()), value.into());
        }
        if let Some(result) = self.result {
            set_result(draft, result);
        }
    }
}

/// Adds a tag, in place of all with its name.
pub(super) fn put<'a>(draft: &mut Draft<'a>, name: Cow<'a, str>, value: Cow<'a, str>) {
    draft.tags.retain(|tag| !tag.0.eq_ignore_ascii_case(&name));
    draft.tags.push((name, value));
}

/// For a game that has lost its last moves.
pub(super) fn reopen(draft: &mut Draft) {
    draft.tags.retain(|tag| !is_among(&tag.0, &ENDING_TAGS));
    set_result(draft, GameResult::Unknown);
}

/// Gives it the result on the board. The termination of another result goes, unless it is true of this one too.
pub(super) fn correct_result(draft: &mut Draft, result: GameResult) {
    if draft.result != result {
        draft.tags.retain(|(name, value)| {
            !name.eq_ignore_ascii_case("Termination") || value.eq_ignore_ascii_case("normal")
        });
    }
    set_result(draft, result);
}

/// A tag that says more than a result is left for export format to keep.
fn set_result(draft: &mut Draft, result: GameResult) {
    draft.result = result;
    for (_, value) in draft.tags.iter_mut().filter(|tag| tag.0.eq_ignore_ascii_case("Result")) {
        if vocabulary::result(value.as_bytes()).is_some() {
            *value = result.as_str().into();
        }
    }
}

fn is_among(name: &str, names: &[impl AsRef<str>]) -> bool {
    names.iter().any(|known| known.as_ref().eq_ignore_ascii_case(name))
}

fn spelled(names: &[String]) -> Result<Vec<String>, TagRefusal> {
    let spell = |name: &String| match !name.is_empty() && name.bytes().all(vocabulary::is_name_byte) {
        true => Ok(standard::tag_name(name).into_owned()),
        false => Err(TagRefusal::Name(name.clone())),
    };
    names.iter().map(spell).collect()
}
