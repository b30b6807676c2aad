import assert from 'node:assert/strict'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { tryLock } from '@tackle/plumbing'
import { hubRepo, ModelStore, parseHubReference, planPull, pull } from '../src/manage.ts'
import { chooseGguf } from '../src/pull/choose.ts'
import { startHub, tinyModel } from './tiny-model.ts'

function newStore(t) {
  const home = mkdtempSync(join(tmpdir(), 'tackle-models-'))
  t.after(() => rmSync(home, { recursive: true, force: true }))
  return new ModelStore(home)
}

const plan = async (quant, signal = new AbortController().signal) => planPull(await hubRepo('acme/tiny', signal), quant)
const pullInto = async (store, quant) => pull(await plan(quant), store, () => {})
const bytesOf = ({ folder, file }) => readFileSync(join(folder, file))
const GGUF = Buffer.from('GGUF and then some weights')

test("a repo's GGUF is taken as it is, with its licence", async (t) => {
  await startHub(t, { ...tinyModel(), 'tiny-Q4_K_M.gguf': GGUF, 'tiny-Q8_0.gguf': Buffer.from('other') })
  const store = newStore(t)
  const model = await pullInto(store)
  assert.deepEqual([bytesOf(model), model.licence, model.quant], [GGUF, 'mit', 'Q4_K_M'])
  assert.deepEqual(store.find(parseHubReference('ACME/tiny:q4_k_m')), model)
  assert.equal(store.find(parseHubReference('acme/tiny:Q8_0')), undefined)
})

test('a quantisation is chosen by its whole name, with all the parts of a split file', () => {
  const paths = [
    'm-IQ4_XS.gguf',
    'mmproj-F16.gguf',
    'Q6_K/m-Q6_K-00002-of-00002.gguf',
    'Q6_K/m-Q6_K-00001-of-00002.gguf',
    'm.q6_k_l.gguf',
  ]
  const repo = { name: 'a/b', files: paths.map((path) => ({ path, size: 1 })) }
  assert.deepEqual(
    chooseGguf(repo, 'q6_k').files.map(({ path }) => path),
    [paths[3], paths[2]],
  )
  assert.throws(() => chooseGguf(repo, 'F16'), /has no F16.*IQ4_XS, Q6_K_L, Q6_K/)
  assert.throws(() => chooseGguf(repo), /several models/)
})

test('a conversion that was stopped goes on where it was, and gives the same bytes', async (t) => {
  const hub = await startHub(t, tinyModel({ inner: 131_072 }))
  const whole = await pullInto(newStore(t))
  const store = newStore(t)
  const stop = () => assert.fail('stopped')
  await assert.rejects(
    pull(await plan(), store, (bytes) => bytes > 40e6 && stop()),
    /stopped/,
  )
  assert.deepEqual(store.list(), [])
  assert.ok(bytesOf(await pullInto(store)).equals(bytesOf(whole)))
  assert.ok(Number(/\d+/.exec(hub.requests.at(-1).range)) > 32e6)
})

test('a broken connection is taken up again, also at a mirror that ignores ranges', async (t) => {
  let tries = 0
  await startHub(t, { 'a.gguf': GGUF }, ({ url }, response) => {
    if (!url.endsWith('.gguf')) return false
    response.writeHead(200, { 'content-length': GGUF.length })
    if (tries++ === 0) response.write(GGUF.subarray(0, 9), () => response.destroy())
    else response.end(GGUF)
    return true
  })
  assert.deepEqual([bytesOf(await pullInto(newStore(t))), tries], [GGUF, 2])
})

for (const name of ['a.gguf', 'model.safetensors']) {
  test(`a wrong hash of ${name} leaves nothing`, async (t) => {
    const files = name === 'a.gguf' ? { [name]: Buffer.from(GGUF) } : tinyModel()
    await startHub(t, files)
    files[name][files[name].length - 2] ^= 1
    const store = newStore(t)
    await assert.rejects(pullInto(store), /SHA-256.*nothing was kept/)
    assert.throws(() => store.remove(parseHubReference('acme/tiny')), /has not been pulled/)
  })
}

test('the token goes to the hub, and not to where it redirects', async (t) => {
  process.env.HF_TOKEN = 'hf_secret'
  t.after(() => delete process.env.HF_TOKEN)
  const cdn = await startHub(t, { 'a.gguf': GGUF })
  const hub = await startHub(t, { 'a.gguf': GGUF }, ({ url }, response) => {
    return url.endsWith('.gguf') && response.writeHead(302, { location: cdn.url + url }).end()
  })
  await pullInto(newStore(t))
  assert.deepEqual([hub.requests.at(-1).authorization, cdn.requests[0].authorization], ['Bearer hf_secret', undefined])
})

test('a gated repo names HF_TOKEN', async (t) => {
  await startHub(t, {}, (_request, response) => response.writeHead(401).end())
  await assert.rejects(plan(), { name: 'ConfigError', message: /acme\/tiny \(401\).*HF_TOKEN/ })
})

test('a model too large for the disk, or one that another process is pulling, is refused before the download', async (t) => {
  const hub = await startHub(t, { 'a.gguf': GGUF })
  const store = newStore(t)
  const planned = await plan()
  await assert.rejects(
    pull({ ...planned, record: { ...planned.record, size: 1e18 } }, store, () => {}),
    /Free some space/,
  )
  tryLock(store.partialFolder(planned.record))
  await assert.rejects(
    pull(planned, store, () => {}),
    /acme\/tiny is being pulled/,
  )
  assert.ok(!hub.requests.some(({ path }) => path.endsWith('.gguf')))
})

test('rm takes one quantisation or all, and the cached prompts', async (t) => {
  await startHub(t, tinyModel())
  const store = newStore(t)
  for (const quant of ['Q4_0', 'Q8_0']) await pullInto(store, quant)
  mkdirSync(store.prefixFolder, { recursive: true })
  store.remove(parseHubReference('acme/tiny:q8_0'))
  assert.deepEqual([store.list().map(({ quant }) => quant), existsSync(store.prefixFolder)], [['Q4_0'], false])
  store.remove(parseHubReference('acme/tiny'))
  assert.deepEqual(store.list(), [])
})

test('what cannot be converted is refused with the cause', async (t) => {
  const whole = tinyModel()
  for (const [files, cause, quant] of [
    [tinyModel({ config: { model_type: 'qwen3' } }), /architecture is qwen3/],
    [tinyModel({ config: { rope_scaling: { type: 'yarn' } } }), /by yarn/],
    [tinyModel({ template: null }), /no chat template/],
    [{ ...whole, 'model.safetensors': whole['model.safetensors'].subarray(0, -2) }, /damaged or incomplete/],
    [whole, /cannot make Q5_K_M. Ask for Q4_0 or Q8_0/, 'q5_k_m'],
  ]) {
    await t.test(String(cause), async (t) => {
      await startHub(t, files)
      await assert.rejects(plan(quant), { name: 'ConfigError', message: cause })
    })
  }
})

test('the three number formats convert to the same model', async (t) => {
  const models = []
  for (const dtype of ['BF16', 'F16', 'F32']) {
    await t.test(dtype, async (t) => {
      await startHub(t, tinyModel({ dtype }))
      models.push(bytesOf(await pullInto(newStore(t))))
    })
  }
  assert.ok(models[0].equals(models[1]) && models[0].equals(models[2]))
})
