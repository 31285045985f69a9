//! `readFile`: a file of the vault, or one that a review has judged, in a form that can be shown.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use camino::Utf8Path;
use scratch_vault_classify::review::Outcome;
use scratch_vault_plugin::text::as_text;
use scratch_vault_plugin::{Engine, Error, Session};
use scratch_vault_system::Folder;
use serde_json::{Value, json};

use super::history::millis;
use super::wire::Failure;

const MAX_TEXT_BYTES: usize = 256 << 10;
const MAX_IMAGE_BYTES: u64 = 16 << 20;
/// SVG is not among them: it is text, and can hold a script.
const IMAGE_TYPES: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("bmp", "image/bmp"),
];

pub fn read_file(engine: &Engine, session: &Session, name: &str) -> Result<Value, Failure> {
    let engine = engine.for_session(session);
    let view = engine.interceptor().view(session.workspace()).map_err(Error::from)?;
    let stays = view.judgement(name).is_some_and(|judged| judged.outcome() != Outcome::SetAside);
    if stays && session.workspace().join(name).is_file() {
        let bytes = read_inside(session.workspace(), name, MAX_IMAGE_BYTES + 1)
            .map_err(|error| Failure::failed(format!("cannot read {name}: {error}")))?;
        return Ok(shown(name, &bytes));
    }
    let (vault, entry) = (engine.vault(), engine.find(session, name)?);
    let mut answer = shown(entry.original_path(), &vault.content(&entry).map_err(Error::from)?);
    let revisions = vault.revisions(&entry).map_err(Error::from)?;
    let described = revisions.iter().filter(|it| it.stored()).map(
        |it| json!({ "id": it.id(), "time": it.timestamp().map(millis), "bytes": it.bytes() }),
    );
    answer["revisions"] = described.collect();
    Ok(answer)
}

/// Never through a link that leads out of the workspace.
pub fn read_inside(workspace: &Utf8Path, path: &str, limit: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Folder::open(workspace)?.read(path)?.0.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn shown(path: &str, bytes: &[u8]) -> Value {
    let extension = Utf8Path::new(path).extension().unwrap_or_default();
    let image = IMAGE_TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
    match (image, as_text(&bytes[..bytes.len().min(MAX_TEXT_BYTES)])) {
        (_, Some(text)) => json!({ "text": text, "truncated": bytes.len() > MAX_TEXT_BYTES }),
        (Some((_, media_type)), _) if bytes.len() as u64 <= MAX_IMAGE_BYTES => {
            json!({ "image": { "mediaType": media_type, "base64": BASE64_STANDARD.encode(bytes) } })
        }
        _ => json!({}),
    }
}
