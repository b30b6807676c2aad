import { openAgent } from '@tackle/catalog'
import { type Agent, type AgentOptions, textOf } from '@tackle/host'
import * as scripted from '@tackle/model-scripted'
import { defer, type Scope } from './scope.ts'
import { type Files, type TempWorkspace, tempWorkspace } from './workspace.ts'

/** The options of `openAgent`, and a few for tests. The preset is `base`, and every question is answered yes. */
export interface TestAgentOptions extends AgentOptions {
  /** A plugin to add: a module, or an object with `apply`. */
  plugin?: object
  /** That plugin's config. */
  config?: unknown
  /** Where the agent works. Default: a new one. */
  workspace?: TempWorkspace
  /** Files to create in the workspace first. */
  files?: Files
  /** What a scripted model replies when the agent is sent a message. */
  steps?: scripted.ScriptStep[]
}

/** Opens a real agent in a temporary workspace, and closes it when the scope ends. */
export async function testAgent(t: Scope, options: TestAgentOptions = {}): Promise<Agent> {
  const { plugin, config, workspace = tempWorkspace(t), files = {}, steps, plugins = [], ...rest } = options
  workspace.write(files)
  const isResuming = options.resume !== undefined || options.continue
  const agent = await openAgent({
    cwd: workspace.cwd,
    home: workspace.home,
    preset: isResuming ? undefined : 'base',
    model: steps && scripted.SCRIPTED_MODEL,
    answer: () => ({ choice: 'once' }),
    ...rest,
    plugins: [
      ...(steps ? [{ id: 'model-scripted', plugin: scripted, config: { steps } }] : []),
      ...plugins,
      ...(plugin ? [{ id: 'plugin', plugin, config }] : []),
    ],
  })
  defer(t, () => agent.close())
  return agent
}

/** Makes a call that has to succeed. Gives its typed value, and the text that a model would get. */
export async function callTool(
  agent: Agent,
  name: string,
  args: unknown = {},
): Promise<{ value: unknown; text: string }> {
  const result = await agent.call(name, args)
  if (!result.ok) throw new Error(`${name} failed (${result.error.code}): ${result.error.message}`)
  return { value: result.value, text: textOf(result.content) }
}
