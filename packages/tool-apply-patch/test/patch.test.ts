import assert from 'node:assert/strict'
import { chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import * as plugin from '@tackle/tool-apply-patch'
import fc from 'fast-check'

const gbk = await loadEncoder('gbk')
const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n')

async function open(t, files = {}, options = {}) {
  const folder = tempWorkspace(t, files)
  const agent = await testAgent(t, { workspace: folder, plugin, ...options })
  const send = async (input) => textOf((await agent.call('apply_patch', { input })).content)
  const patch = (...lines) => send(patchOf(...lines))
  /** The text after the hunks, or the error. */
  const update = async (text, ...lines) => {
    folder.write({ a: text })
    const said = await patch('*** Update File: a', ...lines)
    return said.startsWith('Error') ? said : String(folder.read('a'))
  }
  return { folder, agent, send, patch, update }
}

test('one patch adds, updates, moves and deletes, keeping encoding, line ends and mode', async (t) => {
  const { folder, patch } = await open(t, { a: gbk('人中吕布\r\n马中赤兔\r\n'), old: 'x' })
  chmodSync(folder.path('a'), 0o750)
  const said = await patch(
    ...['*** Add File: new/b', '+one', '+', '*** Delete File: old'],
    ...['*** Update File: a', '*** Move to: new/a', '@@', '-人中吕布', '+人中关羽', ' 马中赤兔'],
  )
  assert.equal(said, 'created new/b\ndeleted old\nupdated a (gbk)\nmoved to new/a')
  assert.deepEqual(readdirSync(folder.cwd), ['new'])
  assert.deepEqual([folder.read('new/a'), String(folder.read('new/b'))], [gbk('人中关羽\r\n马中赤兔\r\n'), 'one\n\n'])
  assert.equal(statSync(folder.path('new/a')).mode & 0o777, 0o750)
})

test('any fault in a patch leaves every file as it was', async (t) => {
  const { folder, patch } = await open(t, { a: 'one\n', b: gbk('吕布\n') }, { confine: true })
  symlinkSync('b', folder.path('link'))
  for (const [message, ...lines] of [
    [/Hunk 1 of b does not match/, '*** Update File: b', '-absent', '+x'],
    [/cannot hold "🐎"/, '*** Update File: b', '-吕布', '+🐎'],
    [/b already exists/, '*** Add File: b', '+x'],
    [/never overwrites/, '*** Update File: a', '*** Move to: b'],
    [/c does not exist/, '*** Delete File: c'],
    [/symbolic link/, '*** Delete File: link'],
    [/denied/, '*** Update File: a', '*** Move to: ../a'],
  ]) {
    assert.match(await patch('*** Add File: x/y', '+y', '*** Update File: a', '-one', '+ONE', ...lines), message)
    assert.deepEqual([readdirSync(folder.cwd), String(folder.read('a'))], [['a', 'b', 'link'], 'one\n'])
  }
})

test('later sections build on earlier ones', async (t) => {
  const { folder, patch } = await open(t, { a: 'old\n' })
  await patch('*** Delete File: a', '*** Add File: a', '+one', '*** Update File: a', '-one', '+two')
  assert.equal(String(folder.read('a')), 'two\n')
})

test('a hunk that fits several places needs an anchor, the end of the file, or a hunk for each', async (t) => {
  const { update } = await open(t)
  const text = 'def f():\n  pass\ndef g():\n  pass\n'
  const hunk = ['-  pass', '+  run']
  assert.match(await update(text, '@@', ...hunk), /fits 2 places \(lines 2, 4\)/)
  assert.equal(await update(text, '@@ def f():', ...hunk), text.replace('pass', 'run'))
  assert.equal(await update(text, '@@ def g():', ' def g():', ...hunk), 'def f():\n  pass\ndef g():\n  run\n')
  assert.equal(await update(text, ...hunk, '*** End of File'), 'def f():\n  pass\ndef g():\n  run\n')
  assert.equal(await update(text, '@@', ...hunk, '@@', ...hunk), text.replaceAll('pass', 'run'))
  assert.match(await update(text, '@@ def h():', ...hunk), /"@@ def h\(\):", which is not found/)
})

test('two hunks may name the same anchor', async (t) => {
  const { update } = await open(t)
  assert.equal(await update('f:\n1\n2\n3\n', '@@ f:', '-1', '+one', '@@ f:', '-3', '+three'), 'f:\none\n2\nthree\n')
})

test('added lines with no context go after their anchor, else at the end', async (t) => {
  const { update } = await open(t)
  assert.equal(await update('a\nb\n', '@@ a', '+x'), 'a\nx\nb\n')
  assert.equal(await update('a\nb', '@@', '+x'), 'a\nb\nx')
  assert.equal(await update('', '@@', '+x'), 'x\n')
})

test('context may differ in trailing spaces and quotes, which are kept, but not in indentation', async (t) => {
  const { update } = await open(t)
  assert.equal(await update('“a”  \r\n\nb\n', ' "a"', '', '-b', '+c'), '“a”  \r\n\nc\n')
  assert.match(await update('\tvalue = 1\n', '-  value = 1', '+  value = 2'), /nearest lines are:\n1\t\tvalue = 1/)
})

test('any hunk gives exactly its new lines, and the file ends as it did', async (t) => {
  const { update } = await open(t)
  const hunks = fc.array(fc.constantFrom(' ', '-', '+'), { minLength: 2, maxLength: 6 })
  const useful = hunks.filter((marks) => /[-+]/.test(marks) && /[ -]/.test(marks) && /[ +]/.test(marks))
  const property = fc.asyncProperty(useful, fc.constantFrom('', '\r\n'), async (marks, end) => {
    const side = (other) =>
      ['top', ...marks.flatMap((mark, i) => (mark === other ? [] : `line ${i}`))].join('\r\n') + end
    assert.equal(await update(side('+'), ...marks.map((mark, i) => `${mark}line ${i}`)), side('-'))
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a fence, a here-document, CRLF and unified hunk headers are all taken', async (t) => {
  const { folder, send } = await open(t)
  const patch = patchOf('*** Update File: a', '@@ -1,1 +1,1 @@', '-old', '+new')
  for (const input of [
    `\`\`\`diff\n${patch}\n\`\`\`\n`,
    `apply_patch <<'EOF'\n${patch}\nEOF`,
    patch.replaceAll('\n', '\r\n'),
  ]) {
    folder.write({ a: 'old\n' })
    await send(input)
    assert.equal(String(folder.read('a')), 'new\n')
  }
})

test('a malformed patch is refused with its line', async (t) => {
  const { send, patch } = await open(t)
  assert.match(await send(''), /invalid_arguments.*starts with "\*\*\* Begin Patch"/)
  assert.match(await send('*** Begin Patch\n*** Add File: a\n+x'), /Line 3.*cut off/)
  assert.match(await patch(), /names no file/)
  assert.match(await patch('*** Add File: a', 'x'), /Line 3.*starts with "\+"/)
  assert.match(await patch('*** Update File: a', '@@', 'x'), /Line 4.*starts with a space/)
  assert.match(await patch('*** Update File: a', ' x'), /Line 2.*no "-" or "\+" line/)
})

test('the schema stays small', async (t) => {
  const { agent } = await open(t)
  assert.ok(Buffer.byteLength(JSON.stringify(agent.wireSchemas()[0])) <= 600)
})

test('a file that is deleted and added again keeps its encoding and line ends', async (t) => {
  const { folder, patch } = await open(t, { a: gbk('人中吕布\r\n') })
  await patch('*** Delete File: a', '*** Add File: a', '+马中赤兔')
  assert.deepEqual(folder.read('a'), gbk('马中赤兔\r\n'))
})

test('an @@ line that gives a name picks that name, not a longer one above it', async (t) => {
  const { update } = await open(t)
  const text = 'def load_all():\n  x\ndef load():\n  x\n'
  assert.equal(await update(text, '@@ def load', '-  x', '+  y'), 'def load_all():\n  x\ndef load():\n  y\n')
})

test('to delete a file and add it again is an overwrite, with its checks and its count of lines', async (t) => {
  const { folder, patch } = await open(t)
  await patch('*** Add File: a', '+one', '+two', '+three')
  const replace = (...lines) => patch('*** Delete File: a', '*** Add File: a', ...lines)
  assert.match(await replace('+one', '+// ... rest unchanged'), /stands in for text/)
  assert.match(await replace('+1'), /Lines: 3 before, 1 now/)
  folder.write({ a: 'the work of the user\n' })
  assert.match(await replace('+2'), /has changed since/)
  assert.equal(String(folder.read('a')), 'the work of the user\n')
})

test('a minified line after the anchor does not hold the patch up', async (t) => {
  const { update } = await open(t)
  const minified = `${'if(a){b()}'.repeat(200_000)};\n`
  const text = await update(`def f():\n  a\n${minified}`, '@@ def f():', '-  a', '+  b')
  assert.ok(text === `def f():\n  b\n${minified}`)
})
