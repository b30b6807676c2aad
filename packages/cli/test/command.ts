import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The built command. `npm test` builds it first. */
export const BIN = process.env.TACKLE_BIN ?? fileURLToPath(new URL('../../../dist/tackle.cjs', import.meta.url))

/** An environment with none of this machine's keys, proxies or settings. */
export function cleanEnv(workspace, more = {}) {
  return {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: dirname(workspace.home),
    TACKLE_HOME: workspace.home,
    ...more,
  }
}

/** Starts the built command in a temporary workspace. `done` gives its exit code and output. */
export function startTackle(workspace, args, { env = {}, input = undefined, cwd = workspace.cwd, bin = BIN } = {}) {
  const stdin = input === undefined ? 'ignore' : 'pipe'
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: cleanEnv(workspace, env),
    stdio: [stdin, 'pipe', 'pipe'],
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  child.stdin?.on('error', () => {}).end(input)
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, ...output })) }
}

export function tackle(workspace, args, options = {}) {
  return startTackle(workspace, args, options).done
}

/** The flags that point a run at a scripted model server. */
export function modelFlags(server) {
  return ['--model', 'openai-compatible/scripted', '--base-url', server.url]
}
