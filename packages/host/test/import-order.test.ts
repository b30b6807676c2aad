import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { Worker } from 'node:worker_threads'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'

const APPLY = 'export function apply() {}'

/** What the files note as they run under Node's own loader. */
async function underNode(entries) {
  const script = `(async () => { const all = []
    for (const url of require('node:worker_threads').workerData) { globalThis.notes = []; await import(url); all.push(notes) }
    require('node:worker_threads').parentPort.postMessage(all) })()`
  const workerData = entries.map((entry) => pathToFileURL(entry).href)
  return (await once(new Worker(script, { eval: true, execArgv: [], workerData }), 'message'))[0]
}

async function assertSameAsNode(t, graphs) {
  const workspaces = graphs.map((files) => tempWorkspace(t, { ...files, 'my.yml': '- name: ./0.mjs' }))
  const expected = await underNode(workspaces.map(({ path }) => path('0.mjs')))
  for (const [index, workspace] of workspaces.entries()) {
    globalThis.notes = []
    await testAgent(t, { workspace, preset: workspace.path('my.yml') })
    assert.deepEqual(globalThis.notes, expected[index], JSON.stringify(graphs[index], null, 2))
  }
}

test('any graph of imports, with its cycles, runs in the order that Node gives', (t) => {
  const imports = fc.uniqueArray(fc.nat(4), { maxLength: 3 })
  const graphs = fc.sample(fc.array(imports, { minLength: 5, maxLength: 5 }), { seed: 18, numRuns: 20 })
  const source = (targets, i) => `${targets.map((to) => `import './${to}.mjs'\n`).join('')}notes.push(${i})\n${APPLY}`
  const filesOf = (graph) => Object.fromEntries(graph.map((targets, i) => [`${i}.mjs`, source(targets, i)]))
  return assertSameAsNode(t, graphs.map(filesOf))
})

test('hoisting, live bindings, top-level await and lookalike text behave as under Node', (t) =>
  assertSameAsNode(t, [
    {
      '0.mjs': `import './shared.mjs'\nimport './b.mjs'\nexport function early() { return 1 }\n${APPLY}`,
      'b.mjs': "import { early } from './0.mjs'\nnotes.push(early())",
      'shared.mjs': '',
    },
    {
      '0.mjs': `import { n, up } from './all.mjs'\nup()\nnotes.push(n)\n${APPLY}`,
      'all.mjs': "export * from './n.mjs'",
      'n.mjs': "import './all.mjs'\nexport let n = 1\nexport const up = () => n++",
    },
    {
      '0.mjs': `import { value } from './waits.mjs'\nimport './frees.mjs'\nnotes.push(value)\n${APPLY}`,
      'waits.mjs': 'export const value = await new Promise((resolve) => { globalThis.free = resolve })',
      'frees.mjs': 'free(7)',
    },
    {
      '0.mjs': `// require('./broken.mjs')\nnotes.push("jitiImport('./broken.mjs')")\n${APPLY}`,
      'broken.mjs': 'let let',
    },
    {
      '0.mjs': `import { kind } from './old.cjs'\nnotes.push(kind)\n${APPLY}`,
      'old.cjs': "'use strict'\nexports.kind = (function () { return typeof this })()\nif (exports.kind) return",
    },
    {
      '0.mjs': `import loose from './loose.cjs'\nnotes.push(await loose())\n${APPLY}`,
      'loose.cjs': "var package = 010\nmodule.exports = async () => package + (await import('./late.mjs')).one",
      'late.mjs': 'export const one = 1',
    },
    {
      '0.mjs': `#!/usr/bin/env node\nconst module = 1, exports = 2, __dirname = 3\nnotes.push(module + exports + __dirname)\n${APPLY}`,
    },
  ]))
