# PowerShell in place of bash, as on Windows.
- { id: bash-sandbox, disabled: true }
- { id: tool-bash, disabled: true }
- { id: pwsh-sandbox, disabled: false }
- { id: tool-pwsh, disabled: false }
