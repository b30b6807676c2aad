import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { test } from 'node:test'
import { catalog } from '@tackle/catalog'
import { testAgent } from '@tackle/testkit'
import { SUBSTITUTES } from '../packages/policy/src/substitutes.ts'

const LIBRARIES = ['config', 'extras', 'subprocess', 'plumbing', 'text', 'http']
const ON_TOP = ['cli', 'web', 'acp', 'eval', 'testkit', 'bench']
const PLUGINS = catalog.plugins.map(({ name }) => name.replace('@tackle/', ''))
const LAYERS = [LIBRARIES, ['host'], PLUGINS, ['catalog'], ['runtime'], ON_TOP]

const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder))
const path = (file) => new URL(`../packages/${file}`, import.meta.url)
const folders = readdirSync(path(''))

function sourcesOf(folder) {
  const names = readdirSync(path(`${folder}/src`), { recursive: true }).filter((name) => /\.tsx?$/.test(name))
  return names.map((name) => ({
    name: `${folder}/src/${name}`,
    text: readFileSync(path(`${folder}/src/${name}`), 'utf8'),
  }))
}

/** The packages that a folder's source imports. Code in a template string is text, not an import. */
function importsOf(folder) {
  const pattern = /^(?:import|export) (type )?[^'`=(]*from '([^.][^']*)'$|(typeof )?import\('([^.][^'$]*)'\)/gm
  return sourcesOf(folder)
    .filter(({ name }) => !name.endsWith('templates.ts'))
    .flatMap(({ name, text }) =>
      [...text.matchAll(pattern)].map(([, type, from, typeOf, lazy]) => {
        return { file: name, name: /^(@[^/]+\/)?[^/]+/.exec(from ?? lazy)[0], isType: Boolean(type ?? typeOf) }
      }),
    )
    .filter(({ name }) => !name.startsWith('node:'))
}

test('imports point one way: front ends, catalog, plugins, host, libraries', () => {
  for (const folder of folders) {
    assert.notEqual(layerOf(folder), -1, `${folder} is not in the catalog`)
    for (const { file, name, isType } of importsOf(folder).filter((found) => found.name.startsWith('@tackle/'))) {
      const [from, to] = [layerOf(folder), layerOf(name.replace('@tackle/', ''))]
      assert.ok(to < from || (to === from && (isType || !PLUGINS.includes(folder))), `${file} imports ${name}`)
    }
  }
})

test('no file imports a value from one that imports it, at any distance', () => {
  const pattern = /^(?:import|export) (?!type )[^'`=(]*from '(\.[^']*)'$/gm
  const imports = new Map(
    folders.flatMap(sourcesOf).map(({ name, text }) => {
      return [name, [...text.matchAll(pattern)].map(([, file]) => posix.join(name, '..', file))]
    }),
  )
  const cleared = new Set()
  function visit(file, importers) {
    assert.ok(!importers.includes(file), [...importers, file].join(' imports '))
    if (cleared.has(file)) return
    for (const next of imports.get(file) ?? []) visit(next, [...importers, file])
    cleared.add(file)
  }
  for (const file of imports.keys()) visit(file, [])
})

const SERVICES = {
  agent: 'host/src/agent/agent.ts',
  harness: 'host/src/harness.ts',
  models: 'host/src/models/service.ts',
  preset: 'host/src/preset/service.ts',
  session: 'host/src/session/session.ts',
  tools: 'host/src/tools/service.ts',
  workspace: 'workspace/src/service.ts',
}

test('a built-in plugin uses nothing that an outside one cannot have', () => {
  const internal = Object.entries(SERVICES).flatMap(([service, file]) => {
    const members = readFileSync(path(file), 'utf8').matchAll(/@internal.*?\*\/\s+(?:readonly |async |get )*(\w+)/gs)
    // A list may be called `tools` too.
    return [...members].filter(([, member]) => !(member in [])).map(([, member]) => `${service}\\.${member}\\b`)
  })
  const forbidden = new RegExp(['@tackle/host/internal', ...internal].join('|'))
  const uses = PLUGINS.flatMap(sourcesOf).flatMap(({ name, text }) => {
    return forbidden.test(text) ? `${name}: ${forbidden.exec(text)[0]}` : []
  })
  assert.deepEqual(uses, [])
})

test('a package declares what its source imports', () => {
  for (const folder of folders) {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(path(`${folder}/package.json`), 'utf8'))
    for (const { file, name, isType } of importsOf(folder)) {
      assert.ok(dependencies?.[name] ?? (isType && devDependencies?.[name]), `${file} imports ${name}`)
    }
  }
})

test('the libraries know nothing of Cordis', () => {
  assert.deepEqual(
    LIBRARIES.flatMap(importsOf).filter(({ name }) => name === 'cordis'),
    [],
  )
})

test('the host names no tool, provider or plugin', async (t) => {
  const providers = []
  const plugin = { apply: (ctx) => void ctx.on('preset/ready', () => void providers.push(...ctx.models.providers())) }
  await testAgent(t, { plugin })
  assert.ok(providers.length > 0)
  const names = [
    ...catalog.plugins.flatMap(({ name, tools }) => [name, ...tools]),
    ...providers.map(({ name }) => name),
  ]
  for (const { name: file, text } of sourcesOf('host')) {
    for (const name of names) assert.ok(!text.includes(`'${name}'`), `${file} names ${name}`)
  }
})

test('every plugin package has an index, tests, a smoke script and a README', () => {
  for (const folder of PLUGINS) {
    for (const part of ['src/index.ts', 'test', 'smoke.ts', 'README.md'])
      assert.ok(existsSync(path(`${folder}/${part}`)), `${folder}/${part}`)
  }
})

test('every package with tests has a script that runs just those', () => {
  for (const folder of folders.filter((name) => existsSync(path(`${name}/test`)))) {
    const { scripts } = JSON.parse(readFileSync(path(`${folder}/package.json`), 'utf8'))
    assert.equal(scripts.test, 'node --import tsx ../../scripts/test.ts', folder)
  }
})

test('the catalog lists every tool that the built-in presets register or explain', async (t) => {
  const agent = await testAgent(t, { preset: 'code' })
  const listed = catalog.plugins.flatMap(({ tools }) => tools)
  assert.deepEqual(
    agent
      .explain()
      .map(({ name }) => name)
      .sort(),
    [...listed, ...Object.keys(SUBSTITUTES)].sort(),
  )
})

test('the public packages export what they promise, and no more', async () => {
  const exportsOf = async (name) => Object.keys(await import(name)).sort()
  const host = [
    'BYTES_PER_TOKEN',
    'ConfigError',
    'EFFORTS',
    'ModelError',
    'ToolError',
    'defineTool',
    'effectOf',
    'estimateTokens',
    'textOf',
  ]
  assert.deepEqual(await exportsOf('@tackle/host'), host)
  assert.deepEqual(await exportsOf('@tackle/testkit'), [
    'callTool',
    'smoke',
    'startModelServer',
    'tempWorkspace',
    'testAgent',
  ])
  assert.deepEqual(await exportsOf('../packages/catalog/src/embed.ts'), [...host, 'loadHarness', 'openAgent'].sort())
})
