description: Files, search and a shell, in seven tools
extends: base
plugins:
  - id: tool-fs
    name: "@tackle/tool-fs"
  - id: tool-grep
    name: "@tackle/tool-grep"
  - id: tool-bash
    name: "@tackle/tool-bash"
  - id: overview
    name: "@tackle/overview"
