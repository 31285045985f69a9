//! The outcome of one of `doctor`'s checks.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Check {
    pub status: Status,
    pub detail: String,
    #[serde(rename = "mend", skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Warning,
    Failed,
}

impl Check {
    pub fn ok(detail: impl Into<String>) -> Self {
        Self { status: Status::Ok, detail: detail.into(), fix: None }
    }

    pub fn warning(detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status: Status::Warning, detail: detail.into(), fix: Some(fix.into()) }
    }

    pub fn failed(detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status: Status::Failed, detail: detail.into(), fix: Some(fix.into()) }
    }
}
