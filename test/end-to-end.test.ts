import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags, tackle } from '../packages/cli/test/command.ts'

const call = (name, args) => ({ calls: [{ name, args }] })
const lastResult = ({ body }) => body.messages.at(-1).content
const comment = Buffer.from('2f2f20c7f3bacda3bab0d1cbf9d3d0cafdd7d6bcd3c6f0c0b40d0a', 'hex')
const source = (start) =>
  Buffer.concat([comment, Buffer.from(`exports.sum = (list) =>\r\n  list.reduce((a, b) => a + b, ${start})\r\n`)])

test('a model reads a small repository, fixes its bug in a GBK and CRLF file, and runs its test', async (t) => {
  const workspace = tempWorkspace(t, {
    'src/sum.js': source(1),
    'check.js': "require('assert').equal(require('./src/sum.js').sum([2, 3]), 5)\nconsole.log('passed ' + 6 * 7)\n",
  })
  const server = await startModelServer(t, [
    call('bash', { command: 'node check.js' }),
    call('grep', { pattern: '求和' }),
    // From here on, each step follows from what the last one really returned.
    (request) => call('read_file', { path: lastResult(request).split(':')[0] }),
    (request) =>
      call('edit_file', {
        path: 'src/sum.js',
        old_string: /b, \d\)/.exec(lastResult(request))[0],
        new_string: 'b, 0)',
      }),
    call('bash', { command: 'node check.js' }),
    (request) => ({ text: lastResult(request) }),
  ])
  const { code, stdout, stderr } = await tackle(workspace, [
    'run',
    'Fix the failing test.',
    '--yes',
    ...modelFlags(server),
  ])
  assert.match(lastResult(server.requests[1]), /6 == 5/)
  assert.deepEqual([code, stdout.trim()], [0, 'passed 42'], stderr)
  assert.deepEqual(workspace.read('src/sum.js'), source(0))

  assert.equal((await tackle(workspace, ['undo'])).code, 0)
  assert.deepEqual(workspace.read('src/sum.js'), source(1))
})

test('a model loads a skill, writes the script that it describes, runs it, and the file is made', async (t) => {
  const recipe =
    "```js\nconst fs = require('fs')\nfs.writeFileSync('slides.md', fs.readFileSync('SKILL_FOLDER/title.txt') + '# 吕布\\n')\n```"
  const workspace = tempWorkspace(t, {
    '../home/skills/slides/SKILL.md': `---\nname: slides\ndescription: 制作幻灯片\n---\nWrite and run:\n${recipe}\n`,
    '../home/skills/slides/title.txt': 'theme: plain\n',
  })
  const server = await startModelServer(t, [
    ({ body }) => call('skill', { name: /- (\w+): 制作幻灯片/.exec(body.messages[0].content)[1] }),
    (request) => {
      const [, folder, script] = /relative: (.*?)\n.*```js\n(.*)```/s.exec(lastResult(request))
      return call('write_file', { path: 'make.js', content: script.replace('SKILL_FOLDER', folder) })
    },
    call('bash', { command: 'node make.js' }),
    { text: 'Done.' },
  ])
  const { code, stderr } = await tackle(workspace, ['run', '做一个幻灯片', '--yes', ...modelFlags(server)])
  assert.equal(code, 0, stderr)
  assert.equal(workspace.read('slides.md').toString(), 'theme: plain\n# 吕布\n')
})
