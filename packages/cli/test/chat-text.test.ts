import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { stripVTControlCharacters as plain } from 'node:util'
import { tempWorkspace } from '@tackle/testkit'
import fc from 'fast-check'
import stringWidth from 'string-width'
import { Approval, questionRows } from '../src/chat/approval.ts'
import { Call } from '../src/chat/call.ts'
import { ChoicePrompt } from '../src/chat/choice.ts'
import { Editor } from '../src/chat/editor.ts'
import { InputHistory } from '../src/chat/input-history.ts'
import { splitRows, wrap } from '../src/chat/layout.ts'
import { MarkdownStream } from '../src/chat/markdown.ts'
import { GuardedPrompt } from '../src/chat/prompt.ts'
import { NO_FRAME } from '../src/chat/screen.ts'
import { shellRequestIn } from '../src/chat/user-shell.ts'
import { viewSummary } from '../src/chat/views.ts'

const SEEDED = { seed: 9, numRuns: 200 }
const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }).map((all) => all.join(''))
const key = (name, text = '') => ({ name, text })

function render(pieces, width = 40) {
  const stream = new MarkdownStream()
  return [...pieces.flatMap((piece) => stream.push(piece, width)), ...stream.end(width)]
}

test('wrapping loses nothing, and no row is too wide', () => {
  const text = textOf('a', 'word', ' ', '中', '文', '，', '（', '👨‍👩‍👧', 'e\u0301', '🇨🇳')
  const property = fc.property(text, fc.integer({ min: 2, max: 30 }), fc.boolean(), (line, width, exact) => {
    assert.equal(splitRows(line, width, exact).join(''), line)
    for (const row of wrap(line, width, { exact })) assert.ok(stringWidth(row) <= width)
  })
  fc.assert(property, SEEDED)
})

test('Chinese breaks between characters, and no row starts with its comma', () => {
  assert.deepEqual(wrap('run 一二三，四五', 10), ['run 一二', '三，四五'])
})

test('a style that crosses rows is closed and opened on each', () => {
  assert.deepEqual(wrap('\x1b[1mone two\x1b[22m x', 5), ['\x1b[1mone\x1b[0m', '\x1b[1mtwo\x1b[22m x'])
})

