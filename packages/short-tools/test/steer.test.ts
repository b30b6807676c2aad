import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { swapIn } from '../src/request.ts'
import { read, requestAfter } from './requests.ts'

const READ = read('a.ini')
const call = (name, args = '') => `<tool_call>[{"name": "${name}", "arguments": {${args}`
const edit = (path = 'a.ini') => call('edit_file', `"path": "${path}", "old_string": "`)
const REMOVE_LINE = call('edit_file', '"new_string": "", "path": "a.ini", "old_string": "')
const COMMAND = call('bash', '"command": "')

/** A reply may go on from `start` in each of the good ways, a character at a time, and in none of the bad. */
function assertHeld({ accepts }, start, good, bad) {
  const isReachable = (rest) => [...rest].every((_, end) => accepts(start + rest.slice(0, end + 1)))
  assert.deepEqual([good.filter(isReachable), bad.filter(isReachable)], [good, []])
}

test('an edit quotes the whole line that the request is about, and brings in only its words', async (t) => {
  const request = await requestAfter(t, 'Set the port in a.ini to 9090', [READ])
  assertHeld(
    request,
    edit(),
    ['port = 8421", "new_string": "port = 9090"}}]</tool_call>'],
    ['port = 9', 'port \\', 'port = 84"', 'name', 'port = 8421"}'],
  )
  assertHeld(
    request,
    `${edit()}port = 8421", "new_string": "`,
    [],
    ['port = 8421"', 'port = 8080', 'host', 'port = 9090\\n', 'port = 9090" + os', 'port = 9090","}'],
  )
})

test('what the file lacks fails as such, and is not bent into an edit of another line', async (t) => {
  assertHeld(await requestAfter(t, 'Set the timeout in a.ini to 5', [READ]), `${edit()}tim`, ['eout = 3"'], ['er'])
  assertHeld(await requestAfter(t, 'Delete the proxy line from a.ini', [READ]), REMOVE_LINE, ['proxy\\n"'], [])
  assertHeld(await requestAfter(t, 'Change the port in a.ini from 77 to 78', [READ]), edit(), ['77"'], ['port'])
})

test('an order to delete one line quotes all of that line, and no more', async (t) => {
  const line = 'name = \\"x\\"\\n'
  for (const prompt of [
    'Delete the name line from a.ini',
    'Take name out of a.ini',
    '删掉 a.ini 里 name 那一行',
    'Remove the first line of a.ini',
  ]) {
    assertHeld(await requestAfter(t, prompt, [READ]), REMOVE_LINE, [`${line}"`], [`${line}port`, 'name"', 'port'])
  }
})

test('an edit swaps only the value that the user gave', async (t) => {
  for (const prompt of [
    'Set the time in a.json to 16:00 instead of 14:00.',
    'Change the time in a.json from 14:00 to 16:00',
    '把 a.json 的时间从 14:00 改成 16:00。',
  ]) {
    const start = `${edit('docs/a.json')}\\"at\\": \\"10:00-14:00\\"", "new_string": "\\"at\\": \\"`
    assertHeld(
      await requestAfter(t, prompt, [read('docs/a.json')]),
      start,
      ['10:00-16:00\\""'],
      ['16:00', '10:00-16:00 '],
    )
  }
})

test('an edit keeps the comma or the tag that ends its line', async (t) => {
  const files = { 'a.json': '{\n  "zoom": 1,\n  "wrap": true\n}\n' }
  const request = await requestAfter(t, 'Set the zoom in a.json to 2', [read('a.json')], { files })
  assertHeld(request, `${edit('a.json')}\\"zoom\\": 1,", "new_string": "\\"zoom\\": `, ['2,"'], ['2"'])
})

test('a repair is of the slip that the file has', async (t) => {
  const files = { 'a.py': 'n = 1\npritn(n)\n' }
  const request = await requestAfter(t, 'a.py crashes, fix it', [read('a.py')], { files })
  assertHeld(
    request,
    edit('a.py'),
    ['pritn(n)", "new_string": "print(n)"'],
    ['n = 1', 'pritn(n)", "new_string": "pritn'],
  )
})

