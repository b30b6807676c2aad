import { type Agent, type Content, type SessionEvent, type TurnResult, textOf } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Chat } from './chat.ts'
import { findInvocation, type Invocation, outputOf } from './commands.ts'
import type { ChatEvent, Output, Status } from './events.ts'
import { Queue } from './queue.ts'
import type { Runtime } from './runtime.ts'

interface RunnerParts {
  runtime: Runtime
  publish(event: Exclude<ChatEvent, Status>): void
  /** Whether it is busy, or what is queued, has changed. */
  onChange(): void
}

/** What an input has led to: a turn, or a command's output. */
export type Begun = { turn: Promise<TurnResult> } | { output: Output }

/** Takes a chat's messages and commands one at a time, and lets messages join a running turn. */
export class InputRunner {
  isBusy = false
  private readonly parts: RunnerParts
  private readonly queue = new Queue()
  private running = Promise.resolve()
  /** A turn has had its first message, so more may follow. */
  private isJoinable = false

  constructor(parts: RunnerParts) {
    this.parts = parts
  }

  get queued(): Content[][] {
    return this.queue.contents
  }

  idle(): Promise<void> {
    return this.running
  }

  invocationOf(agent: Agent, input: Content[]): Invocation | undefined {
    return findInvocation(input, () => this.parts.runtime.commandsOf(agent))
  }

  /** Gives whether the input has to wait. Throws, and keeps nothing, when no model could answer it. */
  async enter(agent: Agent, input: Content[]): Promise<boolean> {
    const invocation = this.invocationOf(agent, input)
    if (invocation?.command.isImmediate) {
      await this.finish(this.begin(agent, input))
      return false
    }
    const waits = this.isBusy
    if (!invocation) {
      if (!waits) agent.checkModel()
      this.queue.unpark()
    }
    this.queue.add(input)
    if (!waits) this.running = this.runQueue(agent)
    else if (this.isJoinable) this.join(agent)
    return waits
  }

  /** Begins an input at once, for a caller who wants its outcome. Unless it is immediate, nothing may be running. */
  start(agent: Agent, input: Content[]): Promise<Begun> {
    const begun = this.begin(agent, input)
    if (!this.invocationOf(agent, input)?.command.isImmediate) this.running = this.runQueue(agent, begun)
    return begun
  }

  /** What is queued stays, and goes with the next message. */
  stop(agent: Agent): void {
    this.queue.withdraw(agent)
    this.queue.park()
    agent.cancel()
  }

  unqueue(agent: Agent | undefined): Content[][] {
    if (agent) this.queue.withdraw(agent)
    return this.queue.clear()
  }

  observe(agent: Agent, { type }: SessionEvent): void {
    if (type === 'user') {
      this.isJoinable = true
      this.join(agent)
    } else if (type === 'turn_end') {
      this.isJoinable = false
      this.queue.withdraw(agent)
    }
  }

  private join(agent: Agent): void {
    this.queue.join(agent, (input) => this.invocationOf(agent, input) !== undefined)
  }

  private async runQueue(agent: Agent, first?: Promise<Begun>): Promise<void> {
    this.isBusy = true
    for (let begun = first ?? this.beginNext(agent); begun; begun = this.beginNext(agent)) {
      this.parts.onChange()
      await this.finish(begun)
    }
    this.isBusy = false
    this.parts.onChange()
  }

  private beginNext(agent: Agent): Promise<Begun> | undefined {
    const input = this.queue.next()
    if (!input) return undefined
    // Looked up only now, since a command before it may have changed the preset.
    if (this.invocationOf(agent, input)) return this.begin(agent, input)
    return this.begin(agent, input).catch((error) => {
      this.queue.putBack(input)
      this.queue.park()
      agent.warn(`The message was not sent: ${messageOf(error)}`)
      throw error
    })
  }

  private async begin(agent: Agent, input: Content[]): Promise<Begun> {
    const invocation = this.invocationOf(agent, input)
    return invocation ? this.runCommand(agent, input, invocation) : { turn: agent.send(input).result }
  }

  /** Whoever began it has reported any error. */
  private async finish(beginning: Promise<Begun>): Promise<void> {
    const begun = await beginning.catch(() => undefined)
    if (begun && 'turn' in begun && (await begun.turn).outcome === 'failed') this.queue.park()
  }

  private async runCommand(agent: Agent, input: Content[], { command, argument }: Invocation): Promise<Begun> {
    const { runtime, publish } = this.parts
    publish({ type: 'command', text: textOf(input) })
    try {
      const reply = await command.run(argument, { agent, runtime })
      if ('prompt' in reply) {
        const attachments = input.filter(({ type }) => type !== 'text')
        return { turn: agent.send([...toContent(reply.prompt), ...attachments]).result }
      }
      if (reply.moveTo) await this.passQueueTo(reply.moveTo)
      const output = outputOf(command, reply)
      publish(output)
      return { output }
    } catch (error) {
      publish({ ...outputOf(command, { blocks: [messageOf(error)] }), failed: true })
      throw error
    }
  }

  /** What was entered after a command was meant for the chat that it leads to. */
  private async passQueueTo(chat: Chat): Promise<void> {
    for (let input = this.queue.next(); input; input = this.queue.next()) await chat.enter(input)
  }
}

export function toContent(input: string | Content[]): Content[] {
  return typeof input === 'string' ? [{ type: 'text', text: input }] : input
}
