description: The model calls the standard tools from code, through run_code alone
extends: standard
plugins:
  - id: code-mode
    name: "@tackle/code-mode"
