import type { SessionUpdate, ToolCall } from '@agentclientprotocol/sdk'
import type { Agent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import type { ChatEvent } from '@tackle/runtime'
import { fenced } from '@tackle/runtime/fenced'
import { LiveState } from '@tackle/runtime/live-state'
import { textContent } from './content.ts'
import { describeCall, describeResult } from './tool-calls.ts'

/** An update replaces a call's whole output, so one for each chunk would send the same text over and over. */
const PROGRESS_MS = 200
const CHUNKS = { text: 'agent_message_chunk', reasoning: 'agent_thought_chunk' } as const

interface UpdateParts {
  agent(): Agent
  /** The folder, as the editor names it. */
  cwd: string
  showsNotices: boolean
  send(update: SessionUpdate): void
}

/** Turns a chat's events into the protocol's updates. */
export class Updates {
  /** The editor has the prompt that it sent, so only other user messages are passed on. */
  skipsNextMessage = false
  readonly running = new Map<string, ToolCall>()
  private readonly parts: UpdateParts
  private readonly live = new LiveState()
  private readonly progressTimers = new Map<string, NodeJS.Timeout>()

  constructor(parts: UpdateParts) {
    this.parts = parts
  }

  apply(event: ChatEvent): void {
    if (event.type === 'status' || event.type === 'command' || event.type === 'output') return
    if (event.type === 'deleted') return
    const { send, cwd } = this.parts
    switch (event.type) {
      case 'user':
        if (!this.skipsNextMessage)
          for (const content of event.content) send({ sessionUpdate: 'user_message_chunk', content })
        this.skipsNextMessage = false
        break
      case 'delta':
        this.say(event.text, event.kind)
        break
      case 'assistant':
        this.sayUnstreamed(event)
        break
      case 'call': {
        const call = describeCall(event, this.parts.agent(), cwd)
        this.running.set(event.id, call)
        send({ sessionUpdate: 'tool_call', ...call, status: 'in_progress' })
        break
      }
      case 'progress':
        this.scheduleProgress(event.id)
        break
      case 'result':
        if (this.running.delete(event.id)) send({ sessionUpdate: 'tool_call_update', ...describeResult(event, cwd) })
        break
      case 'retry':
        this.warn(`Trying again in ${Math.ceil(event.delayMs / 1000)} s: ${event.reason}`)
        break
      case 'warning':
        this.warn(event.text)
        break
    }
    this.live.apply(event)
  }

  say(text: string, kind: keyof typeof CHUNKS = 'text'): void {
    if (text) this.parts.send({ sessionUpdate: CHUNKS[kind], content: { type: 'text', text } })
  }

  warn(text: string): void {
    if (this.parts.showsNotices) this.parts.send({ sessionUpdate: 'notice', severity: 'warning', title: text })
    else this.say(`\n\n${fenced(`warning: ${text}`)}\n\n`)
  }

  /** A stored session may end in the middle of a call, which the editor would show as running for ever. */
  endCalls(): void {
    for (const toolCallId of this.running.keys())
      this.parts.send({ sessionUpdate: 'tool_call_update', toolCallId, status: 'failed' })
    this.running.clear()
  }

  private sayUnstreamed({ content }: EventOf<'assistant'>): void {
    for (const part of content) if (part.type !== 'tool_call' && !this.live[part.type]) this.say(part.text, part.type)
  }

  private scheduleProgress(toolCallId: string): void {
    if (this.progressTimers.has(toolCallId)) return
    const flush = () => {
      this.progressTimers.delete(toolCallId)
      const output = this.live.progress.get(toolCallId)
      if (output) this.parts.send({ sessionUpdate: 'tool_call_update', toolCallId, content: [textContent(output)] })
    }
    this.progressTimers.set(toolCallId, setTimeout(flush, PROGRESS_MS))
  }
}
