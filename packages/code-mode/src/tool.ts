import { defineTool, type Presenter, type Tool } from '@tackle/host'
import * as z from 'zod'
import { declareTools } from './declarations.ts'

export const RUN_CODE = 'run_code'

export interface Limits {
  timeoutMs: number
  cpuMs: number
  memoryMb: number
  maxCalls: number
}

const Outcome = z.object({ result: z.unknown().optional(), logs: z.string() })

export type Outcome = z.output<typeof Outcome>

const DESCRIPTION =
  'Run TypeScript or JavaScript that calls the tools declared below. `code` is the body of an async function: ' +
  '`await tools.name({...})` gives the typed value, Promise.all works, and a failed call throws an Error with a `code`. ' +
  'You see only what you return or console.log, so filter large values in the code. ' +
  'There are no imports, timers, fetch or Node APIs, and no variable outlasts a run.'

export function runCodeTool(limits: Limits): Tool {
  return defineTool({
    name: RUN_CODE,
    description: DESCRIPTION,
    parameters: { code: z.string() },
    gateway: true,
    access: () => ({}),
    timeoutMs: limits.timeoutMs,
    output: { schema: Outcome, render: (_args, outcome) => [{ type: 'text', text: render(outcome) }] },
    display: {
      title: ({ code }) => code.trim().split('\n', 1).join(''),
      preview: ({ code }) => ({ kind: 'code', text: code, language: 'typescript' }),
    },
    execute: async ({ code }, exec) => (await import('./run.ts')).runCode(code, exec, limits),
  })
}

/** Shows `run_code` in place of the other tools, unless the agent may not call it. */
export const presentAsCode: Presenter = (advertised, permitted) => {
  const runCode = advertised.find(({ name }) => name === RUN_CODE)
  if (!runCode) return advertised
  const shown = new Set(advertised.map(({ name }) => name))
  const declarations = declareTools(permitted.filter(({ name }) => name !== RUN_CODE && shown.has(name)))
  return [{ ...runCode, description: `${runCode.description}\n\n${declarations}` }]
}

function render({ result, logs }: Outcome): string {
  const returned = typeof result === 'string' ? result : JSON.stringify(result)
  return [logs, returned].filter(Boolean).join('\n') || '(Nothing was returned or logged.)'
}
