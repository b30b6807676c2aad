import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const files = {
    '.agents/skills/slides/SKILL.md':
      '---\r\nname: slides\r\ndescription: 制作幻灯片\r\n---\r\nOne idea to a slide.\r\n',
  }
  const { text } = await callTool(await testAgent(t, { plugin, files }), 'skill', { name: 'slides' })
  console.log(text)
  assert.match(text, /One idea to a slide/)
})
