import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ENGINES, openGrep } from './fixtures.ts'

const LINES = ['Größe', '吕布字', 'x = a.b(1)', 'ÉTÉ', '１２', 'a-b]', 'un été', '--force', '']

const FINDS = [
  [String.raw`^\w+$`, ['Größe', '吕布字', 'ÉTÉ', '１２']],
  [String.raw`\b布|\bße|\bété\b`, ['un été']],
  ['(?i)^été', ['ÉTÉ']],
  [String.raw`^\d{2}`, ['１２']],
  [String.raw`\p{Han}`, ['吕布字']],
  [String.raw`^\p{lu}+\z`, ['ÉTÉ']],
  ['[[:digit:]]', ['x = a.b(1)']],
  ['[]]', ['a-b]']],
  [String.raw`(?P<name>a)\-b]`, ['a-b]']],
  [String.raw`^[\w&&[^\p{Latin}\d]]`, ['吕布字']],
  [String.raw`\x{5415}\u5e03`, ['吕布字']],
  ['--force', ['--force']],
  ['^$', ['']],
  ['^(?:[^a]b?){2}ö', ['Größe'], true],
  [String.raw`e\s+吕`, []],
]

const REFUSES = [
  ['a(?=b)', /lookaround/],
  ['(?<!a)b', /lookaround/],
  [String.raw`(a)\1`, /backreferences/],
  ['connect(', /\( is never closed.*literal/],
  ['a)', /closes no group/],
  ['[a', /\[ is never closed/],
  ['[z-a]', /runs backwards/],
  ['*.ts', /nothing to repeat/],
  ['a++', /nothing to repeat/],
  ['if {', /starts no repetition/],
  ['a{5000}', /limit/],
  ['a(?i)b', /very start/],
  [String.raw`\p{Nope}`, /no Unicode class/],
  [String.raw`\Qa`, /escape \\Q/],
  ['a\\', /middle of an escape/],
  [String.raw`a\nb`, /Set multiline/],
  [String.raw`\Aa`, /not supported with multiline/, true],
]

for (const engine of ENGINES) {
  test(`${engine} reads the documented syntax`, async (t) => {
    const { agent } = await openGrep(t, engine, { 'a.txt': `${LINES.join('\n')}\n` })
    for (const [pattern, expected, multiline] of FINDS) {
      const { value } = await agent.call('grep', { pattern, multiline })
      assert.deepEqual(value.files[0]?.lines.map(({ text }) => text) ?? [], expected, pattern)
    }
  })

  test(`${engine} refuses the rest, with the cause`, async (t) => {
    const { agent } = await openGrep(t, engine)
    for (const [pattern, cause, multiline] of REFUSES) {
      const { error } = await agent.call('grep', { pattern, multiline })
      assert.equal(error.code, 'invalid_arguments', pattern)
      assert.match(error.message, cause)
    }
  })
}
