//! What lies only in a scratch folder is a last copy, and the temporary folder may be wiped at any time.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_intercept::Session;
use scratch_vault_scratch::{Contents, ScratchFile};
use scratch_vault_store::{Draft, Entry, Query, sha256_hex};
use scratch_vault_system::Folder;

use super::Engine;
use crate::Error;
use crate::text::{first_few, plain};

/// The most that is archived of one folder.
const MAX_FILES: usize = 100;
const MAX_BYTES: u64 = 32 << 20;
/// In a folder that holds more than that: the hash of the listing that stands for it in the vault.
const LISTED: &str = ".scratch-vault-listed";

/// One folder, and what the vault has from its session.
struct Sweep<'a> {
    engine: &'a Engine,
    folder: &'a Utf8Path,
    session_id: &'a str,
    known: Vec<Entry>,
}

impl Engine {
    /// Archives what is new in the session's scratch folder. Returns a sentence about the files
    /// that the final message points to, and that could not be archived.
    pub(super) fn archive_scratch_files(
        &self,
        session: &Session,
        message: &str,
    ) -> Result<Option<String>, Error> {
        let folder = self.interceptor.scratch_dir(session).path().to_owned();
        let mut files = Contents::of(&folder, false).files;
        if files.is_empty() || !self.is_active() {
            return Ok(None);
        }
        let is_named =
            |file: &ScratchFile| file.place.file_name().is_some_and(|it| message.contains(it));
        files.sort_by_cached_key(|file| !is_named(file));
        let engine = self.current();
        let sweep = Sweep::of(&engine, &folder, session.id())?;
        let (taken, left_out) = sweep.choose(&files);
        let vault = engine.vault().clone().lock_timeout(session.wait_limit() / 4);
        if !taken.is_empty() {
            let repository = engine.interceptor.repository(session);
            let belonging = |draft: Draft| {
                repository.iter().fold(draft.workspace(session.workspace()), Draft::repository)
            };
            sweep.archive(&vault, &taken, belonging)?;
        }

        let named: Vec<&str> =
            left_out.into_iter().filter(|it| is_named(it)).map(|it| it.place.as_str()).collect();
        Ok((!named.is_empty()).then(|| {
            let names = first_few(named.into_iter(), 3);
            plain(&format!(
                "too large to archive, so only in the temporary folder {folder}: {names}."
            ))
            .into_owned()
        }))
    }

    /// Sees to it that removing the folders which are idle since `cutoff` loses nothing unannounced.
    ///
    /// A folder that cannot be archived whole gets a listing in the vault, which is a last copy
    /// with its notice and its pin. Writing to the folder makes it not idle until that has gone.
    pub(super) fn secure_idle_folders(&self, cutoff: SystemTime) -> Result<(), Error> {
        for folder in self.interceptor.idle_folders(cutoff)? {
            let contents = Contents::of(&folder, true);
            if contents.files.is_empty() && !contents.is_partial {
                continue;
            }
            let sweep = Sweep::of(self, &folder, folder.file_name().unwrap_or_default())?;
            let like = sweep.known.first();
            let belonging = |draft: Draft| {
                let draft =
                    like.and_then(Entry::workspace).into_iter().fold(draft, Draft::workspace);
                like.and_then(Entry::repository).into_iter().fold(draft, Draft::repository)
            };
            let (listing, marker) = (listing(&folder, &contents), folder.join(LISTED));
            let hash = sha256_hex(listing.as_bytes());
            if std::fs::read(&marker).is_ok_and(|listed| listed == hash.as_bytes()) {
                if self.vault().latest_revision(&file_id(&folder))?.is_none() {
                    continue;
                }
            } else {
                let (taken, left_out) = sweep.choose(&contents.files);
                if left_out.is_empty()
                    && !contents.is_partial
                    && sweep.archive(self.vault(), &taken, belonging)?
                {
                    continue;
                }
                let draft = sweep
                    .draft(&folder)
                    .purpose("the list of a scratch folder, which goes when this does");
                self.vault().record(&belonging(draft), listing.as_bytes())?;
            }
            scratch_vault_system::replace(&marker, hash.as_bytes()).map_err(|cause| {
                Error::NotKept { path: folder.clone(), cause: cause.to_string() }
            })?;
        }
        Ok(())
    }
}

