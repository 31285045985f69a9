//! Times as the ledger spells them. Nothing here panics on a time that is out of range.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use time::macros::format_description;

/// Milliseconds since 1970.
pub(crate) type Millis = i64;

const NANOS_PER_MILLI: i128 = 1_000_000;

fn nanos(time: SystemTime) -> i128 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

pub(crate) fn millis(time: SystemTime) -> Millis {
    (nanos(time) / NANOS_PER_MILLI).clamp(Millis::MIN.into(), Millis::MAX.into()) as Millis
}

pub(crate) fn from_millis(time: Millis) -> Option<SystemTime> {
    UNIX_EPOCH.checked_add(Duration::from_millis(time.try_into().ok()?))
}

pub(crate) fn span(length: Duration) -> Millis {
    length.as_millis().try_into().unwrap_or(Millis::MAX)
}

pub(crate) fn parse_millis(text: &str) -> Option<Millis> {
    let time = OffsetDateTime::parse(text, &Rfc3339).ok()?;
    Some(time.unix_timestamp() * 1000 + Millis::from(time.millisecond()))
}

pub(crate) fn parse(text: &str) -> Option<SystemTime> {
    let time = OffsetDateTime::parse(text, &Rfc3339).ok()?;
    let since: time::Duration = time - OffsetDateTime::UNIX_EPOCH;
    let distance: Duration = since.unsigned_abs();
    if since.is_negative() {
        UNIX_EPOCH.checked_sub(distance)
    } else {
        UNIX_EPOCH.checked_add(distance)
    }
}

/// The form of `ts`: UTC, with exactly three decimals.
pub(crate) fn format_millis(time: Millis) -> Option<String> {
    let form =
        format_description!("[year]-[month]-[day]T[hour]:[minute]:[second].[subsecond digits:3]Z");
    let nanos = i128::from(time) * NANOS_PER_MILLI;
    OffsetDateTime::from_unix_timestamp_nanos(nanos).ok()?.format(form).ok()
}

/// RFC 3339 at full precision, so that a file's time comes back exactly.
pub(crate) fn format_exact(time: SystemTime) -> Option<String> {
    OffsetDateTime::from_unix_timestamp_nanos(nanos(time)).ok()?.format(&Rfc3339).ok()
}
