import { type Agent, type Content, type SessionEvent, textOf } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Chat } from './chat.ts'
import { failureOf, findInvocation, type Invocation, outputOf } from './commands.ts'
import type { ChatEvent, Status } from './events.ts'
import { Queue } from './queue.ts'
import type { Runtime } from './runtime.ts'

interface RunnerParts {
  runtime: Runtime
  publish(event: Exclude<ChatEvent, Status>): void
  /** Whether it is busy, or what is queued, has changed. */
  onChange(): void
}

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
      await this.runCommand(agent, input, invocation)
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

  private async runQueue(agent: Agent): Promise<void> {
    this.isBusy = true
    for (let input = this.queue.next(); input; input = this.queue.next()) {
      this.parts.onChange()
      // Looked up only now, since a command before it may have changed the preset.
      const invocation = this.invocationOf(agent, input)
      await (invocation ? this.runCommand(agent, input, invocation) : this.runMessage(agent, input))
    }
    this.isBusy = false
    this.parts.onChange()
  }

  private async runMessage(agent: Agent, message: Content[]): Promise<void> {
    try {
      await this.takeTurn(agent, message)
    } catch (error) {
      this.queue.putBack(message)
      this.queue.park()
      agent.warn(`The message was not sent: ${messageOf(error)}`)
    }
  }

  private async runCommand(agent: Agent, input: Content[], { command, argument }: Invocation): Promise<void> {
    const { runtime, publish } = this.parts
    publish({ type: 'command', text: textOf(input) })
    try {
      const reply = await command.run(argument, { agent, runtime })
      if ('prompt' in reply) {
        const attachments = input.filter(({ type }) => type !== 'text')
        return await this.takeTurn(agent, [...toContent(reply.prompt), ...attachments])
      }
      // What was entered after the command was meant for the chat that it leads to.
      if (reply.moveTo) await this.passQueueTo(reply.moveTo)
      publish(outputOf(command, reply))
    } catch (error) {
      publish(failureOf(command, error))
    }
  }

  private async passQueueTo(chat: Chat): Promise<void> {
    for (let input = this.queue.next(); input; input = this.queue.next()) await chat.enter(input)
  }

  private async takeTurn(agent: Agent, message: Content[]): Promise<void> {
    const { outcome } = await agent.send(message).result
    if (outcome === 'failed') this.queue.park()
  }
}

export function toContent(input: string | Content[]): Content[] {
  return typeof input === 'string' ? [{ type: 'text', text: input }] : input
}
