// The results of a tool with `keepResult`, such as a skill, are instructions, and outlast a compaction.

import { type Agent, BYTES_PER_TOKEN, type Content, type Message, textOf } from '@tackle/host'
import { clipText } from './trim.ts'

/** The latest copy of each such result. */
export function instructionsIn(agent: Agent, messages: readonly Message[]): Set<Message> {
  const names = toolNames(agent)
  const results = messages.filter((message) => message.role === 'tool' && names.has(message.name) && !message.isError)
  return new Set(new Map(results.map((message) => [textOf(message.content), message])).values())
}

/** Those that a summary would lose, in `tokens`. The oldest are cut first. */
export function instructionsToCarry(agent: Agent, recent: Message[], tokens: number): Content[] {
  const results = [...toolNames(agent)].flatMap((name) => [...agent.session.eventsOf('result', name)])
  const seen = new Set(recent.map(({ content }) => textOf(content)))
  const carried: Content[] = []
  let bytesLeft = tokens * BYTES_PER_TOKEN
  for (const event of results.sort((a, b) => b.seq - a.seq)) {
    if (!event.ok) continue
    const text = textOf(event.content)
    if (seen.has(text)) continue
    seen.add(text)
    const isWhole = Buffer.byteLength(text) <= bytesLeft
    const note = isWhole ? 'which still holds' : `cut to save room. Call ${event.name} again if you need it all`
    const kept = clipText(text, bytesLeft)
    carried.unshift({ type: 'text', text: `An earlier result of ${event.name}, ${note}:\n${kept}` })
    bytesLeft -= Buffer.byteLength(kept)
  }
  return carried
}

function toolNames(agent: Agent): Set<string> {
  return new Set(agent.permittedTools().flatMap(({ tool }) => (tool.keepResult ? tool.name : [])))
}
