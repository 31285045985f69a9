//! A [`Revision`] is stored as one array. Every hook process reads one for each held script, and an array is
//! shorter and quicker to parse than named members.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{FileVersion, MatchedRule, Revision, ScratchCopy};

/// Entry, hash, mode, seconds and nanoseconds since 1970, rule, reason, file, repository, scratch copy, folders' modes.
type Row<T, M> = (T, T, u32, u64, u32, T, T, T, Option<T>, ScratchCopy, M);

impl Serialize for Revision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { entry, version, rule, file, repository, copy, folder_modes } = self;
        let time =
            version.modified.duration_since(SystemTime::UNIX_EPOCH).map_err(ser::Error::custom)?;
        let row: Row<&String, &[u32]> = (
            entry,
            &version.sha256,
            version.mode,
            time.as_secs(),
            time.subsec_nanos(),
            &rule.rule,
            &rule.reason,
            file,
            repository.as_ref(),
            *copy,
            folder_modes,
        );
        row.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Revision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (
            entry,
            sha256,
            mode,
            seconds,
            nanos,
            rule,
            reason,
            file,
            repository,
            copy,
            folder_modes,
        ) = Row::<String, _>::deserialize(deserializer)?;
        let modified = Duration::from_secs(seconds)
            .checked_add(Duration::from_nanos(nanos.into()))
            .and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time))
            .ok_or_else(|| de::Error::custom("a file's time is out of range"))?;
        let (version, rule) =
            (FileVersion { sha256, mode, modified }, MatchedRule { rule, reason });
        Ok(Self { entry, version, rule, file, repository, copy, folder_modes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROW: &str =
        r#"["id","hash",420,7,900,"rule","reason","file","repo",{"current":5},[448]]"#;

    #[test]
    fn each_member_has_its_place() {
        let revision: Revision = serde_json::from_str(ROW).unwrap();
        let modified = SystemTime::UNIX_EPOCH + Duration::new(7, 900);
        let expected = Revision {
            entry: "id".into(),
            version: FileVersion { sha256: "hash".into(), mode: 0o644, modified },
            rule: MatchedRule { rule: "rule".into(), reason: "reason".into() },
            file: "file".into(),
            folder_modes: vec![0o700],
            repository: Some("repo".into()),
            copy: ScratchCopy::Current(crate::model::Fingerprint(5)),
        };
        assert_eq!(revision, expected);
        assert_eq!(serde_json::to_string(&revision).unwrap(), ROW);
    }

    #[test]
    fn a_time_out_of_range_is_an_error() {
        let row = ROW.replace(",7,", &format!(",{},", u64::MAX));
        let error = serde_json::from_str::<Revision>(&row).unwrap_err();
        assert!(error.to_string().contains("out of range"), "{error}");
    }
}
