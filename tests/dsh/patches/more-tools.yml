# Tools that the web profile's presets have, and the headless profile lacks.
- insert:
    - { id: tool-present, name: '@deepseek-ai/dsh-tool-present' }
    - { id: tool-str-replace-editor, name: '@deepseek-ai/dsh-tool-str-replace-editor' }
