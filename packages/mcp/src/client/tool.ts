import { type ContentBlock, type Tool as Listed, ToolSchema } from '@modelcontextprotocol/sdk/types.js'
import { defineTool, type JsonSchema, type Tool } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { Ajv } from 'ajv'
import { toolName } from '../names.ts'
import { nestSchema } from '../nest.ts'
import type { Remote } from './remote.ts'

/** The value of a call. `data` is the server's structured content. */
interface Reply {
  text: string
  images: { mimeType: string; data: string }[]
  data?: unknown
}

/** Models refuse any other, and a stored one would fail every later request. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']

const ajv = new Ajv({ strict: false, validateFormats: false, logger: false })

/** Checks an entry of a server's list. One bad schema in a request would have a model's API refuse all of it. */
export function checkListed(entry: unknown): Listed {
  const { data: listed, error } = ToolSchema.safeParse(entry)
  if (!listed) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '))
  for (const key of ['inputSchema', 'outputSchema'] as const) {
    try {
      // The dialects agree on all that makes a schema unusable.
      if (listed[key]) ajv.removeSchema().compile({ ...listed[key], $schema: undefined })
    } catch (error) {
      throw new Error(`its ${key} is bad: ${messageOf(error)}`)
    }
  }
  return listed
}

export function remoteTool(remote: Remote, listed: Listed): Tool {
  const readOnly = remote.config.trustReadOnlyHints && listed.annotations?.readOnlyHint === true
  return defineTool<JsonSchema, Reply>({
    name: toolName(remote.name, listed.name),
    description: listed.description || listed.title || `The tool ${listed.name} of the server ${remote.name}.`,
    parameters: listed.inputSchema,
    aliases: [remote.name],
    // Not a group of the server's name: one called memory or web would join the profiles that have that group.
    groups: ['mcp'],
    readOnly,
    access: () => (readOnly ? {} : { opaque: true }),
    isConcurrencySafe: () => readOnly,
    timeoutMs: remote.config.timeoutMs,
    output: {
      schema: replySchema(listed.outputSchema),
      render: (_args, { text, images }) => [
        { type: 'text', text },
        ...images.map((image) => ({ type: 'image' as const, ...image })),
      ],
    },
    async execute(args, exec) {
      const { content, structuredContent: data, isError } = await remote.call(listed.name, args, exec)
      const text = content.flatMap(describeBlock).join('\n') || (JSON.stringify(data) ?? '')
      if (isError) throw new Error(text || `The MCP server "${remote.name}" reported an error and gave no reason.`)
      const images = content.flatMap((block) =>
        block.type === 'image' && IMAGE_TYPES.includes(block.mimeType)
          ? { mimeType: block.mimeType, data: block.data }
          : [],
      )
      return { text, images, ...(data && { data }) }
    },
  })
}

function replySchema(data: JsonSchema | undefined): JsonSchema {
  const properties = { text: { type: 'string' }, images: { type: 'array' }, data: data ? nestSchema(data, 'data') : {} }
  return { type: 'object', properties, required: data ? ['text', 'images', 'data'] : ['text', 'images'] }
}

function describeBlock(block: ContentBlock): string | [] {
  switch (block.type) {
    case 'text':
      return block.text
    case 'resource_link':
      return `[resource ${block.uri}] ${block.description ?? block.name}`
    case 'resource':
      return `[resource ${block.resource.uri}]\n${'text' in block.resource ? block.resource.text : '[binary, left out]'}`
    default:
      return block.type === 'image' && IMAGE_TYPES.includes(block.mimeType) ? [] : `[${block.mimeType}, left out]`
  }
}