impl<'a> Sweep<'a> {
    fn of(engine: &'a Engine, folder: &'a Utf8Path, session_id: &'a str) -> Result<Self, Error> {
        let items =
            engine.vault().list(&Query::new().session(session_id).one_per_script(true))?.items;
        let known =
            items.into_iter().map(|item| item.entry).filter(|it| it.stored() && !it.is_inline());
        Ok(Self { engine, folder, session_id, known: known.collect() })
    }

    /// The files to read, and those that are past the limits. The rest are archived as they are.
    fn choose<'f>(&self, files: &'f [ScratchFile]) -> (Vec<&'f ScratchFile>, Vec<&'f ScratchFile>) {
        let stamps: HashMap<&str, _> =
            self.known.iter().map(|it| (it.original_path(), (it.bytes(), it.modified()))).collect();
        let (mut taken, mut left_out) = (Vec::new(), Vec::new());
        let (mut count, mut bytes) = (0, 0);
        for file in files {
            let size = file.metadata.len();
            let stamp = (size, file.metadata.modified().ok());
            let fits = count < MAX_FILES
                && bytes + size <= MAX_BYTES
                && size <= self.engine.vault().entry_limit();
            if fits {
                (count, bytes) = (count + 1, bytes + size);
            }
            if stamps.get(self.folder.join(&file.place).as_str()) != Some(&stamp) {
                if fits { &mut taken } else { &mut left_out }.push(file);
            }
        }
        (taken, left_out)
    }

    /// Returns whether the vault now has them all.
    fn archive(
        &self,
        vault: &scratch_vault_store::Vault,
        files: &[&ScratchFile],
        belonging: impl Fn(Draft) -> Draft,
    ) -> Result<bool, Error> {
        let folder = Folder::open(self.folder);
        let read = |file: &&ScratchFile| {
            let (mut bytes, size) = (Vec::new(), file.metadata.len());
            let (opened, _) = folder.as_ref().ok()?.read(file.place.as_str()).ok()?;
            (opened.take(size + 1).read_to_end(&mut bytes).ok()? as u64 == size).then_some(bytes)
        };
        let contents: Vec<Option<Vec<u8>>> = files.iter().map(read).collect();
        let archived: HashSet<(&str, &str)> = self
            .known
            .iter()
            .map(|it| (it.scratch_path().unwrap_or(it.original_path()), it.sha256()))
            .collect();
        let mut items = Vec::new();
        for (file, content) in files.iter().zip(&contents) {
            let (path, Some(content)) = (self.folder.join(&file.place), content) else { continue };
            if !archived.contains(&(path.as_str(), &*sha256_hex(content))) {
                let draft = self.draft(&path).scratch_path(&path).private(file.is_moved_in);
                let draft = file.metadata.modified().into_iter().fold(draft, Draft::modified);
                #[cfg(unix)]
                let draft = draft.mode(std::os::unix::fs::MetadataExt::mode(&file.metadata));
                items.push((belonging(draft), &content[..]));
            }
        }
        vault.record_all(&items).into_iter().try_for_each(|outcome| outcome.map(drop))?;
        Ok(contents.iter().all(Option::is_some))
    }

    fn draft(&self, path: &Utf8Path) -> Draft {
        let earlier = self.known.iter().find(|it| it.original_path() == path);
        Draft::new(self.session_id, path.as_str(), "shell")
            .file(earlier.map_or_else(|| file_id(path), |it| it.file_id().to_owned()))
            .rule("scratch-folder")
            .reason("it lay only in the session's scratch folder")
    }
}

/// A scratch folder is one session's, so there a path is one file.
fn file_id(path: &Utf8Path) -> String {
    format!("scratch-{}", &sha256_hex(path.as_str().as_bytes())[..24])
}

fn listing(folder: &Utf8Path, contents: &Contents) -> String {
    let mut text = format!(
        "These files lie only in {folder}.\nThat folder is deleted once this list has gone from the vault.\n\n"
    );
    text.extend(
        contents.files.iter().map(|it| format!("{} ({} bytes)\n", it.place, it.metadata.len())),
    );
    text + if contents.is_partial { "and more\n" } else { "" }
}
