description: The everyday tools, with project instructions, skills and compaction
extends: minimal
plugins:
  - id: tool-bash
    config: { jobs: true }
  - id: tool-apply-patch
    name: "@tackle/tool-apply-patch"
  - id: tool-linux-system-info
    name: "@tackle/tool-linux-system-info"
    disabled: !!js process.platform !== 'linux'
  - id: tool-web
    name: "@tackle/tool-web"
  - id: tool-memory
    name: "@tackle/tool-memory"
  - id: tool-sessions
    name: "@tackle/tool-sessions"
  - id: tool-ask
    name: "@tackle/tool-ask"
  - id: policy
    config: { explain: true }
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
  - id: mcp
    name: "@tackle/mcp"
