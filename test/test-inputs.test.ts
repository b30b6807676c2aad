import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { inputsOf } from '../scripts/test-inputs.ts'

const tested = readdirSync('packages').filter((name) => existsSync(join('packages', name, 'test')))
const rerunAfter = (...path) => tested.filter((name) => inputsOf(join('packages', name)).includes(join(...path)))

test("a change to a plugin that nothing imports reruns only that plugin's tests", () => {
  assert.deepEqual(rerunAfter('packages', 'tool-memory', 'src'), ['tool-memory'])
})

test('a change to a library reruns the packages that depend on it, through others too', () => {
  const rerun = rerunAfter('packages', 'subprocess', 'src')
  assert.deepEqual(
    ['subprocess', 'tool-bash', 'eval', 'text'].map((name) => rerun.includes(name)),
    [true, true, true, false],
  )
})

test("a change to one package's test helper reruns the others that import it", () => {
  assert.ok(rerunAfter('packages', 'cli', 'test', 'command.ts').includes('web'))
})
