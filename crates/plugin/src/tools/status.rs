//! `scratch_status`.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use scratch_vault_intercept::{Session, Sighting};
use serde::Serialize;

use super::Stats;
use crate::settings::{PROJECT_FILE, Source};
use crate::{Engine, Error};

/// The result of `scratch_status`. Fields that bear a setting's name hold its value.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Status {
    /// The master switch.
    pub enabled: bool,
    /// Whether it is on, with settings that can be read.
    pub active: bool,
    /// Where this workspace's scratch folders go.
    pub scratch_root: Utf8PathBuf,
    /// The vault's folder.
    pub vault_dir: Utf8PathBuf,
    /// The settings file in use, or the one that would be.
    pub config_path: Utf8PathBuf,
    /// The project's settings file, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_config_path: Option<Utf8PathBuf>,
    /// Which file set each key. A key that is not here has its default.
    pub config_sources: BTreeMap<&'static str, Source>,
    /// What is wrong with the settings.
    pub config_warnings: Vec<String>,
    /// Whether calls are inspected.
    pub intercept_writes: bool,
    /// `redirect`, `deny` or `report`.
    pub intercept_mode: &'static str,
    /// Whether commands are rewritten.
    pub rewrite_shell: bool,
    /// Whether scripts are lent.
    pub lend_scripts: bool,
    /// Whether the prompt gets a section.
    pub inject_prompt: bool,
    /// Whether the shell gets the variables.
    pub expose_env: bool,
    /// Whether retention runs by itself.
    pub auto_purge: bool,
    /// How long entries are kept.
    pub retain_days: serde_json::Number,
    /// The extensions of scripts.
    pub script_extensions: Vec<String>,
    /// The paths that are always kept.
    pub exclude_globs: Vec<String>,
    /// The calling session.
    pub session_id: String,
    /// Its workspace.
    pub workspace_root: Utf8PathBuf,
    /// Its scratch folder.
    pub scratch_dir: Utf8PathBuf,
    /// Whether no place outside the workspace could be found for that.
    pub scratch_dir_inside_workspace: bool,
    /// How DSH named the workspace. Only its adapter can say, and fills this in.
    pub session_shape: SessionShape,
    /// The vault in three numbers.
    pub stats: Stats,
    /// The size of all stored scripts.
    pub disk_usage_bytes: u64,
    /// The files that `report` or `deny` mode has seen in this workspace, newest first.
    pub reported: Vec<Reported>,
}

/// Where a DSH session had its workspace.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SessionShape {
    /// In `session.header.cwd`.
    pub has_header_cwd: bool,
    /// In `session.cwd`.
    pub has_flat_cwd: bool,
}

/// A file that would have been moved.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reported {
    /// When it was written, in RFC 3339.
    pub ts: String,
    /// By which session.
    pub session_id: String,
    /// Its path in the workspace.
    pub path: String,
    /// The rule that matched.
    pub rule: String,
    /// The rule's explanation.
    pub reason: String,
}

impl Engine {
    /// `scratch_status`. Creates nothing.
    pub fn status(&self, session: &Session) -> Result<Status, Error> {
        self.for_session(session).own_status(session)
    }

    fn own_status(&self, session: &Session) -> Result<Status, Error> {
        let settings = self.settings();
        let scratch_dir = self.scratch_dir(session);
        let scratch_root = scratch_dir.parent().unwrap_or(&scratch_dir).to_owned();
        let mut config_warnings = self.loaded.warnings.clone();
        if let Some(wanted) =
            settings.scratch_root.as_ref().filter(|wanted| **wanted != scratch_root)
        {
            config_warnings.push(format!(
                "scratchRoot {wanted} is inside this workspace and Git does not ignore it, so {scratch_root} is used"
            ));
        }
        if self.loaded.vault_is_short_lived {
            config_warnings.push(Error::ShortLivedVault(settings.vault_dir.clone()).to_string());
        }
        if self.project_file_has_changed(session) {
            config_warnings.push(format!(
                "{PROJECT_FILE} was changed during a turn, so the change counts from the next session"
            ));
        }
        let reported = |sighting: Sighting| Reported {
            ts: super::files::rfc3339(sighting.time).unwrap_or_default(),
            session_id: sighting.session,
            path: sighting.file.path().into(),
            rule: sighting.file.rule().into(),
            reason: sighting.file.reason().into(),
        };
        // JavaScript writes a whole number without a fraction.
        let fractional_days = serde_json::Number::from_f64(settings.retain_days)
            .filter(|_| settings.retain_days.fract() != 0.0);
        Ok(Status {
            enabled: settings.enabled,
            active: self.is_active(),
            scratch_root,
            vault_dir: settings.vault_dir.clone(),
            config_path: self.loaded.user_path(),
            project_config_path: self.loaded.project_path.clone(),
            config_sources: self.loaded.sources.clone(),
            config_warnings,
            intercept_writes: settings.intercept_writes,
            intercept_mode: settings.intercept_mode.as_str(),
            rewrite_shell: settings.rewrite_shell,
            lend_scripts: settings.lend_scripts,
            inject_prompt: settings.inject_prompt,
            expose_env: settings.expose_env,
            auto_purge: settings.auto_purge,
            retain_days: fractional_days.unwrap_or((settings.retain_days as u64).into()),
            script_extensions: settings.script_extensions.clone(),
            exclude_globs: settings.exclude_globs.clone(),
            session_id: session.id().to_owned(),
            workspace_root: session.workspace().to_owned(),
            scratch_dir_inside_workspace: scratch_dir.starts_with(session.workspace()),
            scratch_dir,
            session_shape: SessionShape::default(),
            stats: Stats::of(&self.vault().stats()?),
            disk_usage_bytes: self.vault().disk_usage()?,
            reported: self
                .interceptor
                .view(session.workspace())?
                .sightings()
                .into_iter()
                .map(reported)
                .collect(),
        })
    }
}
