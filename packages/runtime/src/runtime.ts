import type { Agent, AgentOptions } from '@tackle/host'
import type { ReloadResult } from '@tackle/host/internal'
import { Agents } from './agents.ts'
import { BUILT_IN_COMMANDS } from './built-in-commands.ts'
import { Chats } from './chats.ts'
import { type ChatCommand, commandsOf } from './commands.ts'
import { completePath, type PathChoice } from './files.ts'
import { HISTORY_COMMANDS } from './history-commands.ts'
import { SESSION_COMMANDS } from './session-commands.ts'

/** The flags of a launch. With `answer`, no chat asks its front end for an approval. */
export interface RuntimeOptions extends AgentOptions {
  /** Commands that make sense only in this front end. */
  commands?: ChatCommand[] | undefined
  /** Lets `/preset` take a path. A preset is code, so this is for a user at the machine's own terminal. */
  takesPresetPaths?: boolean | undefined
}

/** The open chats of one folder. A front end draws their events and passes on input, and no more. */
export class Runtime {
  readonly agents: Agents
  readonly chats: Chats
  private readonly commands: ChatCommand[]
  private readonly takesPresetPaths: boolean

  /** It loads nothing until a chat or an agent is opened. */
  constructor({ commands = [], takesPresetPaths = false, answer, hasUser = false, ...launch }: RuntimeOptions = {}) {
    this.commands = [...BUILT_IN_COMMANDS, ...SESSION_COMMANDS, ...HISTORY_COMMANDS, ...commands]
    this.takesPresetPaths = takesPresetPaths
    this.chats = new Chats(this, { answer, hasUser })
    this.agents = new Agents({
      ...launch,
      onWarning: launch.onWarning ?? ((text) => void process.stderr.write(`warning: ${text}\n`)),
      agentOpener: (options, harness) => this.chats.openForPlugin(options, harness),
    })
  }

  /** Loads the launch's preset, so that a fault in it or in a flag shows before any chat is opened. */
  async start(): Promise<void> {
    await (await this.agents.openLaunched({ throwaway: true })).close()
  }

  commandsOf(agent: Agent): ChatCommand[] {
    return commandsOf(agent, this.commands)
  }

  /** For a chat that is yet to begin. `preset` is the name of a listed one. */
  async completePath(prefix: string, { preset }: { preset?: string | undefined } = {}): Promise<PathChoice[]> {
    const standIn = await this.agents.open({ preset: preset && this.agents.presetNamed(preset), throwaway: true })
    return completePath(standIn, prefix).finally(() => standIn.close())
  }

  /** The file of the preset that the user means. */
  choosePreset(reference: string): string {
    const { agents } = this
    const isListed = agents.presets().some(({ name }) => name === reference)
    return this.takesPresetPaths && !isListed ? agents.findPreset(reference) : agents.presetNamed(reference)
  }

  /** The preset, policy and plugin files that a reload would apply. */
  changedFiles(): string[] {
    return this.agents.harnesses.changedFiles()
  }

  /** Tells of each save of such a file, until the function that it returns is called. */
  watchFiles(onSave: (files: string[]) => void): () => void {
    return this.agents.harnesses.files.watch(onSave)
  }

  /** Applies the changes to every open chat, if the user has seen each of the changed files named. */
  reload(seen: readonly string[]): Promise<ReloadResult> {
    return this.agents.harnesses.reload(seen)
  }

  /** Cancels every turn, releases every session and unloads every plugin. */
  async close(): Promise<void> {
    await this.chats.close()
    await this.agents.harnesses.close()
  }
}
