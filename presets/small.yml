description: A few short tools with worked examples, for models of a few billion parameters
extends: base
instructions: |
  Never guess what a file holds or what a command prints: call a tool. Paths are relative to the working folder.
plugins:
  - id: tool-linux-system-info
    name: "@tackle/tool-linux-system-info"
    disabled: !!js process.platform !== 'linux'
  - id: tool-bash
    name: "@tackle/tool-bash"
    config: { jobs: false }
  - id: tool-grep
    name: "@tackle/tool-grep"
  - id: tool-fs
    name: "@tackle/tool-fs"
  - id: policy
    config: { explain: false }
  - id: short-tools
    name: "@tackle/short-tools"
  - id: overview
    name: "@tackle/overview"
    config: { time: false, git: false, maxEntries: 12 }
  - id: instructions
    name: "@tackle/instructions"
  - id: skills
    name: "@tackle/skills"
  - id: commands
    name: "@tackle/commands"
  - id: hooks
    name: "@tackle/hooks"
  - id: compaction
    name: "@tackle/compaction"
