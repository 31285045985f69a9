//! What a host puts into the prompt and the shell's environment.

use scratch_vault_intercept::Session;
use scratch_vault_scratch::{Guidance, SCRATCH_VARIABLE, StrayWrite, VAULT_VARIABLE};

use crate::Engine;
use crate::settings::InterceptMode;

/// What a host can give the model. The default is nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offer {
    run_script: bool,
    variables: bool,
}

impl Offer {
    /// Whether it has the `run_script` tool.
    #[must_use]
    pub fn run_script(self, run_script: bool) -> Self {
        Self { run_script, ..self }
    }

    /// Whether its shell gets [`Engine::variables`] and can write to the scratch folder.
    #[must_use]
    pub fn variables(self, variables: bool) -> Self {
        Self { variables, ..self }
    }
}

impl Engine {
    /// The prompt section, unless the settings turn it off. It names no path, so hosts can cache it.
    pub fn guidance(&self, session: &Session, offer: Offer) -> Option<String> {
        let engine = self.for_session(session);
        let settings = engine.settings();
        let stray = match settings.intercept_mode {
            _ if engine.loaded.broken || !settings.intercept_writes => StrayWrite::Left,
            InterceptMode::Deny => StrayWrite::Denied,
            InterceptMode::Redirect
                if settings.review && (settings.lend_scripts || !session.is_in_place()) =>
            {
                StrayWrite::Collected
            }
            InterceptMode::Redirect | InterceptMode::Report => StrayWrite::Left,
        };
        let guidance = Guidance::new(stray)
            .run_script(offer.run_script && settings.register_run_script)
            .variable(offer.variables && settings.expose_env);
        (settings.enabled && settings.inject_prompt).then(|| guidance.to_string())
    }

    /// `DSH_SCRATCH` and `DSH_VAULT`, unless the settings turn them off. The scratch folder is made first, and its
    /// variable is left out if that fails.
    pub fn variables(&self, session: &Session) -> Vec<(&'static str, String)> {
        let engine = self.for_session(session);
        if !engine.settings().enabled || !engine.settings().expose_env {
            return Vec::new();
        }
        let scratch = engine.interceptor.scratch_dir(session);
        let scratch =
            scratch.create().ok().map(|()| (SCRATCH_VARIABLE, scratch.path().to_string()));
        scratch.into_iter().chain([(VAULT_VARIABLE, engine.vault().dir().to_string())]).collect()
    }
}
