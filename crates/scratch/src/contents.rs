//! The files that lie in a scratch folder.

use std::fs::Metadata;

use camino::{Utf8Path, Utf8PathBuf};

use crate::ScratchDir;
use crate::dir::{INLINE, MARKER};

/// Says which workspace the folder's copies are of.
const WORKSPACE_MARK: &str = ".workspace";
/// A folder with more than this in it holds a clone or an install, and is not listed to its end.
const MAX_ITEMS: usize = 2000;

/// A regular file in a scratch folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScratchFile {
    /// Its path from the folder.
    pub place: Utf8PathBuf,
    /// Its size, time and mode.
    pub metadata: Metadata,
    /// Whether it is older than the folder, and so was moved there rather than made there.
    pub is_moved_in: bool,
}

/// What a scratch folder holds, but for inline programs and empty files. No link is followed.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// Nearest to the top first, and then by name.
    pub files: Vec<ScratchFile>,
    /// Whether there is more, which could not be listed.
    pub is_partial: bool,
}

impl Contents {
    /// Lists `folder`. With `with_copies`, that includes where the workspace's scripts are kept.
    pub fn of(folder: &Utf8Path, with_copies: bool) -> Self {
        let made = folder.join(MARKER).symlink_metadata().and_then(|it| it.modified()).ok();
        let is_left_out = |place: &Utf8Path| {
            place.as_str().starts_with(MARKER)
                || place == INLINE
                || place == WORKSPACE_MARK
                || (!with_copies && ScratchDir::place_of("x").parent() == Some(place))
        };
        let mut contents = Self::default();
        let (mut places, mut left) =
            (std::collections::VecDeque::from([Utf8PathBuf::new()]), MAX_ITEMS);
        while let Some(above) = places.pop_front() {
            let Ok(items) = folder.join(&above).read_dir_utf8() else {
                contents.is_partial = true;
                continue;
            };
            let items: Vec<_> = items.take(left).collect();
            left -= items.len();
            contents.is_partial |= left == 0 || items.iter().any(Result::is_err);
            let mut items: Vec<_> = items.into_iter().flatten().collect();
            items.sort_by(|a, b| a.file_name().cmp(b.file_name()));
            for item in items {
                let place = above.join(item.file_name());
                match item.metadata() {
                    _ if is_left_out(&place) => {}
                    Ok(found) if found.is_dir() => places.push_back(place),
                    Ok(metadata) if metadata.is_file() && metadata.len() > 0 => {
                        let is_moved_in = metadata.modified().ok() < made;
                        contents.files.push(ScratchFile { place, metadata, is_moved_in });
                    }
                    outcome => contents.is_partial |= outcome.is_err(),
                }
            }
        }
        contents
    }
}
