import { messageOf } from '@tackle/plumbing'
import { ToolError } from '../errors.ts'
import { textOf } from '../messages.ts'
import { supervise } from '../plugin-scope.ts'
import type { Execution, ToolResult } from './define.ts'
import type { ToolEntry } from './entry.ts'
import { failure, ifSmall, isContentList, renderByDefault } from './results.ts'

const DEFAULT_TIMEOUT_MS = 120_000
/** How long an aborted tool gets to stop its work and hand over what it has. */
const WIND_DOWN_MS = 2000

/** Runs a tool under its timeout and the caller's signal, then validates and renders its value. */
export async function runTool(
  entry: ToolEntry,
  args: unknown,
  outer: AbortSignal,
  execution: (signal: AbortSignal) => Execution,
): Promise<ToolResult> {
  const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = entry.tool
  const controller = new AbortController()
  const exec = execution(controller.signal)
  const { promise: gaveUp, resolve: giveUp } = deferred()
  let windDown: NodeJS.Timeout | undefined
  let interruption: ToolError | undefined
  const interrupt = (reason: ToolError) => {
    interruption ??= reason
    windDown ??= setTimeout(giveUp, WIND_DOWN_MS)
    controller.abort(interruption)
  }
  const cancel = () =>
    interrupt(new ToolError('cancelled', `${name} was cancelled; it may have done part of its work.`))
  const stopClock = exec.agent.clock.start(timeoutMs, () =>
    interrupt(new ToolError('timeout', `${name} timed out after ${timeoutMs / 1000} s. Ask it for less at a time.`)),
  )
  outer.addEventListener('abort', cancel)

  const scope = { row: entry.row, agent: exec.agent }
  const running = supervise(scope, () => Promise.race([produce(entry, args, exec), gaveUp]), interrupt)
  const [outcome] = await Promise.allSettled([running])
  stopClock()
  clearTimeout(windDown)
  outer.removeEventListener('abort', cancel)

  if (interruption) {
    const partial = outcome.status === 'fulfilled' && outcome.value ? textOf(outcome.value.content) : ''
    return failure(interruption.code, `${interruption.message}${partial && ` It returned:\n${partial}`}`)
  }
  if (outcome.status === 'rejected') throw outcome.reason
  return outcome.value ?? failure('failed', `${name} gave no result.`)
}

async function produce({ tool, output }: ToolEntry, args: unknown, exec: Execution): Promise<ToolResult> {
  const returned = await tool.execute(args, exec)
  const checked = output ? await output.check(returned) : { ok: true as const, value: returned }
  if (!checked.ok) throw invalidOutput(tool.name, checked.problem)
  const { value } = checked

  let content: unknown
  try {
    content = tool.output?.render ? tool.output.render(args, value) : renderByDefault(value)
  } catch (error) {
    throw invalidOutput(tool.name, `it could not be rendered: ${messageOf(error)}`)
  }
  if (!isContentList(content)) throw invalidOutput(tool.name, "render must return [{ type: 'text', text }]")
  try {
    return { ok: true, value, content, view: ifSmall(tool.display?.view?.(args, value)) }
  } catch (error) {
    exec.agent.warn(`The view of ${tool.name} failed: ${messageOf(error)}`)
    return { ok: true, value, content }
  }
}

function invalidOutput(name: string, problem: string): ToolError {
  return new ToolError(
    'invalid_output',
    `${name} ran, but its value is invalid: ${problem}. Tell the user of this bug.`,
  )
}

function deferred(): { promise: Promise<undefined>; resolve: () => void } {
  let resolve = () => {}
  const promise = new Promise<undefined>((done) => {
    resolve = () => done(undefined)
  })
  return { promise, resolve }
}
