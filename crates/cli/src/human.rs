//! Numbers and times in words.

use std::time::SystemTime;

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// `3 days ago`.
pub fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let units = [
        (365 * 86_400, "year"),
        (30 * 86_400, "month"),
        (86_400, "day"),
        (3600, "hour"),
        (60, "minute"),
    ];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{} ago", count((seconds / length) as usize, unit)),
        None => "just now".into(),
    }
}

/// `in 3 days`, to the nearest day.
pub fn ahead(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::now()).unwrap_or_default().as_secs();
    match (seconds + 43_200) / 86_400 {
        0 => "today".into(),
        days => format!("in {}", count(days as usize, "day")),
    }
}

/// To the second, in UTC. `None` for a time that RFC 3339 cannot write.
pub fn timestamp(time: SystemTime) -> Option<String> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
    OffsetDateTime::from_unix_timestamp(seconds.try_into().ok()?).ok()?.format(&Rfc3339).ok()
}

/// `1.5 KiB`.
pub fn size(bytes: u64) -> String {
    match [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes >> shift > 0)
    {
        Some((shift, unit)) => format!("{:.1} {unit}", bytes as f64 / f64::from(1 << shift)),
        None => format!("{bytes} B"),
    }
}

/// `1 script`, `2 entries`.
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ries"),
        None => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_largest_whole_unit_is_used() {
        let seconds_ago = |seconds| ago(SystemTime::now() - Duration::from_secs(seconds));
        assert_eq!(
            [5, 90, 7300, 200_000].map(seconds_ago),
            ["just now", "1 minute ago", "2 hours ago", "2 days ago"]
        );
        assert_eq!(ago(SystemTime::now() + Duration::from_secs(500)), "just now");
        assert_eq!([0, 1023, 1536, 4 << 20].map(size), ["0 B", "1023 B", "1.5 KiB", "4.0 MiB"]);
        assert_eq!(
            [count(1, "entry"), count(2, "entry"), count(0, "day")],
            ["1 entry", "2 entries", "0 days"]
        );
    }
}
