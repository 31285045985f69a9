# A host with no shell service.
- { id: bash-sandbox, disabled: true }
- { id: tool-bash, disabled: true }
- { id: permission, disabled: true }
