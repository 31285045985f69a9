# The shell of the `minimal` preset, which lives on between calls.
- { id: tool-bash, disabled: true }
- insert:
    - { id: pty, name: '@deepseek-ai/dsh-terminal' }
    - { id: terminal-bash, name: '@deepseek-ai/dsh-terminal-bash' }
    - { id: persistent-bash, name: '@deepseek-ai/dsh-tool-bash-persistent' }
