import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/server'
import type { Agent, JsonSchema, ToolResult } from '@tackle/host'
import { formatBytes } from '@tackle/text'
import { nestSchema } from '../nest.ts'

/** Clients drop the connection over a message of 10 MB, and an image may take half of that. */
const MAX_STRUCTURED_BYTES = 4 * 1024 * 1024

/** The tools that the agent's model would see, in MCP's form. */
export function listTools(agent: Agent): McpTool[] {
  const permitted = agent.permittedTools()
  return agent.wireSchemas().map(({ name, description, parameters }) => {
    const info = permitted.find((candidate) => candidate.name === name)
    const output = info?.outputSchema()
    const readOnly = info?.tool.readOnly === true
    return {
      name,
      description,
      inputSchema: { ...enforcedSchema(parameters, info?.inputSchema?.()), type: 'object' },
      ...(output && { outputSchema: { ...(needsWrapping(output) ? wrap(output) : output), type: 'object' } }),
      annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly },
    }
  })
}

export function toCallResult(result: ToolResult, output: JsonSchema | undefined): CallToolResult {
  const { content } = result
  if (!result.ok) return { content, isError: true }
  if (!output) return { content }

  const value = needsWrapping(output) ? { result: result.value ?? null } : result.value
  const json = JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? String(item) : item))
  const bytes = Buffer.byteLength(json)
  if (bytes <= MAX_STRUCTURED_BYTES) return { content, structuredContent: JSON.parse(json) }
  // Only an error may lack the structured content that the schema promises.
  const text = `The tool ran, but its value (${formatBytes(bytes)}) is too large to send. Its text follows.`
  return { content: [{ type: 'text', text }, ...content], isError: true }
}

/** A model is shown less than the host holds a call to. The host also refuses an argument that no schema names. */
function enforcedSchema(shown: JsonSchema, full: JsonSchema = shown): JsonSchema {
  const properties = Object.assign({}, shown.properties, full.properties)
  return { ...(!full.patternProperties && { additionalProperties: false }), ...shown, ...full, properties }
}

/** MCP's structured content has to be an object. */
function needsWrapping(output: JsonSchema): boolean {
  return output.type !== 'object'
}

function wrap(output: JsonSchema): JsonSchema {
  return { properties: { result: nestSchema(output, 'result') }, required: ['result'] }
}
