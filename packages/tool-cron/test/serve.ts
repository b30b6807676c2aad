import assert from 'node:assert/strict'
import { until } from '../../channels/test/rig.ts'
import { modelFlags, startTackle } from '../../cli/test/command.ts'
import { defer } from '../../testkit/src/scope.ts'

/** Starts the built `tackle serve`, and waits for its address. */
export async function startServe(t, workspace, model, flags = []) {
  const { child, output, done } = startTackle(workspace, [
    'serve',
    '--port',
    '0',
    '--no-open',
    ...modelFlags(model),
    ...flags,
  ])
  function kill(signal = 'SIGKILL') {
    child.kill(signal)
    return done
  }
  defer(t, () => kill())
  const [, origin, token] = await until(() => {
    assert.equal(child.exitCode, null, output.stderr)
    return /(http:\S+)\/#token=(\S+)/.exec(output.stdout)
  })
  const api = async (path, body = undefined) => {
    const request = {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    }
    return (await fetch(`${origin}/api/${path}`, request)).json()
  }
  return { pid: child.pid, url: `${origin}/#token=${token}`, output, kill, api }
}
