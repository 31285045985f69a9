//! The invariants, on valid commands and on damaged ones.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use scratch_vault_shellrewrite::{Shell, analyze};

use crate::support::{generate, invariants, seeded};

/// A command with a few of its characters replaced by ones that matter to a lexer.
fn damaged(commands: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let noise = select("'\"`\\$(){}[]<>|&;#*@,=~ \n\r\0‘”é".chars().collect::<Vec<_>>());
    (commands, prop::collection::vec((any::<Index>(), noise), 0..4)).prop_map(
        |(command, changes)| {
            let mut chars: Vec<char> = command.replace("WS", "/ws").chars().collect();
            for (at, c) in changes {
                *at.get_mut(&mut chars) = c;
            }
            chars.into_iter().collect()
        },
    )
}

#[test]
fn what_is_unknown_is_in_no_reported_path() {
    invariants::check(Shell::Bash, "mv $(./_r.sh) $PWDcp $(ls)/x; mv tmp/* /x/$y/; ./$(ls)");
    invariants::check(Shell::PowerShell, "New-Item -i if (,'b') { python _p.py }");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn bash_keeps_the_invariants(command in damaged(generate::bash())) {
        invariants::check(Shell::Bash, &command);
    }

    #[test]
    fn powershell_keeps_the_invariants(command in damaged(generate::powershell())) {
        invariants::check(Shell::PowerShell, &command);
    }

    #[test]
    fn valid_commands_are_not_declined(bash in generate::bash(), pwsh in generate::powershell()) {
        prop_assert_eq!(analyze(&bash, &crate::support::bash()).declined(), None);
        prop_assert_eq!(analyze(&pwsh, &crate::support::pwsh()).declined(), None);
    }
}
