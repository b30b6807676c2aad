import type { OptionName } from '../options.ts'

/** Gets the flags and then the arguments that its entry declares, and gives the exit code. */
type Handler = (...parsed: never[]) => number | Promise<number>

export type CommandEntry = { usage: string; about: string } & (
  | { options: OptionName[]; load(): Promise<Handler>; commands?: CommandEntry[] }
  | { commands: CommandEntry[] }
)

/** What chooses an agent. */
export const AGENT_OPTIONS: OptionName[] = ['preset', 'cwd', 'policy', 'agent', 'confine', 'model', 'baseUrl']
