//! Works out a settings file's new text, and replaces the file with it.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_system::Replacement;

use super::Part;
use super::receipt::Receipt;

/// One file's text before and after. `None` is a file that does not exist.
#[derive(Debug)]
pub struct Change {
    pub file: Utf8PathBuf,
    /// What the file holds of ours.
    pub labels: Vec<&'static str>,
    pub before: Option<String>,
    pub after: Option<String>,
    /// What keeps the host from reading the file.
    pub unreadable: Option<&'static str>,
    /// Whether a new file is for this user alone. Hosts come to keep keys in their settings.
    private: bool,
    receipt: ReceiptStep,
}

#[derive(Debug)]
enum ReceiptStep {
    Keep,
    Write(Receipt),
    Discard,
}

impl Change {
    /// The changes that add the parts, one for each file.
    pub fn adding(parts: &[Box<dyn Part>], binary: &Utf8Path) -> anyhow::Result<Vec<Self>> {
        Self::for_each_file(parts, |change, parts| {
            let before = change.before.as_deref();
            let after = edit(before, parts, |part, text| part.add(text, binary))?;
            if edit(before, parts, |part, text| part.remove(text))?.as_deref() == before {
                let removed = edit(after.as_deref(), parts, |part, text| part.remove(text))?;
                change.receipt = Receipt::between(removed.as_deref(), before)
                    .map_or(ReceiptStep::Discard, ReceiptStep::Write);
            }
            change.unreadable = parts.iter().find_map(|part| part.unreadable(after.as_deref()?));
            change.after = after;
            Ok(())
        })
    }

    /// The changes that remove the parts, one for each file.
    pub fn removing(parts: &[Box<dyn Part>], vault: &Utf8Path) -> anyhow::Result<Vec<Self>> {
        Self::for_each_file(parts, |change, parts| {
            change.after = edit(change.before.as_deref(), parts, |part, text| part.remove(text))?;
            if change.is_needed() {
                let receipt = Receipt::load(vault, &change.file);
                let original = receipt.and_then(|it| it.restore(change.after.as_deref()));
                change.after = original.or(change.after.take());
                // A link is the user's doing, so it stays, and has to lead to something readable.
                if change.after.is_none() && change.file.is_symlink() {
                    change.after = Some(parts[0].blank().to_owned());
                }
            }
            change.receipt = ReceiptStep::Discard;
            Ok(())
        })
    }

    /// The change that gives a file of our own this content, or removes it.
    pub fn replacing(
        file: Utf8PathBuf,
        label: &'static str,
        after: Option<String>,
    ) -> anyhow::Result<Self> {
        let (before, receipt) = (read(&file)?, ReceiptStep::Keep);
        Ok(Self {
            file,
            labels: vec![label],
            before,
            after,
            unreadable: None,
            private: false,
            receipt,
        })
    }

    /// Parts that share a file stand next to each other.
    fn for_each_file(
        parts: &[Box<dyn Part>],
        plan: impl Fn(&mut Self, &[Box<dyn Part>]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<Self>> {
        let plan_file = |parts: &[Box<dyn Part>]| {
            let file = parts[0].file();
            let mut change = Self {
                file: file.to_owned(),
                labels: parts.iter().map(|part| part.label()).collect(),
                before: read(file)?,
                after: None,
                unreadable: None,
                private: true,
                receipt: ReceiptStep::Keep,
            };
            plan(&mut change, parts)
                .and_then(|()| change.ensure_writable())
                .with_context(|| format!("nothing was changed, because of {file}"))?;
            Ok(change)
        };
        parts.chunk_by(|a, b| a.file() == b.file()).map(plan_file).collect()
    }

    pub fn is_needed(&self) -> bool {
        self.before != self.after
    }

    /// A rename would replace a read-only file, but someone made it so for a reason.
    fn ensure_writable(&self) -> anyhow::Result<()> {
        let locked = fs::metadata(&self.file).is_ok_and(|found| found.permissions().readonly());
        ensure!(!(locked && self.is_needed()), "it is read-only");
        Ok(())
    }

    pub fn apply(&self, vault: &Utf8Path) -> anyhow::Result<()> {
        if self.is_needed() {
            self.replace().with_context(|| format!("cannot write {}", self.file))?;
        }
        // A receipt only serves the file's layout, so failing to keep one is no reason to stop.
        let _ = match &self.receipt {
            ReceiptStep::Keep => Ok(()),
            ReceiptStep::Write(receipt) => receipt.save(vault, &self.file),
            ReceiptStep::Discard => Receipt::discard(vault, &self.file),
        };
        Ok(())
    }

    fn replace(&self) -> anyhow::Result<()> {
        let unchanged = || {
            ensure!(read(&self.file)? == self.before, "another program just changed it; try again");
            Ok(())
        };
        let Some(text) = &self.after else {
            unchanged()?;
            return Ok(fs::remove_file(&self.file)?);
        };
        let replacement = Replacement::prepare(&self.file, text.as_bytes(), self.private)?;
        unchanged()?;
        Ok(replacement.commit()?)
    }
}

/// A file's text, or `None` if there is no such file.
pub fn read(file: &Utf8Path) -> anyhow::Result<Option<String>> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => text.map(Some).with_context(|| format!("cannot read {file}")),
    }
}

/// A file's text as parts see it, which is empty if there is no such file.
pub fn read_body(file: &Utf8Path) -> anyhow::Result<String> {
    Ok(body(&read(file)?.unwrap_or_default()))
}

/// The text as parts see it: without a byte-order mark, and with LF if every line ends in CRLF.
pub fn body(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if uses_crlf(text) { text.replace("\r\n", "\n") } else { text.to_owned() }
}

fn uses_crlf(text: &str) -> bool {
    text.contains('\n') && text.matches('\n').count() == text.matches("\r\n").count()
}

/// Runs `step` for each part on the text's body, and puts back what [`body`] took away.
fn edit(
    text: Option<&str>,
    parts: &[Box<dyn Part>],
    step: impl Fn(&dyn Part, &str) -> anyhow::Result<String>,
) -> anyhow::Result<Option<String>> {
    let whole = text.unwrap_or_default();
    let old = body(whole);
    let new = parts.iter().try_fold(old.clone(), |text, part| step(part.as_ref(), &text))?;
    Ok(if new == old {
        text.map(str::to_owned)
    } else if new.is_empty() {
        None
    } else {
        let mark = if whole.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        Some(mark.to_owned() + &if uses_crlf(whole) { new.replace('\n', "\r\n") } else { new })
    })
}
