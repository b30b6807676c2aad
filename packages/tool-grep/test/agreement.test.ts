import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import fc from 'fast-check'
import { gbk, openGrep, utf16be, utf16le } from './fixtures.ts'

const SEED = Number(process.env.SEED ?? 3)
const RUNS = Number(process.env.RUNS ?? 40)

// In GBK, 癮 ends with the byte of "a", and 淺 with that of a backslash.
const WORDS = [
  'a',
  'b',
  'ab',
  'A',
  'k',
  '_',
  ' ',
  ' ',
  '\t',
  '1',
  '１',
  '.',
  '\\',
  '-',
  'é',
  '吕布',
  '布',
  '癮',
  '淺',
  '，',
]
const UNICODE_WORDS = ['É', 'ß', 'ſ', '\u212a', '😀', '\u2028', 'e\u0301', '\r', '\u00a0', '٣']

const textOf = (words) =>
  fc
    .tuple(
      fc.array(fc.array(fc.constantFrom(...words), { maxLength: 6 }), { maxLength: 6 }),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
    )
    .map(([lines, end, isClosed]) => lines.map((line) => line.join('')).join(end) + (isClosed ? end : ''))
const anyText = textOf([...WORDS, ...UNICODE_WORDS])
const file = fc.oneof(
  anyText,
  anyText.map((text) => `\ufeff${text}`),
  anyText.map(utf16le),
  anyText.map(utf16be),
  anyText.map((text) => Buffer.concat([Buffer.from(`中文${text}`), Buffer.of(0xff), Buffer.from('a\n')])),
  anyText.map((text) => `${'b '.repeat(300)}${text}`),
  textOf(WORDS).map(gbk),
  textOf(['Größe', 'é', 'a', ' ', '1']).map((text) => Buffer.from(text, 'latin1')),
)

const ATOMS =
  String.raw`a b A k s _ 1 é É ö 吕 布 吕布 ， 😀 . \. \\ \x20 \t \r \w \W \d \D \s \S [ab] [^a] [a-z] [^\s] [\s\S]
  [^\w吕] [一-龥] [[:alpha:]] [[:^upper:]] [\w&&[^a]] [\w--\d] \p{Han} \P{L} \p{Lu} \P{Lu} \u00e9 ^ $ \b \B \z`.split(
    /\s+/,
  )

const regexOf = (atoms) =>
  fc.letrec((tie) => ({
    term: fc
      .tuple(
        fc.oneof(
          { maxDepth: 2 },
          { arbitrary: fc.constantFrom(...atoms), weight: 5 },
          { arbitrary: tie('group'), weight: 1 },
        ),
        fc.constantFrom('', '', '', '', '*', '+', '?', '{2}', '{1,2}', '+?'),
      )
      .map((parts) => parts.join('')),
    sequence: fc.array(tie('term'), { minLength: 1, maxLength: 3 }).map((terms) => terms.join('')),
    group: fc.array(tie('sequence'), { minLength: 1, maxLength: 2 }).map((choices) => `(${choices.join('|')})`),
  })).sequence

const call = fc.boolean().chain((multiline) =>
  fc.record({
    pattern: regexOf(multiline ? [...ATOMS, '\\n', '\\n'] : [...ATOMS, '\\A']),
    multiline: fc.constant(multiline),
    ignore_case: fc.boolean(),
    output_mode: fc.constantFrom('content', 'content', 'files', 'count'),
    context: fc.constantFrom(0, 0, 1),
    offset: fc.constantFrom(0, 0, 2),
  }),
)

async function assertAgreement(t, trees, calls) {
  const workspace = tempWorkspace(t)
  const [ripgrep, builtin] = [
    await openGrep(t, 'ripgrep', {}, { workspace }),
    await openGrep(t, 'builtin', {}, { workspace }),
  ]
  let found = 0
  const property = fc.asyncProperty(trees, calls, async (files, { pattern, ...args }) => {
    rmSync(workspace.path('tree'), { recursive: true, force: true })
    workspace.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`tree/${name}`, content])))
    const [actual, expected] = await Promise.all([ripgrep.grep(pattern, args), builtin.grep(pattern, args)])
    assert.equal(actual, expected)
    if (actual.startsWith('tree/')) found++
  })
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true })
  assert.ok(found > RUNS / 4, `only ${found} searches found anything`)
}

test('the engines agree on any pattern over any mix of encodings and line ends', async (t) => {
  const trees = fc.array(file, { minLength: 8, maxLength: 12 }).map((files) => ({ ...files }))
  await assertAgreement(t, trees, call)
})

test('the engines agree on which files are searched', async (t) => {
  const RULES = [
    'a',
    'a/',
    '/a',
    '!a',
    'b/',
    '!b/',
    '*.ts',
    '!*.ts',
    'a/b',
    '**/b/*',
    'a/**',
    '*',
    '!*/',
    '*.{js,ts}',
    '!x.js',
  ]
  const rules = fc.array(fc.constantFrom(...RULES), { maxLength: 3 }).map((lines) => lines.join('\n'))
  const folders = ['', 'a/', 'b/', 'a/b/', 'b/a/', 'a/b/a/', '.c/']
  const files = folders.flatMap((folder) => ['x.js', 'x.ts', 'a.b'].map((name) => [folder + name, 'needle']))
  const trees = fc
    .record({ '.gitignore': rules, 'a/.gitignore': rules, 'a/b/.gitignore': rules })
    .map((ignores) => ({ ...Object.fromEntries(files), ...ignores }))
  const calls = fc.record({
    pattern: fc.constant('needle'),
    path: fc.constantFrom('.', 'tree', 'tree/a', 'tree/a/b'),
    glob: fc.constantFrom(null, null, '*.ts', '**/*.{js,b}', '!b', 'a/**'),
    type: fc.constantFrom(null, null, null, 'js'),
  })
  await assertAgreement(t, trees, calls)
})
