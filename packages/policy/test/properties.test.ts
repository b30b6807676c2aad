import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { PROFILE_NAMES, Vocabulary } from '../src/names.ts'
import { buildPolicy } from '../src/policy.ts'
import { createResolver, whyRemoved } from '../src/resolve.ts'
import { TOOLS } from './setup.ts'

const RUNS = { seed: 5, numRuns: 400 }
const tools = [...TOOLS.map((name) => ({ name })), { name: 'run_code', gateway: true }]
const vocabulary = new Vocabulary([], () => tools)

const names = fc.array(fc.constantFrom(...TOOLS, 'exec', 'read', '*', '*_file', 'group:fs', 'group:plugins'), {
  maxLength: 3,
})
const profile = fc.constantFrom(...PROFILE_NAMES)
const block = fc.oneof(
  fc.record({ profile, allow: names, deny: names }, { requiredKeys: [] }),
  fc.record({ profile, alsoAllow: names, deny: names }, { requiredKeys: [] }),
)
const byProvider = fc.dictionary(fc.constantFrom('p', 'P/m', 'other'), block)
const level = fc.tuple(block, byProvider).map(([rules, byProvider]) => ({ ...rules, byProvider }))
const configOf = (global, own) => ({ tools: global, agents: { list: [{ id: 'a', tools: own }] } })

function permitted(...configs) {
  const policies = configs.map((config) => buildPolicy(config, () => 'here'))
  const rules = createResolver(policies, vocabulary)({ id: 'a', model: { provider: 'p', name: 'm' } })
  return tools.filter((tool) => !whyRemoved(rules, vocabulary.identify(tool))).map(({ name }) => name)
}

const isSubset = (some, all) => some.every((name) => all.includes(name))

test('no deny is ever undone, wherever it stands', () => {
  const property = fc.property(level, level, level, fc.constantFrom(...tools), (global, own, other, { name }) => {
    const denying = (rules = {}) => ({ ...rules, deny: [...(rules.deny ?? []), name] })
    const under = (key, rules) => ({
      ...rules,
      byProvider: { ...rules.byProvider, [key]: denying(rules.byProvider[key]) },
    })
    const configs = [
      configOf(denying(global), own),
      configOf(global, denying(own)),
      configOf(under('p', global), own),
      configOf(global, under('P/m', own)),
    ]
    return configs.every((config) => !permitted(config, { tools: other }).includes(name))
  })
  fc.assert(property, RUNS)
})

test('no byProvider entry ever widens', () => {
  const property = fc.property(level, level, block, fc.constantFrom('P', 'p/M'), (global, own, extra, key) => {
    const adding = (rules) => ({ ...rules, byProvider: { ...rules.byProvider, [key]: extra } })
    const before = permitted(configOf(global, own))
    return [configOf(adding(global), own), configOf(global, adding(own))].every((c) => isSubset(permitted(c), before))
  })
  fc.assert(property, RUNS)
})

test('two policies permit exactly what each of them does', () => {
  const config = fc.tuple(level, level).map(([global, own]) => configOf(global, own))
  const property = fc.property(config, config, (first, second) => {
    const common = permitted(first).filter((name) => permitted(second).includes(name))
    assert.deepEqual(permitted(first, second), common)
  })
  fc.assert(property, RUNS)
})
