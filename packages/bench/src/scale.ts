import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { type Scope, type ServerStep, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { rgPath } from '@vscode/ripgrep'
import { median, peakMegabytes, play, type Step, start, times } from './play.ts'
import { CONTEXT_WINDOW, modelFlags, TACKLE_BIN, tackle } from './subjects.ts'
import { SEARCHES, sourceText, writeTree } from './trees.ts'

const FILES = 10_000
const EVENTS = 10_000
const WEB_SESSIONS = 50
const WEB_STEPS = 5

export interface Cost {
  work: string
  ms: number
  megabytes?: number
}

/** tackle's own costs, with each size multiplied by `scale`. */
export async function costsAt(t: Scope, scale: number): Promise<Cost[]> {
  return [
    ...(await searching(t, FILES * scale)),
    await resuming(t, EVENTS * scale),
    await serving(t, WEB_SESSIONS * scale),
  ]
}

async function searching(t: Scope, files: number): Promise<Cost[]> {
  const builtin = 'extends: standard\nplugins: [{ id: tool-grep, config: { engine: builtin, timeoutMs: 600000 } }]\n'
  const workspace = tempWorkspace(t, { '.gitignore': 'node_modules/\n', '.git/HEAD': '', '../builtin.yml': builtin })
  writeTree(workspace, 'src', files)
  async function cost(work: string, steps: Step[], ...flags: string[]): Promise<Cost> {
    const { stepMs, peakMegabytes } = await play(t, tackle(...flags), workspace, steps)
    return { work, ms: median(stepMs), megabytes: peakMegabytes }
  }
  const bare = times(SEARCHES, (id) => {
    const startedAt = performance.now()
    spawnSync(rgPath, ['--line-number', `吕布${id}x`, '.'], { cwd: workspace.cwd })
    return performance.now() - startedAt
  })
  const grep = (id: number) => ({ name: 'grep', args: { pattern: `吕布${id}x` }, expect: /(.*吕布\d+x\n?){10}/ })
  const costs = [
    { work: 'Bare ripgrep, a Chinese pattern, 10,000 files (it misses the GBK ones)', ms: median(bare) },
    await cost('grep, the same pattern and files', times(SEARCHES, grep)),
    await cost('The same with the built-in engine', times(5, grep), '--preset', '../builtin.yml'),
  ]
  writeTree(workspace, 'node_modules', files)
  const glob = (id: number) => ({ name: 'glob_files', args: { pattern: `**/*${id}.ts` }, expect: /^src.*\.ts$/m })
  return [...costs, await cost('glob_files over them, beside as many ignored ones', times(5, glob))]
}

async function resuming(t: Scope, events: number): Promise<Cost> {
  const workspace = tempWorkspace(t, Object.fromEntries(times(100, (id) => [`${id}.txt`, `note ${id}\n`.repeat(20)])))
  // A step logs three events: the reply, the call and the result.
  const reads = times(Math.ceil(events / 3), (id) => ({
    calls: [{ name: 'read_file', args: { path: `${id % 100}.txt` } }],
  }))
  const agent = await testAgent(t, {
    workspace,
    preset: 'minimal',
    steps: [...reads, { text: 'Done.' }],
    maxSteps: events,
  })
  const { error } = await agent.send('Read.').result
  if (error) throw new Error(error)
  await agent.close()

  const config = { providers: { 'openai-compatible': { contextWindow: CONTEXT_WINDOW } } }
  workspace.write({ [join(workspace.home, 'config.yml')]: JSON.stringify(config) })
  const subject = tackle('--continue', '--preset', 'standard')
  const runs = []
  for (let round = 0; round < 3; round++) runs.push(await play(t, subject, workspace, []))
  return {
    work: 'Start to first request, resuming 10,000 events',
    ms: median(runs.map((run) => run.startMs)),
    megabytes: median(runs.map((run) => run.peakMegabytes)),
  }
}

async function serving(t: Scope, sessions: number): Promise<Cost> {
  const workspace = tempWorkspace(t, Object.fromEntries(times(WEB_STEPS, (id) => [`${id}.ts`, sourceText(id)])))
  const answer: ServerStep = ({ body }) => {
    const done = body.messages.filter(({ role }) => role === 'tool').length
    return done < WEB_STEPS ? { calls: [{ name: 'read_file', args: { path: `${done}.ts` } }] } : { text: 'Done.' }
  }
  const model = await startModelServer(t, Array(sessions * (WEB_STEPS + 1)).fill(answer))
  const args = [TACKLE_BIN, 'web', '--port', '0', '--no-open', ...modelFlags(model.url)]
  const server = start(process.execPath, args, workspace, { TACKLE_HOME: workspace.home })
  try {
    const [, origin, token] =
      /(http:\/\/[\d.:]+)\S*token=([\w-]+)/.exec(String(await once(server.stdout ?? server, 'data'))) ?? []
    const api = (route: string, init: RequestInit = {}) =>
      fetch(`${origin}/api/${route}`, { ...init, headers: { authorization: `Bearer ${token}` } })

    async function chat(): Promise<void> {
      const created = await (await api('sessions', { method: 'POST', body: '{"text":"Read."}' })).text()
      const { body } = await api(`sessions/${JSON.parse(created).id}/events`)
      let events = ''
      for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        events += text
        if (events.includes('"outcome":"done"')) return
        if (events.includes('"outcome":"failed"')) break
      }
      throw new Error(`A web session did not finish: ${created}`)
    }
    const startedAt = performance.now()
    await Promise.all(times(sessions, chat))
    const work = `${WEB_SESSIONS} web sessions at once, of ${WEB_STEPS} reads each`
    return { work, ms: performance.now() - startedAt, megabytes: peakMegabytes(server.pid) }
  } finally {
    server.kill()
    await once(server, 'exit')
  }
}
