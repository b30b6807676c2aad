// The jobs and examples of the tools that an agent is shown.

import type { Agent, ToolExample, ToolInfo, ToolJob } from '@tackle/host'
import { shortDescription } from './present.ts'
import { isChinese } from './request.ts'

/** With the name by which the model knows each tool. */
export type Example = Omit<ToolExample, 'calls'> & { calls: Required<ToolExample['calls'][number]>[] }

export interface Job {
  asks: string
  examples: Example[]
  showsResult: boolean
  /** It is an order, and not a question. */
  changes: boolean
}

export function shownTo(agent: Agent): ToolInfo[] {
  const advertised = new Set(agent.wireSchemas().map((schema) => schema.name))
  return agent.permittedTools().filter((info) => advertised.has(info.name))
}

/** A tool that says nothing of the requests that it is for. */
export function isUnlisted({ tool: { short } }: ToolInfo): boolean {
  return !short?.jobs && !short?.examples?.some(({ when }) => when)
}

/** The jobs of one tool, each with its examples in the language of the request if it has any. */
export function jobsOf(owner: ToolInfo, shown: readonly ToolInfo[], request: string): Job[] {
  const jobs = isUnlisted(owner) ? [guessJob(owner)] : (owner.tool.short?.jobs ?? [])
  return jobs.map(({ asks, examples, showsResult = false }) => {
    const all = usable(examples, owner, shown)
    const inLanguage = all.filter(({ prompt }) => isChinese(prompt) === isChinese(request))
    const changes = !owner.tool.readOnly && !showsResult && !all.some(({ prompt }) => /[?？]$/.test(prompt))
    return { asks, examples: inLanguage.length > 0 ? inLanguage : all, showsResult, changes }
  })
}

/** The examples that belong to no job. */
export function singleExamples(shown: readonly ToolInfo[]): Example[] {
  return shown.flatMap((info) => usable(info.tool.short?.examples ?? [], info, shown))
}

/** So that a request for the tool is not taken for another tool's job. */
function guessJob({ tool }: ToolInfo): ToolJob {
  const description = shortDescription(typeof tool.description === 'string' ? tool.description : '', tool)
  const prompts = tool.short?.examples?.map(({ prompt }) => prompt) ?? []
  return { asks: [tool.name, description, ...prompts].join('|'), examples: [] }
}

/** An example that calls a hidden tool is left out. */
function usable(examples: readonly ToolExample[], owner: ToolInfo, shown: readonly ToolInfo[]): Example[] {
  const wireName = (name = owner.tool.name) => shown.find(({ tool }) => tool.name === name)?.name ?? ''
  return examples
    .map((example) => ({ ...example, calls: example.calls.map((call) => ({ ...call, tool: wireName(call.tool) })) }))
    .filter(({ calls }) => calls.every(({ tool }) => tool))
}
