import assert from 'node:assert/strict'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'

await smoke(async (t) => {
  const agent = await testAgent(t, { plugin, steps: [{ text: 'Done.' }, { text: 'Done again.' }] })
  const show = async (name: string, args = {}) => {
    const { text } = await callTool(agent, name, args)
    console.log(`${name}\n${text}\n`)
    return text
  }
  const id = /\[session (.*)\]/.exec(await show('sessions_spawn', { task: 'A task.' }))?.[1]
  await show('sessions_send', { id, message: 'One more thing.' })
  assert.match(await show('sessions_history', { id }), /Done again/)
  await show('sessions_list')
  await show('session_status')
})
