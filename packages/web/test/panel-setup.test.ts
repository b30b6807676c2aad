import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { tackle } from '../../cli/test/command.ts'
import { json, refusal, setEnv, wireServer } from '../../http/test/wire-server.ts'
import { say as reply } from '../../model-openai/test/chat.ts'
import { skip } from './chromium.ts'
import { button, say, useBrowser } from './page-rig.ts'
import { startWeb } from './rig.ts'

const KEY = 'sk-test-0123456789abcdef'
const NO_MODEL = { model: undefined, baseUrl: undefined }

const configFile = ({ home }) => join(home, 'config.yml')

function configured(t, content) {
  const workspace = tempWorkspace(t)
  mkdirSync(workspace.home, { recursive: true })
  writeFileSync(configFile(workspace), content)
  return workspace
}

test('a saved key goes neither to the page nor to another address', async (t) => {
  const [own, other] = [await wireServer(t, reply('OK')), await wireServer(t, reply('OK'))]
  const config = `model: mine/old\nproviders:\n  mine:\n    baseUrl: ${own.url}?token=hidden\n    apiKey: ${KEY}\n`
  const web = await startWeb(t, { workspace: configured(t, config), ...NO_MODEL })
  assert.equal((await web.get('/presets/standard')).model, 'mine/old')
  const choices = await web.get('/providers')
  assert.equal(choices.providers.find(({ name }) => name === 'mine').key, 'set')
  assert.doesNotMatch(JSON.stringify(choices), new RegExp(`${KEY}|hidden`))

  const { error } = await web.post('/setup', { provider: 'mine', model: 'new', baseUrl: other.url })
  assert.match(error.message, /not sent to another server/)
  assert.deepEqual(other.requests, [])

  assert.deepEqual((await web.post('/setup', { provider: 'mine', model: 'new' })).warnings, [])
  assert.equal((await web.get('/presets/standard')).model, 'mine/new')
})

describe('setting up a model', { skip }, () => {
  const { start } = useBrowser()

  test('a refused key saves nothing, a good one serves the next chat, and neither comes back', async (t) => {
    const answer = (response, request) => {
      const { authorization } = request.headers
      if (authorization === `Bearer ${KEY}`) return reply('Hello there.')(response, request)
      response.writeHead(401).end(JSON.stringify({ error: { message: `Bad key: ${authorization}` } }))
    }
    const server = await wireServer(t, answer, json({ data: [{ id: 'small' }, { id: 'large' }] }))
    const { page, web } = await start(t, NO_MODEL)
    const answers = []
    page.on('response', (response) => /providers|models|setup/.test(response.url()) && answers.push(response.text()))
    await page.goto(`${web.origin}/#/setup`)
    await page.getByLabel('Provider').selectOption('openai-compatible')
    await page.getByLabel('Base URL').fill(server.url)
    await page.getByLabel('API key').fill(`${KEY}-wrong`)
    await button(page, 'List its models').click()
    await button(page, 'large').click()
    await button(page, 'Try and save').click()
    assert.match(await page.getByRole('alert').innerText(), /Bad key/)
    assert.ok(!existsSync(configFile(web.workspace)))

    await page.getByLabel('API key').fill(` ${KEY} `)
    await button(page, 'Try and save').click()
    await page.getByText('Saved openai-compatible/large').waitFor()
    await page.getByPlaceholder('keep the one that is set').waitFor()
    assert.equal(await page.getByLabel('API key').inputValue(), '')
    assert.ok(!(await Promise.all(answers)).join().includes(KEY))
    assert.match(readFileSync(configFile(web.workspace), 'utf8'), new RegExp(`apiKey: ${KEY}\n`))
    if (process.platform !== 'win32') assert.equal(statSync(configFile(web.workspace)).mode & 0o777, 0o600)

    await page.getByRole('link', { name: 'Start a chat' }).click()
    await say(page, 'Hello.')
    await page.locator('.markdown').getByText('Hello there.').waitFor()
  })

  test('after a 401, the advised command exists in this install, and Retry has the key that it saved', async (t) => {
    setEnv(t, { npm_lifecycle_event: 'start', npm_package_name: 'tackle', npm_package_json: undefined })
    const server = await wireServer(t, [refusal(401, 'Bad key.'), reply('OK'), reply('Hello there.')])
    const config = `model: mine/small\nproviders:\n  mine:\n    baseUrl: ${server.url}\n    apiKey: old-${KEY}\n`
    const { page, web } = await start(t, { workspace: configured(t, config), ...NO_MODEL })
    await say(page, 'Hello.')
    assert.match(await page.getByRole('alert').innerText(), /Run "npm start -- setup"/)
    const { code, stderr } = await tackle(web.workspace, ['setup'], { input: `mine\n${KEY}\nsmall\n` })
    assert.equal(code, 0, stderr)
    await button(page, 'Retry').click()
    await page.locator('.markdown').getByText('Hello there.').waitFor()
    assert.equal(server.requests[2].headers.authorization, `Bearer ${KEY}`)
    await button(page, 'Continue in the terminal').click()
    await page.getByText('npm start -- --resume').waitFor()
  })

  test('with no model, or no server for the jobs, the advice names that command too', async (t) => {
    setEnv(t, { npm_lifecycle_event: 'start', npm_package_name: 'tackle', npm_package_json: undefined })
    const { page, web } = await start(t, { preset: 'assistant', ...NO_MODEL })
    await page.getByText('"npm start -- setup"').waitFor()
    const args = { action: 'add', when: 'in 1h', prompt: 'Look.' }
    await web.post('/presets/assistant/calls', { tool: 'cron', args })
    await page.getByRole('link', { name: 'Jobs' }).click()
    await page.getByText('npm start -- serve').waitFor()
  })

  test("from a chat it offers that chat's model, which then has the new key", async (t) => {
    const server = await wireServer(t, reply('Hi.'))
    const workspace = configured(t, `providers:\n  mine:\n    baseUrl: ${server.url}\n    apiKey: old-${KEY}\n`)
    const { page, web } = await start(t, { workspace, ...NO_MODEL })
    const { id, stream } = await web.begin({ model: 'mine/small' })
    await stream.turnEnd()
    await page.goto(`${web.origin}/#/setup/${id}`)
    assert.equal(await page.getByLabel('Provider').inputValue(), 'mine')
    await page.getByLabel('API key').fill(KEY)
    await button(page, 'Try and save').click()
    await page.getByRole('link', { name: 'Back to the chat' }).waitFor()
    await web.post(`/sessions/${id}/messages`, { text: 'Again.' })
    await stream.turnEnd()
    assert.equal(server.requests[2].headers.authorization, `Bearer ${KEY}`)
  })
})
