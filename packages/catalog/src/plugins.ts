import type { CatalogEntry } from '@tackle/host/internal'
import { LIMITS } from './limits.ts'

function entry(folder: string, load: () => Promise<unknown>, tools: string[] = []): CatalogEntry {
  return { name: `@tackle/${folder}`, load, tools, limits: LIMITS[folder] }
}

/** The one list of built-in plugins. Each is imported only when a preset has a row for it. */
export const plugins: readonly CatalogEntry[] = [
  entry('model-openai', () => import('@tackle/model-openai')),
  entry('model-anthropic', () => import('@tackle/model-anthropic')),
  entry('model-responses', () => import('@tackle/model-responses')),
  entry('model-local', () => import('@tackle/model-local')),
  entry('prompt-tools', () => import('@tackle/prompt-tools')),
  entry('short-tools', () => import('@tackle/short-tools')),
  entry('model-scripted', () => import('@tackle/model-scripted')),
  entry('workspace', () => import('@tackle/workspace')),
  entry('policy', () => import('@tackle/policy'), ['policy_explain']),
  entry('approval', () => import('@tackle/approval')),
  entry('sandbox', () => import('@tackle/sandbox')),
  entry('instructions', () => import('@tackle/instructions')),
  entry('overview', () => import('@tackle/overview')),
  entry('skills', () => import('@tackle/skills'), ['skill']),
  entry('commands', () => import('@tackle/commands')),
  entry('hooks', () => import('@tackle/hooks')),
  entry('compaction', () => import('@tackle/compaction')),
  entry('code-mode', () => import('@tackle/code-mode'), ['run_code']),
  entry('mcp', () => import('@tackle/mcp')),
  entry('tool-fs', () => import('@tackle/tool-fs'), [
    'read_file',
    'write_file',
    'edit_file',
    'list_files',
    'glob_files',
  ]),
  entry('tool-grep', () => import('@tackle/tool-grep'), ['grep']),
  entry('tool-bash', () => import('@tackle/tool-bash'), ['bash', 'process']),
  entry('tool-apply-patch', () => import('@tackle/tool-apply-patch'), ['apply_patch']),
  entry('tool-linux-system-info', () => import('@tackle/tool-linux-system-info'), ['linux_system_info']),
  entry('tool-web', () => import('@tackle/tool-web'), ['web_fetch', 'web_search']),
  entry('tool-ask', () => import('@tackle/tool-ask'), ['ask_user']),
  entry('tool-memory', () => import('@tackle/tool-memory'), ['memory_search', 'memory_get']),
  entry('tool-sessions', () => import('@tackle/tool-sessions'), [
    'session_status',
    'sessions_list',
    'sessions_history',
    'sessions_send',
    'sessions_spawn',
  ]),
  entry('channels', () => import('@tackle/channels')),
  entry('tool-message', () => import('@tackle/tool-message'), ['message']),
  entry('tool-cron', () => import('@tackle/tool-cron'), ['cron']),
  { ...entry('tool-browser', () => import('@tackle/tool-browser'), ['browser']), extra: 'browser' },
]