test('Markdown looks the same however it is cut, and holds no control code', () => {
  const text = textOf('\n', '\n', '```', '- ', '# ', '> ', '**', '`', '|', '|-|', 'a ', '中', '\x1b[2J', '\r', '&#27;')
  const property = fc.property(text, (source) => {
    const rows = render([source])
    assert.deepEqual(render([...source]), rows)
    assert.doesNotMatch(rows.join('').replace(/\p{Cc}\[\d+m/gu, ''), /\p{Cc}/u)
  })
  fc.assert(property, SEEDED)
})

test('tables line up with Chinese in them, lists hang, and code is left as written', () => {
  const source = '| 名字 | n |\n|---|--:|\n| a | 100 |\n\n1. one two three\n```\n# **x**  <b>\n```'
  const rows = ['名字 │   n', '─────┼────', 'a    │ 100', '', '1. one two', '   three', '```', '# **x**  <b>', '```']
  assert.deepEqual(render([source], 12).map(plain), rows)
})

test('a removed line that looks like a header is counted', () => {
  const diff = '--- a.sql\n+++ a.sql\n@@ -1,2 +1,1 @@\n--- comment\n keep\n'
  assert.equal(viewSummary({ kind: 'diff', diff }), '+0 -1')
})

test('a question shows all of a long command, what is invisible in it, and its other arguments', () => {
  const command = `${'x'.repeat(5000)}\n\trm\u00a0\u{e0041}\0 end`
  const call = { id: '1', name: 'bash', args: { command, cwd: '/' } }
  const rows = questionRows({ text: 'Run bash?', call, view: { kind: 'terminal', command } }, 40).map(plain)
  assert.equal(rows.join('').match(/x/g).length, 5000)
  assert.deepEqual(rows.slice(-2), ['┃ ⇥   rm‹U+00A0›‹U+E0041›‹U+0000› end', '┃ cwd: "/"'])
})

test('a question takes no key until its choices are drawn, and offers to remember only where it can', (t) => {
  let now = 0
  t.mock.method(performance, 'now', () => now)
  const answers = []
  const ask = (typedAt) => new GuardedPrompt(new Approval({ text: 'Run?' }, (answer) => answers.push(answer)), typedAt)
  const press = (prompt, { after, frames = 3, name = 'text', text = 'y' }) => {
    now += after
    for (let frame = 0; frame < frames; frame++) prompt.draw(80, NO_FRAME)
    prompt.press(key(name, text))
  }
  const second = ask(now)
  second.draw(80, NO_FRAME)
  press(second, { after: 1000 })

  const late = ask()
  press(late, { after: 60_000 })
  press(late, { after: 1000 })
  press(late, { after: 5000, frames: 1 })
  press(late, { after: 5000, name: 'paste' })
  press(late, { after: 5000, text: 'A' })
  press(late, { after: 5000, name: 'return', text: '' })
  press(late, { after: 5000, text: 'n' })
  assert.deepEqual(answers, [{ choice: 'no' }])
})

test('a number picks a choice, unless it is a choice itself or there are not that many', () => {
  const answerTo = (typed) => {
    const answers = []
    const prompt = new ChoicePrompt(['10', '1', 'many'], (answer) => answers.push(answer))
    for (const pressed of [key('paste', typed), key('return')]) prompt.press(pressed)
    return answers[0]?.text
  }
  assert.deepEqual(['3', '1', '7', '0', '别的', ' '].map(answerTo), ['many', '1', '7', '0', '别的', undefined])
})

test('only a line that starts with ! and a command is for the shell', () => {
  assert.deepEqual(shellRequestIn('!! ls -l'), { command: 'ls -l', isPrivate: true })
  for (const text of ['!', '!!', '!!! help', ' !ls', '![chart](a.png)']) assert.equal(shellRequestIn(text), undefined)
})

test('the editor moves and deletes by whole characters and words', () => {
  const editor = new Editor()
  editor.press(key('paste', 'one two 👨‍👩‍👧中'))
  for (const name of ['left', 'backspace', 'ctrl+w', 'home', 'ctrl+y']) editor.press(key(name))
  assert.equal(editor.text, 'two one 中')
  editor.set('中文字\nabcd')
  assert.ok(editor.moveRow(-1, 20) && !editor.moveRow(-1, 20))
  editor.press(key('text', '|'))
  assert.equal(editor.text, '中文|字\nabcd')
})

test('input history is bounded, shared between chats, and leaves out what starts with a space', (t) => {
  const { home } = tempWorkspace(t)
  const open = () => new InputHistory(home, assert.fail)
  mkdirSync(home)
  const entries = Array.from({ length: 500 }, (_, i) => `old ${i}`)
  writeFileSync(join(home, 'input-history.json'), JSON.stringify({ version: 1, entries }))
  const [one, two] = [open(), open()]
  for (const entry of ['a', ' secret', 'x'.repeat(100_000)]) one.add(entry)
  two.add('b')
  assert.deepEqual(open().entries, [...entries.slice(2), 'a', 'b'])
})

test('input history of a newer version is left alone, with a warning', (t) => {
  const { cwd, read } = tempWorkspace(t, { 'input-history.json': '{"version":2}' })
  const warnings = []
  new InputHistory(cwd, (text) => warnings.push(text)).add('a')
  assert.match(warnings.join(), /newer tackle/)
  assert.equal(String(read('input-history.json')), '{"version":2}')
})

test("a call that waited for approval shows its result's duration", () => {
  const call = new Call({ name: 'bash', title: 'ls', args: {}, time: 0 })
  call.pause(0)
  call.resume(60_000)
  assert.match(plain(call.finished({ ok: true, content: [], durationMs: 433 }, 80, 0)[0]), / · 433ms$/)
})
