import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname } from 'node:path'
import { type Scope, type ServerStep, startModelServer, type TempWorkspace } from '@tackle/testkit'
import { rgPath } from '@vscode/ripgrep'
import type { Call, Subject } from './subjects.ts'

/** A call, and what its result has to match: a fast failure must not pass for a fast step. */
export interface Step extends Call {
  expect: RegExp
}

export interface Timings {
  /** From the spawn to the first request. */
  startMs: number
  /** From each request to the next, the scripted server's own time included. */
  stepMs: number[]
  peakMegabytes: number
  /** The system text and the tool schemas. */
  promptBytes: number
}

export function start(program: string, args: string[], workspace: TempWorkspace, env = {}): ChildProcess {
  // Each harness finds the same ripgrep, and none inherits this machine's proxies or certificates.
  const PATH = [dirname(process.execPath), dirname(rgPath), process.env.PATH].join(delimiter)
  const base = { PATH, HOME: workspace.home, LANG: 'C.UTF-8', SHELL: '/bin/bash' }
  return spawn(program, args, {
    cwd: workspace.cwd,
    env: { ...base, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
}

/** Runs a harness once against a model that answers at once with `steps`. */
export async function play(t: Scope, subject: Subject, workspace: TempWorkspace, steps: Step[]): Promise<Timings> {
  const arrivals: number[] = []
  const measured = { peakMegabytes: 0, promptBytes: 0 }
  let fault: string | undefined
  const answer: ServerStep = ({ body }) => {
    const index = arrivals.push(performance.now()) - 1
    const result = String(body.messages.at(-1)?.content)
    const [done, next] = [steps[index - 1], steps[index]]
    if (done && !done.expect.test(result)) fault ??= `${done.name} gave ${result.slice(0, 300)}`
    if (index === 0) measured.promptBytes = Buffer.byteLength(JSON.stringify([body.messages[0], body.tools]))
    // The server keeps each request, and collecting that garbage would be timed too.
    body.messages = []
    if (next) return { calls: [subject.translate(next)] }
    measured.peakMegabytes = peakMegabytes(child.pid)
    return { text: 'Done.' }
  }
  const server = await startModelServer(t, Array(steps.length + 1).fill(answer))
  const { args, env } = subject.launch(workspace, server.url)

  const child = start(process.execPath, args, workspace, env)
  const startedAt = performance.now()
  child.stdout?.resume()
  const [stderr, [code]] = await Promise.all([child.stderr?.toArray(), once(child, 'exit')])
  if (code !== 0 || arrivals.length <= steps.length) fault ??= `exit ${code}: ${stderr?.join('').slice(-300)}`
  if (fault) throw new Error(`${subject.name} failed: ${fault}`)
  const gaps = arrivals.map((at, index) => at - (arrivals[index - 1] ?? startedAt))
  return { startMs: gaps[0] ?? 0, stepMs: gaps.slice(1), ...measured }
}

/** The most that a process and each of its live descendants has had resident, summed; NaN without /proc. */
export function peakMegabytes(pid: number | undefined): number {
  if (!existsSync('/proc/self')) return Number.NaN
  const statuses = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? statusOf(name) : []))
  const field = (status: string, name: string) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0)
  const family = statuses.filter((status) => field(status, 'Pid') === pid)
  for (const parent of family)
    family.push(...statuses.filter((status) => field(status, 'PPid') === field(parent, 'Pid')))
  return family.reduce((sum, status) => sum + field(status, 'VmHWM'), 0) / 1024
}

function statusOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8')
  } catch {
    // It has ended since the listing.
    return ''
  }
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index))
}
