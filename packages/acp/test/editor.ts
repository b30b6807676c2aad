import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { PassThrough } from 'node:stream'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { until } from '../../runtime/test/rig.ts'
import { defer } from '../../testkit/src/scope.ts'
import { serveEditor } from '../src/index.ts'

const schema = createRequire(import.meta.url)('@agentclientprotocol/sdk/schema/v1/schema.json')
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema({ $id: 'acp', $defs: schema.$defs })

/** The schema's own union of all frames lets anything through as an extension, so each is checked by its method. */
function requireValid(value, method, isResponse) {
  const fits = (name) => schema.$defs[name]['x-method'] === method && name.endsWith('Response') === isResponse
  const name = method ? Object.keys(schema.$defs).find(fits) : 'Error'
  assert.ok(ajv.validate(`acp#/$defs/${name}`, value), `${name}: ${ajv.errorsText()} in ${JSON.stringify(value)}`)
}

/** An editor at the other end of two streams. Every frame that it gets must be valid by the SDK's schema. */
export function connectEditor(t, toAgent, fromAgent) {
  const send = (message) => toAgent.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  const requests = []
  const faults = []
  defer(t, () => assert.deepEqual(faults, []))

  const editor = {
    updates: [],
    /** The permission requests so far, each with `reply(message)` and `choose(optionId)`. */
    questions: [],
    of: (kind) => editor.updates.filter(({ sessionUpdate }) => sessionUpdate === kind),
    said: (kind = 'agent_message_chunk') =>
      editor
        .of(kind)
        .map(({ content }) => content.text)
        .join(''),
    nextQuestion: () => until(() => editor.questions.shift()),
    notify: (method, params) => send({ method, params }),
    request: (method, params) =>
      new Promise((resolve, reject) => send({ id: requests.push({ method, resolve, reject }) - 1, method, params })),
    prompt: (sessionId, prompt) =>
      editor.request('session/prompt', {
        sessionId,
        prompt: typeof prompt === 'string' ? [{ type: 'text', text: prompt }] : prompt,
      }),
  }

  function receive({ id, method, params, result, error }) {
    if (method === 'session/update') editor.updates.push(params.update)
    else if (method) {
      const reply = (message) => send({ id, ...message })
      const choose = (optionId) => reply({ result: { outcome: { outcome: 'selected', optionId } } })
      editor.questions.push({ ...params, reply, choose })
    } else if (error) requests[id].reject(Object.assign(new Error(error.message), error))
    else requests[id].resolve(result)

    if (method) requireValid(params, method, false)
    else requireValid(error ?? result, error ? undefined : requests[id].method, true)
  }

  createInterface({ input: fromAgent }).on('line', (line) => {
    try {
      receive(JSON.parse(line))
    } catch (error) {
      faults.push(`${error.message} (${line.slice(0, 200)})`)
    }
  })
  return editor
}

/** Serves an editor in this process, with a model that plays `steps`, and opens a session. */
export async function startEditor(
  t,
  { steps = [], files = {}, workspace = tempWorkspace(t), capabilities = {}, mcpServers = [], ...options } = {},
) {
  workspace.write(files)
  const model = await startModelServer(t, steps)
  const [input, output] = [new PassThrough(), new PassThrough()]
  const launch = {
    home: workspace.home,
    model: 'openai-compatible/scripted',
    baseUrl: model.url,
    onWarning() {},
    ...options,
  }
  const served = serveEditor(launch, { input, output, signal: new AbortController().signal, version: '0.0.0' })
  const leave = () => input.end() && served
  defer(t, leave)

  const editor = connectEditor(t, input, output)
  const agent = await editor.request('initialize', { protocolVersion: 1, clientCapabilities: capabilities })
  const session = await editor.request('session/new', { cwd: workspace.cwd, mcpServers })
  return { editor, agent, session, id: session.sessionId, workspace, model, leave }
}
