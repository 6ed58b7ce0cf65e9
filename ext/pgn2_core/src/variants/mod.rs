//! Lichess's seven variants, as a layer above standard chess.
//!
//! [`Rules`] asks the questions that they answer differently, and each variant's file gives only its own answers.
//! A [`VariantSetup`] becomes an [`AnyPosition`], which hands standard chess straight down to `rules`.

mod antichess;
mod any_move;
mod any_position;
mod atomic;
mod crazyhouse;
mod fen;
mod horde;
mod king_of_the_hill;
mod position;
mod position_ref;
mod racing_kings;
mod rules;
mod setup;
mod three_check;

pub use any_move::AnyMove;
pub use any_position::AnyPosition;
pub use position::VariantPosition;
pub use position_ref::PositionRef;
pub use rules::End;
use rules::Rules;
pub use setup::{Extras, VariantSetup};

/// Chess960 is standard chess from another start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Standard,
    Crazyhouse,
    Atomic,
    Antichess,
    KingOfTheHill,
    ThreeCheck,
    Horde,
    RacingKings,
}

/// For each variant: its symbol, Lichess's `Variant` tag, and its names as [`fold`] leaves them.
const NAMES: [(&str, &str, &[&str]); 8] = [
    ("standard", "Standard", &["standard"]),
    ("crazyhouse", "Crazyhouse", &["crazyhouse", "zh"]),
    ("atomic", "Atomic", &["atomic"]),
    ("antichess", "Antichess", &["antichess"]),
    ("king_of_the_hill", "King of the Hill", &["kingofthehill", "koth"]),
    ("three_check", "Three-check", &["threecheck", "3check"]),
    ("horde", "Horde", &["horde"]),
    ("racing_kings", "Racing Kings", &["racingkings"]),
];

impl Variant {
    /// A stored key depends on this order.
    pub const ALL: [Variant; 8] = [
        Variant::Standard,
        Variant::Crazyhouse,
        Variant::Atomic,
        Variant::Antichess,
        Variant::KingOfTheHill,
        Variant::ThreeCheck,
        Variant::Horde,
        Variant::RacingKings,
    ];

    /// In any case and spacing.
    pub fn named(name: &str) -> Option<Variant> {
        let name = fold(name);
        Variant::ALL.into_iter().find(|&variant| NAMES[variant as usize].2.contains(&name.as_str()))
    }

    pub fn symbol(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The value of its `Variant` tag.
    pub fn title(self) -> &'static str {
        NAMES[self as usize].1
    }

    #[inline(always)]
    pub fn is_standard(self) -> bool {
        self == Variant::Standard
    }

    pub fn has_pockets(self) -> bool {
        self.rules().has_pockets()
    }

    pub fn counts_checks(self) -> bool {
        self.rules().counts_checks()
    }

    #[inline(always)]
    fn rules(self) -> &'static dyn Rules {
        match self {
            Variant::Standard => &rules::Standard,
            Variant::Crazyhouse => &crazyhouse::Crazyhouse,
            Variant::Atomic => &atomic::Atomic,
            Variant::Antichess => &antichess::Antichess,
            Variant::KingOfTheHill => &king_of_the_hill::KingOfTheHill,
            Variant::ThreeCheck => &three_check::ThreeCheck,
            Variant::Horde => &horde::Horde,
            Variant::RacingKings => &racing_kings::RacingKings,
        }
    }
}

/// Only the letters and digits of a name, in lower case.
pub fn fold(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}
