import type { Tool, ToolResult, WireSchema } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

/** A tool with one line of description and the arguments that it needs. */
export function shortSchema({ name, description, parameters }: WireSchema, tool: Tool | undefined): WireSchema {
  const required: unknown[] = Array.isArray(parameters.required) ? parameters.required : []
  const shown = [...required, ...(tool?.short?.optional ?? [])]
  const properties = Object.entries(isObject(parameters.properties) ? parameters.properties : {})
  return {
    name,
    description: shortDescription(description, tool),
    parameters: { ...parameters, properties: Object.fromEntries(properties.filter(([key]) => shown.includes(key))) },
  }
}

export function shortDescription(full: string, tool: Tool | undefined): string {
  const [firstSentence = ''] = full.trim().split(/(?<=[.!?])\s+(?=\p{Lu})|(?<=。)|\n/u, 1)
  return tool?.short?.description ?? firstSentence
}

export function shortenResult(result: ToolResult, tool: Tool | undefined): ToolResult | undefined {
  const [first, ...rest] = result.content
  if (!result.ok || first?.type !== 'text' || !tool?.short?.shorten) return undefined
  return { ...result, content: [{ type: 'text', text: tool.short.shorten(first.text, result.value) }, ...rest] }
}
