// Finds one word in three encodings with each engine that runs here.

import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import { chooseEngine } from './src/engines/choose.ts'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const files = {
    'gbk.txt': (await loadEncoder('gbk'))('人中吕布，马中赤兔\r\n'),
    'utf-16.txt': Buffer.from('\ufeff三英战吕布\n', 'utf16le'),
    'utf-8.txt': '吕布字奉先\n',
  }
  for (const engine of new Set([(await chooseEngine()).name, 'builtin'])) {
    const agent = await testAgent(t, { plugin, config: { engine }, files })
    const { text } = await callTool(agent, 'grep', { pattern: '吕布' })
    console.log(`${engine}:\n${text}`)
    assert.equal(text.match(/吕布/g)?.length, 3, `${engine} did not find all three`)
  }
})
