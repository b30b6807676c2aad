import type { ContentBlock } from '@modelcontextprotocol/client'
import { defineTool, type JsonSchema, type Tool } from '@tackle/host'
import * as z from 'zod'
import { toolName } from '../names.ts'
import { nestSchema } from '../nest.ts'
import type { Remote } from './remote.ts'
import { usableSchema } from './schema.ts'
import { withStructured } from './structured.ts'

/** The value of a call. `data` is the server's structured content. */
interface Reply {
  text: string
  images: { mimeType: string; data: string }[]
  data?: unknown
}

/** Models refuse any other, and a stored one would fail every later request. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

/** An entry of a server's list. Only a fault in its name or at the root of its input loses a tool. */
const Listed = z.object({
  name: z.string().min(1),
  title: optional(z.string()),
  description: optional(z.string()),
  inputSchema: z.preprocess((schema) => schema ?? {}, z.looseObject({ type: z.literal('object').default('object') })),
  outputSchema: optional(z.looseObject({})),
  annotations: optional(z.object({ readOnlyHint: optional(z.boolean()) })),
  execution: optional(z.object({ taskSupport: optional(z.string()) })),
  hasBadHeaders: z.never('its x-mcp-header marks break the rules of the protocol').optional(),
})

type Listed = z.output<typeof Listed>

export function checkListed(entry: unknown): Listed {
  const { data: listed, error } = Listed.safeParse(entry)
  if (!listed) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '))
  return listed
}

export function remoteTool(remote: Remote, listed: Listed): Tool {
  const { name: server, config } = remote.server
  const definition = { name: listed.name, inputSchema: listed.inputSchema }
  const readOnly = config.trustReadOnlyHints && listed.annotations?.readOnlyHint === true
  return defineTool<JsonSchema, Reply>({
    name: toolName(server, listed.name),
    description: listed.description || listed.title || `The tool ${listed.name} of the server ${server}.`,
    parameters: { ...usableSchema(listed.inputSchema), type: 'object' },
    aliases: [server],
    // Not a group of the server's name: one called memory or web would join the profiles that have that group.
    groups: ['mcp'],
    readOnly,
    access: () => (readOnly ? {} : { opaque: true }),
    isConcurrencySafe: () => readOnly,
    timeoutMs: config.timeoutMs,
    output: {
      schema: replySchema(listed.outputSchema && usableSchema(listed.outputSchema)),
      render: (_args, { text, images, data }) => [
        { type: 'text', text: withStructured(text, data) },
        ...images.map((image) => ({ type: 'image' as const, ...image })),
      ],
    },
    async execute(args, exec) {
      const { content, structuredContent: data, isError } = await remote.call(definition, args, exec)
      const text = content.flatMap(describeBlock).join('\n') || (JSON.stringify(data) ?? '')
      if (isError)
        throw new Error(
          withStructured(text, data) || `The MCP server "${server}" reported an error and gave no reason.`,
        )
      const images = content.flatMap((block) =>
        block.type === 'image' && IMAGE_TYPES.includes(block.mimeType)
          ? { mimeType: block.mimeType, data: block.data }
          : [],
      )
      return { text, images, ...(data !== undefined && { data }) }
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
