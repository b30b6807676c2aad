import { Readable, Writable } from 'node:stream'
import {
  agent,
  type ClientCapabilities,
  type InitializeResponse,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk'
import type { AgentOptions } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { asRequestError } from './errors.ts'
import { Sessions } from './sessions.ts'

interface Connection {
  input: Readable
  output: Writable
  /** Ends the service, as the end of the input does. */
  signal: AbortSignal
  version: string
}

/** Speaks the Agent Client Protocol with one editor. `options` hold for every session, in whichever folder. */
export async function serveEditor(
  options: AgentOptions,
  { input, output, signal, version }: Connection,
): Promise<void> {
  let capabilities: ClientCapabilities = {}
  const sessions = new Sessions(options, {
    get client() {
      return connection.client
    },
    get showsNotices() {
      return Boolean(capabilities.session?.notices)
    },
  })
  const handle =
    <Params, Result>(work: (params: Params, signal: AbortSignal) => Result | Promise<Result>) =>
    async (context: { params: Params; signal: AbortSignal }) => {
      try {
        return await work(context.params, context.signal)
      } catch (error) {
        throw asRequestError(error)
      }
    }

  const connection = agent({ name: 'tackle' })
    .onRequest('initialize', ({ params }) => {
      capabilities = params.clientCapabilities ?? {}
      return introduce(version, capabilities)
    })
    .onRequest('authenticate', () => {
      throw RequestError.invalidParams(undefined, `tackle has no login. Run "${ownCommand()} setup" in a terminal.`)
    })
    .onRequest(
      'session/new',
      handle((params) => sessions.create(params)),
    )
    .onRequest(
      'session/load',
      handle((params) => sessions.reopen(params, { replays: true })),
    )
    .onRequest(
      'session/resume',
      handle((params) => sessions.reopen(params, { replays: false })),
    )
    .onRequest(
      'session/list',
      handle((params) => sessions.list(params)),
    )
    .onRequest(
      'session/close',
      handle(({ sessionId }) => sessions.close(sessionId)),
    )
    .onRequest(
      'session/prompt',
      handle(({ sessionId, prompt }, left) => sessions.get(sessionId).prompt(prompt, left)),
    )
    .onRequest(
      'session/set_config_option',
      handle(({ sessionId, configId, value }) => sessions.get(sessionId).setOption(configId, String(value))),
    )
    .onNotification('session/cancel', ({ params }) => sessions.find(params.sessionId)?.cancel())
    .connect(ndJsonStream(Writable.toWeb(output), Readable.toWeb(input)))

  signal.addEventListener('abort', () => connection.close())
  if (signal.aborted) connection.close()
  await connection.closed
  await sessions.closeAll()
}

function introduce(version: string, client: ClientCapabilities): InitializeResponse {
  const setup = {
    type: 'terminal' as const,
    id: 'setup',
    name: 'Set up a model',
    description: 'Choose a provider and a model, and store its key.',
    args: ['--setup'],
  }
  return {
    protocolVersion: PROTOCOL_VERSION,
    agentInfo: { name: 'tackle', version },
    agentCapabilities: {
      loadSession: true,
      promptCapabilities: { image: true, embeddedContext: true },
      mcpCapabilities: { http: true, sse: true },
      sessionCapabilities: { list: {}, resume: {}, close: {} },
    },
    authMethods: client.auth?.terminal ? [setup] : [],
  }
}
