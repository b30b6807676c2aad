import type { Catalog } from '@tackle/host/internal'

const words = (text: string) => text.trim().split(/\s+/)

/** The names of the first release. Never add to them: a user may already have any other. */
export const RESERVED_NAMES: Catalog['reservedNames'] = {
  row: words(`
    model-openai model-anthropic workspace policy approval sandbox instructions skills compaction code-mode mcp
    tool-fs tool-grep tool-bash tool-apply-patch tool-linux-system-info tool-web tool-memory tool-sessions`),
  tool: words(`
    read_file write_file edit_file list_files glob_files grep bash process apply_patch linux_system_info
    web_fetch web_search memory_search memory_get policy_explain skill run_code
    session_status sessions_list sessions_history sessions_send sessions_spawn`),
  command: words('compact undo'),
  preset: words('base minimal standard readonly sandboxed code'),
}
