import { type Scope, startModelServer, tempWorkspace } from '@tackle/testkit'
import { startCommand } from './command.ts'
import { shapeOfSamples } from './sample.ts'
import type { Surface } from './shape.ts'

const PRESET = 'extends: standard\nplugins: [{ id: tool-bash, disabled: true }]\n'
const JOB = '{"action":"add","when":"every 1h","prompt":"Go."}'
const STEPS = [
  {
    calls: [
      { name: 'read_file', args: { path: 'a.txt' } },
      { name: 'edit_file', args: { path: 'a.txt', old_string: 'one', new_string: 'two' } },
      { name: 'read_file', args: { path: 'missing.txt' } },
    ],
  },
  { text: 'Done.' },
  { text: 'Done.' },
]

/** What each command prints with `--json`, found by running it. */
export async function jsonSurface(t: Scope, dist: string): Promise<Surface> {
  const workspace = tempWorkspace(t, { 'a.txt': 'one\n', 'my.yml': PRESET, 'task.yml': 'prompt: Go.' })
  const server = await startModelServer(t, STEPS)
  const model = ['--model', 'openai-compatible/scripted', '--base-url', server.url]
  const roots: Surface['roots'] = {}

  async function sample(command: string, args: string[] = [], label = command): Promise<unknown[]> {
    const child = startCommand(dist, workspace, [...command.split(' '), ...args, '--json'])
    const text = (await child.stdout.toArray()).join('').trim()
    // A stream has a value on each line, and a single value is indented.
    const values = /^[[{]\n/.test(text) ? [JSON.parse(text)] : text.split('\n').map((line) => JSON.parse(line))
    roots[`tackle ${label} --json`] = shapeOfSamples(values)
    return values
  }

  await sample('run', ['Edit it.', '--yes', ...model])
  const id = /"id":"([^"]+)"/.exec(JSON.stringify(await sample('sessions list')))?.[1] ?? ''
  await sample('sessions show', [id])
  await sample('sessions fork', [id])
  await sample('tools')
  await sample('tools --all', ['--preset', 'my.yml'])
  await sample('why', ['read_file'], 'why VISIBLE')
  await sample('why', ['bash', '--preset', 'my.yml'], 'why HIDDEN')
  await sample('call', ['read_file', '{"path":"a.txt"}'])
  await sample('call', ['read_file', '{}'], 'call FAILING')
  await sample('presets list')
  await sample('presets show', ['my.yml'])
  await sample('doctor')
  await sample('plugins')
  await sample('models list', ['deepseek'])
  await sample('eval', ['task.yml', '--preset', 'base', ...model])
  await sample('call cron', [JOB, '--preset', 'assistant'])
  await sample('cron list')
  return { direction: 'out', roots, types: {} }
}
