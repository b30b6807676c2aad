import assert from 'node:assert/strict'
import type { Context } from '@tackle/host'
import { smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'
import { startService } from './stand-ins.ts'

await smoke(async (t) => {
  const { url, received } = await startService(t)
  let channels: plugin.Channels | undefined
  const probe = {
    inject: ['channels'],
    apply(ctx: Context) {
      channels = ctx.channels
    },
  }
  const config = { destinations: { ops: { type: 'webhook', url } } }
  await testAgent(t, { plugin, config, plugins: [{ id: 'probe', plugin: probe }] })
  await channels?.destinations()[0]?.send({ text: '磁盘 91%' }, AbortSignal.timeout(30_000))
  console.log(received[0]?.body)
  assert.deepEqual(received[0]?.body, { text: '磁盘 91%' })
})
