import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { LoggedEvent } from '@tackle/host'
import { type Scope, tempWorkspace } from '@tackle/testkit'
import { median, play, times } from './play.ts'
import type { Cost } from './scale.ts'
import { tackle } from './subjects.ts'
import { sourceText } from './trees.ts'

const MEGABYTE = 1_000_000
const LOG_BYTES = 600 * MEGABYTE
const TURNS_BETWEEN_COMPACTIONS = 50
const TABLE_ROW = `${'1,0,'.repeat(9)}1,0\n`
const NOTES = 2000

/** What tackle costs on inputs far larger than usual. */
export async function largeInputs(t: Scope): Promise<Cost[]> {
  return [...(await resumingCompacted(t)), await replacingAll(t), ...(await searchingNotes(t))]
}

async function resumingCompacted(t: Scope): Promise<Cost[]> {
  const workspace = tempWorkspace(t, { 'a.ts': sourceText(0).repeat(4) })
  const read = { name: 'read_file', args: { path: 'a.ts' }, expect: /value39/ }
  await play(t, tackle(), workspace, [read])
  const sessions = join(workspace.home, 'sessions')
  const names = readdirSync(sessions, { recursive: true, encoding: 'utf8' })
  growLog(join(sessions, names.find((name) => name.endsWith('log.jsonl')) ?? ''))
  async function cost(work: string, ...flags: string[]): Promise<Cost> {
    const { startMs, peakMegabytes } = await play(t, tackle(...flags), workspace, [])
    return { work, ms: startMs, megabytes: peakMegabytes }
  }
  const costs = [
    await cost('Start to first request, resuming a compacted log of 600 MB', '--continue'),
    await cost('The same again, once its outline is cached', '--continue'),
    await cost('A fresh start, to compare'),
  ]
  rmSync(sessions, { recursive: true })
  return costs
}

/** Repeats the log's one turn, with a compaction now and then. */
function growLog(path: string): void {
  const [, ...lines] = readFileSync(path, 'utf8').trimEnd().split('\n')
  const events: LoggedEvent[] = lines.map((line) => JSON.parse(line))
  const turn = events.filter(({ type }) => type !== 'settings' && type !== 'context')
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'A summary.' }] }]
  const compaction = { seq: 0, time: Date.now(), type: 'history', reason: 'summarised', messages }
  const stretch = [...times(TURNS_BETWEEN_COMPACTIONS, () => turn).flat(), compaction, ...turn]
  let seq = events.length
  while (statSync(path).size < LOG_BYTES) {
    appendFileSync(path, stretch.map((event) => `${JSON.stringify({ ...event, seq: ++seq })}\n`).join(''))
  }
}

async function replacingAll(t: Scope): Promise<Cost> {
  const workspace = tempWorkspace(t, { 'a.csv': TABLE_ROW.repeat((40 * MEGABYTE) / TABLE_ROW.length) })
  const args = { path: 'a.csv', old_string: ',', new_string: ';', replace_all: true }
  const { stepMs, peakMegabytes } = await play(t, tackle(), workspace, [
    { name: 'edit_file', args, expect: /replaced/i },
  ])
  return { work: 'replace_all of every comma in a 40 MB table', ms: median(stepMs), megabytes: peakMegabytes }
}

async function searchingNotes(t: Scope): Promise<Cost[]> {
  const paragraph = (id: number, at: number) =>
    `Note ${at} on topic${id}: the release of build${at} waits for review.\n\n`
  const note = (id: number) => times(160, (at) => paragraph(id, at)).join('')
  const workspace = tempWorkspace(t, Object.fromEntries(times(NOTES, (id) => [`memory/${id}.md`, note(id)])))
  const searches = times(6, (id) => {
    return { name: 'memory_search', args: { query: `topic${id + 1000}` }, expect: new RegExp(`${id + 1000}\\.md`) }
  })
  const { stepMs, peakMegabytes } = await play(t, tackle(), workspace, searches)
  return [
    { work: 'The first memory_search in 20 MB of notes', ms: stepMs[0] ?? Number.NaN, megabytes: peakMegabytes },
    { work: 'Each later one', ms: median(stepMs.slice(1)) },
  ]
}
