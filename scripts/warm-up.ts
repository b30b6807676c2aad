import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'

const TIMEOUT_MS = 60_000

const CALLS = [
  { name: 'read_file', args: { path: 'a.txt' } },
  { name: 'edit_file', args: { path: 'a.txt', old_string: 'one', new_string: 'two' } },
  { name: 'grep', args: { pattern: 'two' } },
  { name: 'bash', args: { command: 'echo two' } },
]

/** Runs the built command once against a model on loopback, so that it saves its code cache beside itself. */
export async function warmUp(outdir: string, bin: string): Promise<void> {
  const testkit: typeof import('@tackle/testkit') = await import(pathToFileURL(join(outdir, 'testkit/index.js')).href)
  await testkit.smoke(async (t) => {
    try {
      const { cwd, home } = testkit.tempWorkspace(t, { 'a.txt': 'one\n' })
      const { url } = await testkit.startModelServer(t, [{ calls: CALLS }, { text: 'Done.' }])
      const args = [bin, 'run', 'Go.', '--yes', '--model', 'openai-compatible/scripted', '--base-url', url]
      const env = { ...process.env, TACKLE_HOME: home }
      const run = promisify(execFile)(process.execPath, args, { cwd, env, timeout: TIMEOUT_MS })
      run.child.stdin?.end()
      await run
    } catch (error) {
      console.error(`The code cache was not made; the first "tackle run" will make it. ${error}`)
    }
  })
}
