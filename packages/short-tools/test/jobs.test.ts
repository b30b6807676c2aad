import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'
import { mentionsIn, shapeOf } from '../src/mentions.ts'
import { withResultQuoted } from '../src/quote.ts'
import { FILES, requestAfter } from './requests.ts'

/** The last call of the last example. */
function lastExample({ messages }) {
  const { name, arguments: args } = messages.findLast(({ model, content }) => model === 'example' && content[0].name)
    .content[0]
  return `${name} ${args}`
}

const withWeather = (short) => ({
  inject: ['tools'],
  apply: (ctx) =>
    void ctx.tools.register({
      name: 'weather',
      description: 'Get the weather forecast of a city.',
      parameters: { city: z.string() },
      short,
      execute: () => 'sun',
    }),
})
const rain = { prompt: 'Rain in Oslo?', calls: [{ args: { city: 'Oslo' }, result: 'rain' }], answer: 'Yes.' }

test('a request gets the examples of the job that it is like', async (t) => {
  for (const [prompt, call] of [
    ['How much memory is free?', /^linux_system_info/],
    ['把a.ini的端口改成80', /^edit_file {"path/],
    ['Delete a.ini', /"rm /],
    ['Back up a.ini as a.old', /"cp /],
    ['Please add "x" as the last line of a.ini.', /"append"/],
    ['Add a line to a.ini', /"append"/],
    ['According to a.ini, the port?', /^read_file/],
    ['what port is set in a.ini', /^read_file/],
    ['Where is a.json?', /^glob_files/],
    ['In bin/backup.sh replace usb with nas', /"replace_all"/],
    ['Delete the Oslo row from data/a.csv', /^edit_file {"new_string":""/],
    ['哪个配置文件写了 8421', /^grep/],
    ['what comes out of total.js when you run it', /"node /],
  ]) {
    if (call.source.includes('linux') && process.platform !== 'linux') continue
    assert.match(lastExample(await requestAfter(t, prompt)), call, prompt)
  }
})

test('the examples are in the language of the request, and follow the chat from turn to turn', async (t) => {
  const firsts = []
  const step = ({ messages }) => {
    firsts.push(textOf(messages[0].content))
    return { text: '8421' }
  }
  const agent = await testAgent(t, { preset: 'small', files: FILES, steps: [step, step, step] })
  for (const prompt of ['Which port is in a.ini?', 'a.ini 里的端口是多少', 'Where is a.json?'])
    await agent.send(prompt).result
  assert.deepEqual(firsts, [
    'Who is the owner in docs/team.yml?',
    'db.conf 里的用户是什么？',
    'Find all the svg files.',
  ])
})

test("an outside tool's job, or its example with `when`, wins a request for it", async (t) => {
  const asks = 'Is it raining in Rome? | what is the weather like | will it be sunny tomorrow'
  for (const short of [{ jobs: [{ asks, examples: [rain] }] }, { examples: [{ ...rain, when: /weather/ }] }]) {
    const plugin = withWeather({ description: 'Get the weather.', ...short })
    assert.match(lastExample(await requestAfter(t, 'What is the weather in Lima?', [], { plugin })), /^weather/)
    assert.match(lastExample(await requestAfter(t, 'What is the port in a.ini?', [], { plugin })), /^read_file/)
  }
})

test("an example's `when` never takes a file's tools or the shell from a request", async (t) => {
  for (const when of [/./, /a\.ini/]) {
    const plugin = withWeather({ description: 'Get the weather.', examples: [{ ...rain, when }] })
    const { accepts, messages } = await requestAfter(t, 'show me a.ini', [], { plugin })
    assert.ok(accepts('<tool_call>[{"name": "read_file"'))
    assert.match(JSON.stringify(messages), /Rain in Oslo/)
  }
})

test('a tool that lists no jobs may always be called, with any arguments', async (t) => {
  for (const prompt of ['What is the weather in Lima?', 'What is the port in a.ini?']) {
    const { accepts } = await requestAfter(t, prompt, [], { plugin: withWeather(undefined) })
    assert.ok(accepts('<tool_call>[{"name": "weather", "arguments": {"path": "x", "time-zone": "y"}}]'))
  }
})

test('names are found in a request, with or without spaces round them, and traced to their folder', (t) => {
  const files = { ...FILES, 'my notes.txt': '' }
  const { cwd } = tempWorkspace(t, files)
  for (const [request, shape, paths] of [
    ['Copy a.json to b.json.', 'Copy FILE to NEW .', ['docs/a.json', 'b.json']],
    ['把周报.md改名为旧.md', '把 FILE 改名为旧 NEW', ['周报.md', '改名为旧.md']],
    ['move my notes.txt to docs/', 'move FILE to FOLDER', ['my notes.txt', 'docs']],
    ['run total.js with "a b"', 'run SCRIPT with TEXT', ['total.js']],
    ['open https://example.com/a.ini', 'open https://example.com/a.ini', []],
  ]) {
    const mentions = mentionsIn(request, cwd, Object.keys(files))
    assert.deepEqual(
      [shapeOf(request, mentions).replace(/ +/g, ' ').trim(), mentions.map(({ path }) => path)],
      [shape, paths],
    )
  }
})

test('what a command printed follows an answer that leaves it out, and a file that was asked about does not', async (t) => {
  async function answerAfter(prompt, call, text) {
    let reply = null
    const last = (request) => {
      reply ??= withResultQuoted(
        { content: [{ type: 'text', text }], stopReason: 'stop' },
        { ...request, onDelta() {} },
      )
      return { text: 'It is 1.' }
    }
    await (await testAgent(t, { preset: 'small', files: FILES, steps: [{ calls: [call] }, last] })).send(prompt).result
    return reply.content.map((part) => part.text).join('')
  }
  const run = { name: 'bash', args: { command: 'echo 731 orders' } }
  assert.equal(await answerAfter('Run total.js', run, 'It went well.'), 'It went well.\n\n    731 orders')
  assert.equal(await answerAfter('Run total.js', run, 'It printed 731 orders'), 'It printed 731 orders')
  assert.equal(
    await answerAfter('Which port is in a.ini?', { name: 'read_file', args: { path: 'a.ini' } }, '8421'),
    '8421',
  )
})
