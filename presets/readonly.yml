description: Reads and searches, but can neither write nor run commands
extends: standard
plugins:
  - id: workspace
    config: { readOnly: true }
  - id: policy
    config:
      tools:
        deny: [write, edit, apply_patch, "group:runtime"]