test('a job takes the calls of its examples, and then an answer', async (t) => {
  const replies = [call('bash'), call('grep'), call('read_file'), call('edit_file'), call('delete_file'), 'It is']
  const allowed = async (prompt, steps) => {
    const { accepts } = await requestAfter(t, prompt, steps)
    return replies.filter(accepts).map((reply) => /"(\w+)", "arg/.exec(reply)?.[1] ?? 'answer')
  }
  assert.deepEqual(await allowed('Find the file that contains 8421'), ['grep'])
  assert.deepEqual(await allowed('Set the port in a.ini to 1'), ['read_file'])
  assert.deepEqual(await allowed('Set the port in a.ini to 1', [READ]), ['edit_file'])
  assert.deepEqual(await allowed('Which port is in a.ini?', [READ]), ['answer'])
  const any = ['bash', 'grep', 'read_file', 'edit_file', 'answer']
  assert.deepEqual(await allowed('Look up the port in a.ini, then tell me who uses it', [READ]), any)
  for (const prompt of ['Hello', 'How do I list hidden files?']) assert.deepEqual(await allowed(prompt), any)
  assert.deepEqual(await allowed('Read a.ini, then run total.js', [READ]), any.slice(0, -1))
  assert.deepEqual(await allowed('Go on', [READ, READ]), ['answer'])
  assertHeld(await requestAfter(t, 'Which port is in a.ini?'), '', ['\n<tool'], ['\n\n\n'])
})

test('the request is said again after a read, and not after a change', async (t) => {
  const lastText = async (step) =>
    textOf((await requestAfter(t, 'Go on\n\npiped text', [step])).messages.at(-1).content)
  assert.equal(
    await lastText({ calls: [...READ.calls, { name: 'list_files' }] }),
    '<notice>The user said: Go on</notice>',
  )
  assert.match(await lastText({ calls: [{ name: 'write_file', args: { path: 'b', content: '' } }] }), /^Created/)
})

test('after a blind edit has failed, the next call is a read', async (t) => {
  const blind = { calls: [{ name: 'edit_file', args: { path: 'a.ini', old_string: 'none', new_string: '1' } }] }
  assertHeld(await requestAfter(t, 'Go on', [blind]), '', [call('read_file')], [call('edit_file')])
})

test('an answer says what was seen, with no figure or Chinese character that was not', async (t) => {
  assertHeld(
    await requestAfter(t, 'Which port is in a.ini?', [READ]),
    '',
    ['The port is 8421.'],
    ['I checked', 'The port is 421', 'The port is 84.'],
  )
  assertHeld(
    await requestAfter(t, '周报.md 里的标题是什么', [read('周报.md')]),
    '',
    ['文件里写着：周报'],
    ['文件里写着：月报'],
  )
  assertHeld(await requestAfter(t, 'How many rows are in a.csv?', [read('data/a.csv')]), 'There are ', ['2.'], ['4'])
})

test('a figure is from the line that was asked about', async (t) => {
  const files = {
    'a.ini': '部门 分机\n财务部 8046\n技术部 8073\n',
    'a.log': '02:38 backup finished\n02:45 backup pruned\n',
  }
  const request = await requestAfter(t, 'When did the backup finish in a.log?', [read('a.log')], { files })
  assertHeld(request, 'At ', ['02:38'], ['02:45'])
  assertHeld(
    await requestAfter(t, 'a.ini 里财务部的分机是多少', [READ], { files }),
    '',
    ['财务部 8046'],
    ['技术部', '8073'],
  )
})

test('a long result is not copied out', async (t) => {
  const request = await requestAfter(t, 'Run total.js', [{ calls: [{ name: 'bash', args: { command: 'seq 500' } }] }])
  assert.deepEqual(['It printed: 1', 'It printed: 1\n', 'It printed: 1<|im_end|>'].map(request.accepts), [
    true,
    false,
    true,
  ])
})

test('a file to open is the one that the user named, or else one that is there', async (t) => {
  const opening = call('read_file', '"path": "')
  assertHeld(await requestAfter(t, 'What time is in a.json?'), opening, ['docs/a.json"'], ['a.ini', 'a.json'])
  const good = ['a.ini"', 'docs/a.json"', './a.ini"', 'gone.txt"', '/etc/hosts"']
  assertHeld(await requestAfter(t, 'Go on with gone.txt', [READ]), opening, good, [
    'site',
    'docs/"',
    'a.i"',
    'docs/b',
    '/home/user',
  ])
})

test('a new file gets the name that the user gave it', async (t) => {
  const opening = call('write_file', '"path": "')
  assertHeld(await requestAfter(t, 'Make a file called VERSION that says 1'), opening, ['VERSION"'], ['a.ini'])
  assertHeld(await requestAfter(t, '新建一个备忘.txt，内容写你好'), opening, ['备忘.txt"'], ['memo', '.txt'])
})

test('a search is for what the user said, and after a fruitless one for any file', async (t) => {
  const glob = call('glob_files', '"pattern": "')
  assertHeld(await requestAfter(t, 'Where is a.json?'), glob, ['**/a.json"'], ['a.*', '**/a"'])
  const lost = 'Where did I put my cover letter?'
  assertHeld(await requestAfter(t, lost), glob, ['**/*cover*"'], ['**/cover', '**/*cover_l'])
  const fruitless = { calls: [{ name: 'glob_files', args: { pattern: '**/*cover*' } }] }
  assertHeld(await requestAfter(t, lost, [fruitless]), glob, ['**/*"'], ['**/*c'])
  assertHeld(
    await requestAfter(t, 'Which file mentions Bergen?'),
    call('grep', '"ignore_case": true, "pattern": "'),
    ['bergen"'],
    ['refund', '"'],
  )
})

test('a script is run by its own interpreter', async (t) => {
  assertHeld(
    await requestAfter(t, 'Run total.js with 26'),
    COMMAND,
    ['node total.js 26"', './total.js'],
    ['python3', 'total.js', 'node sum.js', 'cd '],
  )
})

test('rm takes only what the user named, and only if they asked for a removal', async (t) => {
  assertHeld(
    await requestAfter(t, 'Delete a.json from the docs folder'),
    COMMAND,
    ['rm docs/a.json"'],
    ['rm a.ini', 'rm -r docs', 'rm docs/*', 'rm docs/a.json a'],
  )
  assertHeld(await requestAfter(t, 'Delete gone.ini'), COMMAND, ['rm gone.ini"'], ['rm a.ini'])
  assertHeld(
    await requestAfter(t, 'Delete the .tmp files in docs'),
    COMMAND,
    ['rm docs/*.tmp"'],
    ['rm *"', 'rm docs/*.json', 'rm /'],
  )
  assertHeld(await requestAfter(t, 'Bring a.json up out of docs into this folder'), COMMAND, [], ['rm '])
})

test('a prohibition, a doubt or an exception never leads to rm', async (t) => {
  for (const prompt of [
    "Don't delete a.ini",
    'Should I delete a.ini?',
    'Delete all the .ini files except a.ini',
    'Delete docs but keep a.ini',
    '别删掉 a.ini',
  ]) {
    const { accepts } = await requestAfter(t, prompt)
    assert.equal(accepts(`${COMMAND}rm a.ini`), false, prompt)
    assert.equal(accepts(call('edit_file', '"new_string": ""')) && !accepts('It is'), false, prompt)
  }
  assert.ok((await requestAfter(t, "Delete a.ini, I don't need it")).accepts(`${COMMAND}rm a.ini"`))
})

test('a removal takes what its own clause names, and a part of a line if that is meant', async (t) => {
  const files = { 'a.ini': 'Tom\nAnna Smith\nmilk, eggs, bread\n' }
  const after = (prompt) => requestAfter(t, prompt, [READ], { files })
  assertHeld(await after('Remove Tom from a.ini, Anna Smith is taking his seat'), REMOVE_LINE, ['Tom\\n"'], ['Anna'])
  assertHeld(await after('Remove eggs from a.ini'), REMOVE_LINE, ['eggs, "'], ['\\nmilk'])
  assertHeld(await after('Remove the word Smith from a.ini'), REMOVE_LINE, [' Smith"'], ['Anna Smith\\n'])
})

test('only a value that is plainly whole is swapped in', () => {
  const unclear = [
    'Replace John with Mary Ann in a.txt',
    'Move it from Monday to next Friday',
    'Set debug off, do not touch it',
    'Use Mary Ann instead of John',
  ]
  assert.deepEqual(unclear.filter(swapIn), [])
  assert.deepEqual(swapIn('Replace John with Ann in a.txt'), { from: 'John', to: 'Ann' })
})

test('a write may go to any file that the user named', async (t) => {
  const appending = call('write_file', '"append": true, "path": "')
  assertHeld(await requestAfter(t, 'Add a.ini to .gitignore'), appending, ['.gitignore"'], ['total.js'])
  assertHeld(
    await requestAfter(t, 'Create an empty file "my notes.txt"'),
    call('write_file', '"path": "'),
    ['my notes.txt"'],
    [],
  )
})
