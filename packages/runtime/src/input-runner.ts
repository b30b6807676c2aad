import type { Agent, Content, SessionEvent, TurnResult } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { typedText } from './attached-files.ts'
import type { Chat } from './chat.ts'
import { findInvocation, type Invocation, outputOf } from './commands.ts'
import type { ChatEvent, Output, Status } from './events.ts'
import { Queue } from './queue.ts'
import type { Runtime } from './runtime.ts'
import { requireRetry } from './standing.ts'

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
  readonly queue = new Queue()
  private readonly parts: RunnerParts
  private running = Promise.resolve()
  /** A turn has had its first message, so more may follow. */
  private isJoinable = false

  constructor(parts: RunnerParts) {
    this.parts = parts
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
    this.proceed(agent)
    return waits
  }

  /** Runs what waits, or gives it to the running turn. */
  proceed(agent: Agent): void {
    if (!this.isBusy) this.running = this.runQueue(agent)
    else if (this.isJoinable) this.join(agent)
  }

  /** Changes the queue while the running turn holds none of it. */
  rearrange(agent: Agent, change: (queue: Queue) => void): void {
    this.queue.withdraw(agent)
    try {
      change(this.queue)
    } finally {
      if (this.isJoinable) this.join(agent)
    }
  }

  /** Throws at once for a model that cannot be asked. A running turn ends with the one that it has. */
  chooseModel(agent: Agent, label: string): void {
    const isNew = label !== agent.model?.label
    const baseUrl = this.parts.runtime.agents.baseUrlFor(label)
    if (isNew && this.isBusy) agent.requester.resolve(label, baseUrl)
    else if (isNew) agent.setModel(label, baseUrl)
    // Only a turn logs its model, so until one begins the choice is kept with the queue.
    if (!isNew && this.queue.model === label) return
    this.rearrange(agent, (queue) => {
      queue.model = isNew ? label : undefined
    })
  }

  /** Nothing may be running. */
  retry(agent: Agent): void {
    requireRetry(agent.session)
    this.takeChosenModel(agent)
    this.running = this.runQueue(agent, Promise.resolve({ turn: agent.retry().result }))
  }

  save(agent: Agent): void {
    try {
      this.queue.save(agent)
    } catch (error) {
      agent.warn(`What is queued will not outlast a restart: ${messageOf(error)}`)
    }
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

  observe(agent: Agent, event: SessionEvent): void {
    if (event.type === 'user' || (event.type === 'turn_start' && event.retry)) {
      this.isJoinable = true
      this.join(agent)
      this.save(agent)
    } else if (event.type === 'turn_end') {
      this.isJoinable = false
      this.queue.withdraw(agent)
    }
  }

  private takeChosenModel(agent: Agent): void {
    const label = this.queue.model
    this.queue.model = undefined
    if (label && label !== agent.model?.label) agent.setModel(label, this.parts.runtime.agents.baseUrlFor(label))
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
    if (invocation) return this.runCommand(agent, input, invocation)
    this.takeChosenModel(agent)
    return { turn: agent.send(input).result }
  }

  /** Whoever began it has reported any error. */
  private async finish(beginning: Promise<Begun>): Promise<void> {
    const begun = await beginning.catch(() => undefined)
    if (begun && 'turn' in begun && (await begun.turn).outcome === 'failed') this.queue.park()
  }

  private async runCommand(agent: Agent, input: Content[], { command, argument }: Invocation): Promise<Begun> {
    const { runtime, publish } = this.parts
    publish({ type: 'command', text: typedText(input) })
    try {
      if (!command.isImmediate) this.takeChosenModel(agent)
      const reply = await command.run(argument, { agent, runtime })
      if ('turn' in reply) return reply
      if ('prompt' in reply) return { turn: agent.send([...toContent(reply.prompt), ...input.slice(1)]).result }
      if (reply.moveTo) await this.passQueueTo(reply.moveTo)
      const unsent = input.length > 1 ? [`/${command.name} asks no model, so what you attached was not sent.`] : []
      const output = outputOf(command, { ...reply, blocks: [...reply.blocks, ...unsent] })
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
