import type { Tool } from '@tackle/host'
import { matchesWildcard } from '@tackle/text'

const GROUP = 'group:'

/** Each line names one tool. */
const ALIASES = [
  ['read_file', 'read'],
  ['write_file', 'write'],
  ['edit_file', 'edit'],
  ['bash', 'exec'],
  ['apply_patch', 'apply-patch'],
]

/** OpenClaw's present names for two tools. They work one way: an outside tool of such a name gains nothing by it. */
const RENAMED: Record<string, string> = { cron: 'automations', image: 'view_image' }

const GROUPS = {
  runtime: ['bash', 'process'],
  fs: ['read_file', 'write_file', 'edit_file', 'apply_patch', 'list_files', 'glob_files', 'grep'],
  sessions: ['sessions_list', 'sessions_history', 'sessions_send', 'sessions_spawn', 'session_status'],
  memory: ['memory_search', 'memory_get'],
  web: ['web_search', 'web_fetch'],
  ui: ['browser', 'canvas'],
  automation: ['cron', 'gateway'],
  messaging: ['message'],
  nodes: ['nodes'],
}

/** Kept apart from the others, so that an outside tool with one of these names still counts as a plugin's. */
const NEWER_GROUPS = {
  media: ['view_image', 'image_generate', 'music_generate', 'video_generate', 'tts', 'pdf'],
  agents: ['agents_list', 'get_goal', 'create_goal', 'update_goal', 'progress_card', 'ask_user', 'skill_workshop'],
}

/** Tools of OpenClaw's that tackle lacks. Naming one is no typo, and nothing is taken for a typo of one. */
export const FOREIGN_TOOLS = new Set([
  ...Object.values(NEWER_GROUPS)
    .flat()
    .filter((name) => name !== 'ask_user'),
  'code_execution',
  'x_search',
  'computer',
  'heartbeat_respond',
  'plugins',
  'openclaw',
  'update_plan',
  'sessions',
  'sessions_search',
  'sessions_yield',
  'subagents',
  'suggest_task',
  'dismiss_task',
  'conversations_list',
  'conversations_send',
  'conversations_turn',
  'screen',
  'theme',
  'dashboard',
  'terminal',
  'portal',
  'show_widget',
])

/** OpenClaw's name for the tools of all MCP servers. */
export const BUNDLE_MCP = 'bundle-mcp'

const BUILT_IN_GROUPS = ['builtin', 'openclaw']
const PLUGINS_GROUP = 'plugins'
/** Valid even while they have no member, as when no MCP server has started. */
const OPEN_GROUPS = [PLUGINS_GROUP, 'mcp', ...Object.keys(NEWER_GROUPS)]
const OPENCLAW_TOOLS = [...Object.values(GROUPS).flat(), 'image']

export const PROFILE_NAMES = ['minimal', 'coding', 'messaging', 'full'] as const
export type ProfileName = (typeof PROFILE_NAMES)[number]

export const PROFILES: Record<ProfileName, string[]> = {
  minimal: ['session_status'],
  coding: ['group:fs', 'group:runtime', 'group:sessions', 'group:memory', 'image', 'skill', 'linux_system_info'],
  messaging: ['group:messaging', 'sessions_list', 'sessions_history', 'sessions_send', 'session_status'],
  full: ['*'],
}

/** All that a policy may call a tool, in lower case. Groups have their prefix. */
export interface Identity {
  names: string[]
  groups: string[]
  gateway: boolean
}

type Nameable = Pick<Tool, 'name' | 'aliases' | 'groups' | 'gateway' | 'parts'>

/** The tools that a policy can speak of: the loaded ones, those that ship with tackle, and OpenClaw's. */
export class Vocabulary {
  private readonly builtIn: Set<string>
  private readonly shippedNames: string[]
  private readonly loadedTools: () => Nameable[]
  private readonly identities = new WeakMap<Nameable, Identity>()

  constructor(shippedNames: string[], loadedTools: () => Nameable[]) {
    this.shippedNames = shippedNames
    this.loadedTools = loadedTools
    this.builtIn = new Set([...OPENCLAW_TOOLS, ...shippedNames])
  }

  /** A part goes by its own name and by all of its tool's. */
  identify(tool: Nameable, part?: string): Identity {
    const identity = this.identities.get(tool) ?? identify(tool, this.builtIn)
    this.identities.set(tool, identity)
    return part === undefined ? identity : { ...identity, names: [...identity.names, normalize(part)] }
  }

  /** One for each loaded tool, or for each of its parts. */
  loaded(): Identity[] {
    return this.loadedTools().flatMap((tool) =>
      tool.parts?.length ? tool.parts.map((part) => this.identify(tool, part)) : this.identify(tool),
    )
  }

  shipped(): Identity[] {
    return this.shippedNames.map((name) => identify({ name }, this.builtIn))
  }

  /** Whole tools, loaded or not, so that a policy means the same under every preset. */
  known(): Identity[] {
    const loaded = this.loadedTools().map((tool) => this.identify(tool))
    const builtIn = [...this.builtIn].map((name) => identify({ name }, this.builtIn))
    return [...loaded, ...builtIn]
  }

  /** Every valid name and group. */
  words(): Set<string> {
    const inUse = [...this.known(), ...this.loaded()].flatMap(({ names, groups }) => [...names, ...groups])
    return new Set([...inUse, ...OPEN_GROUPS.map((group) => GROUP + group)])
  }
}

/** Also folds the full-width letters and signs that an input method may give. */
export function normalize(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase()
}

export function isGroup(pattern: string): boolean {
  return pattern.startsWith(GROUP)
}

/** Whether a normalized name, wildcard or group covers the tool. */
export function covers(pattern: string, tool: Identity): boolean {
  return (isGroup(pattern) ? tool.groups : tool.names).some((name) => matchesWildcard(pattern, name))
}

function identify(tool: Nameable, builtIn: ReadonlySet<string>): Identity {
  const ownNames = withAliases(tool.name)
  const given = [...ownNames, ...(tool.aliases ?? []).flatMap(withAliases)]
  const names = [...given, ...Object.entries(RENAMED).flatMap(([old, now]) => (given.includes(old) ? now : []))]
  const listedIn = Object.entries({ ...GROUPS, ...NEWER_GROUPS }).filter(([, members]) =>
    members.some((member) => names.includes(member)),
  )
  // Where a tool comes from is a fact, which it cannot change by joining a group or taking an alias.
  const origin = ownNames.some((name) => builtIn.has(name)) ? BUILT_IN_GROUPS : [PLUGINS_GROUP]
  const joined = (tool.groups ?? [])
    .map((group) => normalize(group).replace(/^group:/, ''))
    .filter((group) => !BUILT_IN_GROUPS.includes(group))
  const groups = [...listedIn.map(([group]) => group), ...origin, ...joined].map((group) => GROUP + group)
  return { names, groups, gateway: tool.gateway === true }
}

function withAliases(given: string): string[] {
  const name = normalize(given)
  return ALIASES.find((names) => names.includes(name)) ?? [name]
}
