/// What a host knows as a turn ends.
#[derive(Debug, Clone, Default)]
pub struct TurnEnd<'a> {
    pub(crate) final_message: Option<&'a str>,
    pub(crate) running: Vec<&'a str>,
    pub(crate) calls_go_on: Option<bool>,
}

impl<'a> TurnEnd<'a> {
    /// The agent's last message to the person. It is read as evidence, and never stored.
    #[must_use]
    pub fn final_message(self, final_message: Option<&'a str>) -> Self {
        Self { final_message, ..self }
    }

    /// The [final message](Self::final_message), if the host gave one.
    pub fn message(&self) -> Option<&'a str> {
        self.final_message
    }

    /// Adds a command that is still running, though its call has returned. Its scripts stay until the next turn ends.
    #[must_use]
    pub fn still_running(mut self, command: &'a str) -> Self {
        self.running.push(command);
        self
    }

    /// Whether a command with no `after` yet may still be running, and so keeps its scripts until that comes or the
    /// next turn ends. Otherwise it was refused or cut short. By default it may where calls are redirected.
    #[must_use]
    pub fn calls_go_on(self, calls_go_on: bool) -> Self {
        Self { calls_go_on: Some(calls_go_on), ..self }
    }
}
