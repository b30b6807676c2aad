import { openAgent } from '@tackle/catalog'
import type { Agent, AgentOptions } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { banner, shortPath } from './status.ts'
import type { Transcript } from './transcript.ts'
import { Watcher } from './watcher.ts'

interface ConversationParts {
  agent: Agent
  /** What the agent was opened with. */
  options: AgentOptions
  transcript: Transcript
  /** Applies each save at once. */
  watch: boolean
  /** Something that is on screen has changed. */
  onChange(): void
  /** Gets back what was entered and will not be sent. */
  onReturn(text: string): void
}

interface Job {
  /** What the user entered for it, if anything. */
  text?: string
  run(): unknown
}

/** The open session, and the line of turns, commands and reloads that take it one at a time. */
export class Conversation {
  agent: Agent
  readonly options: AgentOptions
  readonly transcript: Transcript
  /** When the running job began. */
  busySince: number | undefined
  private readonly parts: ConversationParts
  private readonly watcher: Watcher
  private readonly jobs: Job[] = []
  private queued: string[] = []
  private isInTurn = false
  private working: Promise<void> | undefined

  constructor(parts: ConversationParts) {
    this.parts = parts
    this.agent = parts.agent
    this.options = parts.options
    this.transcript = parts.transcript
    this.watcher = new Watcher(
      () => this.agent.harness.files,
      (files) => this.noteSave(files),
    )
    this.show()
  }

  /** What has been entered and not yet begun. */
  get waiting(): string[] {
    return [...this.queued, ...this.jobs.flatMap(({ text }) => text ?? [])]
  }

  /** Starts a turn, or joins the running one at its next step. */
  say(text: string): void {
    if (this.isInTurn && this.jobs.every((job) => job.text === undefined)) {
      this.queued.push(text)
      this.agent.queue(text)
    } else this.schedule({ text, run: () => this.takeTurn(text) })
  }

  schedule(job: Job): void {
    this.jobs.push(job)
    this.working ??= this.work()
  }

  idle(): Promise<void> {
    return this.working ?? Promise.resolve()
  }

  /** Stops the running job, and gives back what waited behind it. */
  cancel(): void {
    this.agent.cancel()
    this.giveBack()
  }

  /** Loads the preset afresh, or another in its place, and says which tools came and went. */
  async reload(preset?: string): Promise<void> {
    const { harness } = this.agent
    const { added, removed } = await this.watcher
      .across(() => harness.reload(preset))
      .catch((error) => {
        throw new Error(`${messageOf(error)}\nThe last good version stays in use.`)
      })
    const changes = [...added.map((name) => `+ ${name}`), ...removed.map((name) => `- ${name}`)]
    const done = `${preset ? 'Switched to' : 'Reloaded'} ${shortPath(harness.settings.preset)}.`
    this.transcript.note(changes.length > 0 ? [done, ...changes].join('\n') : `${done} No tool came or went.`)
  }

  /** Opens another session in this one's place. If that fails, this one stays. */
  async switchTo(options: AgentOptions): Promise<void> {
    // Opening loads every file anew, which would apply a change that the user has not asked for.
    const changed = this.watcher.unapplied.map(shortPath).join(', ')
    if (changed) throw new Error(`${changed} changed, and another session would load that. Run /reload first.`)
    const old = this.agent
    await this.watcher.across(async () => {
      this.agent = await openAgent(options)
    })
    await old.close()
    this.show()
  }

  async close(): Promise<void> {
    this.watcher.close()
    this.jobs.length = 0
    this.agent.cancel()
    await this.working
    await this.agent.close()
  }

  private show(): void {
    const { agent, transcript } = this
    transcript.print(banner(agent, transcript.width))
    transcript.replay(agent.session.events)
    agent.session.subscribe((event) => {
      if (event.type === 'user') this.queued.shift()
      // A command that shortens the history says so itself.
      if (event.type !== 'history' || this.isInTurn) transcript.draw(event)
      this.parts.onChange()
    })
  }

  private async work(): Promise<void> {
    for (let job = this.jobs.shift(); job; job = this.jobs.shift()) {
      this.busySince = Date.now()
      this.parts.onChange()
      await (async () => job.run())().catch((error) => this.transcript.fail(messageOf(error)))
    }
    this.busySince = this.working = undefined
    this.parts.onChange()
  }

  private async takeTurn(text: string): Promise<void> {
    let isDone = false
    try {
      this.queued = [text]
      this.isInTurn = true
      isDone = (await this.agent.send(text).result).outcome === 'done'
    } finally {
      this.isInTurn = false
      if (!isDone) this.giveBack()
    }
  }

  private giveBack(): void {
    const texts = this.waiting
    this.agent.unqueue()
    this.queued = []
    this.jobs.splice(0, this.jobs.length, ...this.jobs.filter((job) => job.text === undefined))
    if (texts.length > 0) this.parts.onReturn(texts.join('\n'))
  }

  private noteSave(files: string[]): void {
    const names = files.map(shortPath).join(', ')
    if (!this.parts.watch) {
      this.transcript.warn(`${names} changed. /reload applies it.`)
      return
    }
    this.transcript.note(`${names} changed.${this.isInTurn ? ' It will be applied when the turn ends.' : ''}`)
    if (!this.jobs.includes(this.reloadJob)) this.schedule(this.reloadJob)
  }

  private readonly reloadJob: Job = { run: () => this.reload() }
}
