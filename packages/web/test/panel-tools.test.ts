import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { describe, test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { fieldsOf, readForm } from '../page/tools/fields.ts'
import { skip } from './chromium.ts'
import { button, useBrowser } from './page-rig.ts'
import { startWeb, until } from './rig.ts'

const ECHO = `export const inject = ['tools']
export function apply(ctx) {
  const properties = { ratio: { type: 'number' }, label: { type: ['string', 'null'] } }
  const parameters = { type: 'object', properties }
  ctx.tools.register({ name: 'echo', description: 'Echo.', parameters, execute: (args) => JSON.stringify(args) })
}
`
const FILES = { 'echo.mjs': ECHO, 'my.yml': 'extends: minimal\nplugins:\n  - { id: echo, name: ./echo.mjs }\n' }

const field = (page, name) => page.getByLabel(name, { exact: true })

test('a field is read as the type that its schema takes', () => {
  const nullable = { anyOf: [{ type: 'string' }, { type: 'null' }] }
  const cases = [
    [{ type: 'number' }, '.5', 0.5],
    [{ type: 'number' }, ' １。５ ', 1.5],
    [{ type: 'number' }, '1,5', 'notNumber'],
    [{ type: 'number' }, '1e999', 'tooLarge'],
    [{ type: 'integer' }, '007', 7],
    [{ type: 'integer' }, '1.5', 'notWhole'],
    [{ type: 'integer' }, '9007199254740993', 'tooLarge'],
    [{ type: 'integer' }, '', 'missing'],
    [nullable, '123', '123'],
    [nullable, '"a"', '"a"'],
    [nullable, 'null', null],
    [{ type: 'string' }, 'null', 'null'],
    [{ type: ['string', 'array'] }, '["a"]', ['a']],
    [{ type: 'array' }, 'a, b', 'notJson'],
    [{ enum: [1, 'two'] }, '', 1],
    [{ type: 'boolean' }, 'false', false],
    [{}, 'a b', 'a b'],
    [{}, '"1"', '1'],
  ]
  for (const [schema, text, expected] of cases) {
    const { args, faults } = readForm(fieldsOf({ properties: { x: schema }, required: ['x'] }), { x: text })
    assert.deepEqual(faults.get('x') ?? args.x, expected, `${text} as ${JSON.stringify(schema)}`)
  }
})

describe('the Tools tab', { skip }, () => {
  const { start } = useBrowser()

  async function openEcho(t) {
    const workspace = tempWorkspace(t, FILES)
    const { page, web } = await start(t, { workspace, preset: workspace.path('my.yml') })
    await page.getByRole('link', { name: 'Tools' }).click()
    await button(page, 'echo').click()
    return { page, web }
  }

  test('the form reads what was meant, and says what it cannot do', async (t) => {
    const { page, web } = await openEcho(t)
    await field(page, 'ratio').fill('half')
    await field(page, 'label').fill('123')
    await button(page, 'Run').click()
    await page.getByRole('alert').getByText('Give a number').waitFor()
    await field(page, 'ratio').fill('.5')
    await button(page, 'Run').click()
    await page.getByLabel('Result').getByText('{"ratio":0.5,"label":"123"}').waitFor()

    await button(page, 'bash').click()
    await field(page, 'command').fill('touch ran')
    await field(page, 'background').selectOption('true')
    await button(page, 'Run').click()
    assert.match(await page.getByRole('alert').innerText(), /Nothing was run.*background job/)
    assert.ok(!existsSync(web.workspace.path('ran')))
  })

  test('the input outlives a syntax error, which shows until it is mended', async (t) => {
    const { page, web } = await openEcho(t)
    await field(page, 'label').fill('kept')
    web.workspace.write({ 'echo.mjs': `${ECHO}}` })
    await button(page, 'Reload presets').click()
    const error = page.getByRole('alert').getByText(/echo\.mjs/)
    await error.waitFor()
    assert.equal(await field(page, 'label').inputValue(), 'kept')
    await page.reload()
    await error.waitFor()

    web.workspace.write({ 'echo.mjs': ECHO.replace('Echo.', 'Mended.') })
    await button(page, 'Reload presets').click()
    await page.getByText('Mended.').waitFor()
    assert.equal(await page.getByRole('alert').count(), 0)
    await button(page, 'Run').click()
    await page.getByLabel('Result').getByText('{"label":"kept"}').waitFor()
  })

  test("a chat's tools are those of its own preset and policy, with its warnings", async (t) => {
    const workspace = tempWorkspace(t, { 'policy.yml': 'tools:\n  deny: [bash]\n  allow: [read, no_such_tool]\n' })
    const first = await startWeb(t, { workspace, policy: workspace.path('policy.yml'), steps: [{ text: 'Hi.' }] })
    const { id, stream } = await first.begin()
    await stream.turnEnd()
    await first.close()

    const { page, web } = await start(t, { workspace })
    await page.goto(`${web.origin}/#/tools/${id}`)
    await button(page, 'bash').click()
    assert.match(await page.locator('.tool h1').innerText(), /bash\s+hidden/)
    assert.equal(await button(page, 'Run').count(), 0)
    await page.getByRole('status').getByText('no_such_tool').waitFor()
    const { ok } = await web.post(`/sessions/${id}/calls`, { tool: 'bash', args: { command: 'touch ran' } })
    assert.deepEqual([ok, existsSync(workspace.path('ran'))], [false, false])

    await page.getByLabel('Preset').selectOption('standard')
    await button(page, 'Run').waitFor()
  })

  test('it has what only a chat is offered, and follows a switch of preset', async (t) => {
    const { page, web } = await start(t, { steps: [{ text: 'Hi.' }] })
    const { id, stream } = await web.begin()
    await stream.turnEnd()
    await page.goto(`${web.origin}/#/tools/${id}`)
    await button(page, 'ask_user').click()
    assert.match(await page.locator('.tool h1').innerText(), /ask_user\s+visible/)
    await button(page, 'bash').click()
    await button(page, 'Run').waitFor()
    await web.post(`/sessions/${id}/commands`, { name: 'preset', argument: 'readonly' })
    await until(async () => (await button(page, 'Run').count()) === 0)
    await page.getByText(/readonly\.yml:\d+/).waitFor()
  })
})
