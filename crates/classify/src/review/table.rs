//! The one table that turns a file's three signals into an outcome.

use super::Outcome::{self, Keep, Name, SetAside};
use super::signals::{Grade, Use, Wanted};

pub(super) fn outcome(wanted: Wanted, name: Grade, used: Use) -> Outcome {
    #[rustfmt::skip]
    let row = match name {
        //                Unseen  Made      Used      Spent
        Grade::Plain  => [Keep,   Keep,     Keep,     Keep],
        Grade::Loose  => [Keep,   Keep,     Keep,     Name],
        Grade::Faint  => [Keep,   Keep,     Name,     SetAside],
        Grade::Hinted => [Keep,   Name,     Name,     SetAside],
        Grade::Likely => [Name,   Name,     Name,     Name],
        Grade::Sure   => [Name,   SetAside, SetAside, SetAside],
    };
    let most = match wanted {
        Wanted::No => SetAside,
        Wanted::Maybe => Name,
        Wanted::Yes => Keep,
    };
    row[used as usize].min(most)
}
