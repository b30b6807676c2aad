description: Commands run unasked in a sandbox that can write only to the workspace (Linux, bubblewrap)
extends: standard
plugins:
  - id: workspace
    config: { confine: true }
  - id: sandbox
    name: "@tackle/sandbox"
