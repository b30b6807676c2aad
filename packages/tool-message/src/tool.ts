import { type Agent, type Context, defineTool, type Tool, ToolError } from '@tackle/host'
import * as z from 'zod'
import { readAttachments } from './attachments.ts'

/** The longest wait for a rate, and ten pieces after it. */
const TIMEOUT_MS = 6 * 60_000

export function messageTool({ channels, tools, workspace }: Context): Tool {
  const ofTypes = (types: readonly string[]) => channels.configured.filter(({ type }) => types.includes(type))

  function choose(to: string | undefined, agent: Agent) {
    const names = ofTypes(tools.permittedParts(tool, agent)).map(({ name }) => name)
    const name = to || (names.length === 1 ? names[0] : undefined)
    const destination = channels.destinations().find((candidate) => candidate.name === name)
    if (destination && names.includes(destination.name)) return destination
    const advice = `Set "to" to one of: ${names.join(', ')}.`
    if (destination) throw new ToolError('denied', `The policy does not permit ${destination.type}. ${advice}`)
    const problem = to
      ? 'That is not the name of a destination, and no address is taken.'
      : 'There are several destinations.'
    throw new ToolError('invalid_arguments', `${problem} ${advice}`)
  }

  const tool: Tool = defineTool({
    name: 'message',
    description(_tools, types = []) {
      const destinations = ofTypes(types).map(({ name, type }) => `${name} (${type})`)
      return `Send the user a plain-text message. Destinations: ${destinations.join(', ')}.`
    },
    parameters: {
      to: z.string().optional().describe("A destination's name. Not needed if there is only one."),
      text: z.string().regex(/\S/, 'must not be empty'),
      files: z.array(z.string()).optional().describe('Paths of files to attach.'),
    },
    groups: ['messaging'],
    parts: [...new Set(channels.configured.map(({ type }) => type))],
    access: ({ files }) => ({ read: pathsIn(files) }),
    timeoutMs: TIMEOUT_MS,
    output: {
      schema: z.object({ to: z.string(), pieces: z.int() }),
      render: (_args, { to, pieces }) => [
        { type: 'text', text: pieces > 1 ? `Sent to ${to}, in ${pieces} pieces.` : `Sent to ${to}.` },
      ],
    },
    display: { title: ({ to, text }) => (to ? `${to}: ${text}` : text) },
    async execute({ to, text, files }, { agent, signal }) {
      const destination = choose(to, agent)
      const attachments = await readAttachments(pathsIn(files), workspace, agent.session)
      return { to: destination.name, pieces: await destination.send({ text, files: attachments }, signal) }
    },
  })
  return tool
}

/** Models fill in a field that they do not use. */
function pathsIn(files: string[] = []): string[] {
  return files.filter((path) => path.trim() !== '')
}
