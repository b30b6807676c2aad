import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openWithPolicy, visibleTo } from './setup.ts'

const OPENCLAW = `// my gateway
{
  gateway: { port: 0x4965, ratio: .5, limit: +Infinity },
  hooks: { enabled: true },
  tools: {
    web: { search: { enabled: true } },
    allow: ['grep',\u00a0'exec',],
    deny: ["group:runtime"],
    loopDetection: { enabled: true, detectors: { pingPong: true } },
  },
  agents: {
    defaults: { model: 'a/b', sandbox: { mode: 'off' } },
    list: [{ id: 'main', default: true, name: 'Main', workspace: '~/w' }],
  },
}`

for (const file of ['openclaw.json', 'policy.json5', 'no-extension']) {
  test(`an OpenClaw config works as it is, as ${file}`, async (t) => {
    const { agent, visible, warnings } = await openWithPolicy(t, OPENCLAW, { file, agent: 'main' })
    assert.deepEqual(visible, ['grep'])
    assert.ok(agent.explain(['bash'])[0].reason.includes(`${file}:8)`))
    assert.deepEqual(
      warnings.map((warning) => /:(\d+): "(.*?)"/.exec(warning).slice(1).join(' ')),
      ['6 tools.web', '9 tools.loopDetection.detectors'],
    )
  })
}

const GBK_WORD = Buffer.from([0xb9, 0xa4, 0xbe, 0xdf])
const FORMS = {
  'a BOM and CRLF': (comment, rest) => `\ufeff${comment}工具${rest}`.replaceAll('\n', '\r\n'),
  'UTF-16': (comment, rest) => Buffer.from(`\ufeff${comment}工具${rest}`, 'utf16le'),
  'a GBK comment': (comment, rest) => Buffer.concat([Buffer.from(comment), GBK_WORD, Buffer.from(rest)]),
}
const TEXTS = { 'p.yml': ['# ', '\ntools:\n  deny: [bash]\n'], 'p.json': ['// ', '\n{ tools: {\n deny: ["bash"] } }'] }

for (const [form, encode] of Object.entries(FORMS)) {
  for (const [file, parts] of Object.entries(TEXTS)) {
    test(`${file} with ${form} keeps its rules and lines`, async (t) => {
      const { agent } = await openWithPolicy(t, encode(...parts), { file })
      assert.ok(agent.explain(['bash'])[0].reason.endsWith(`${file}:3)`))
    })
  }
}

test('the file is tracked, and a reload applies a change but not a mistake', async (t) => {
  const { agent, workspace } = await openWithPolicy(t, { tools: { allow: ['bash'] } })
  assert.ok(agent.harness.files.includes(workspace.path('policy.json')))
  workspace.write({ 'policy.json': '{ tools: { allow: ["grep"] } }' })
  await agent.harness.reload()
  workspace.write({ 'policy.json': '{ tools: { alow: ["grep"] } }' })
  await assert.rejects(agent.harness.reload(), /"alow"/)
  assert.deepEqual(visibleTo(agent), ['grep'])
})
