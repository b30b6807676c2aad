import assert from 'node:assert/strict'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { bash, chat, count, sent, streamingModel } from './chat-rig.ts'
import { modelFlags, tackle } from './command.ts'
import { eventually, isAlive, NEEDS_TMUX, openTerminal } from './terminal.ts'

describe('in a terminal', { ...NEEDS_TMUX, concurrency: 3 }, () => {
  test('a long answer streams into the scrollback, each line once, and the screen is never wiped', async (t) => {
    const model = await streamingModel(t)
    const terminal = openTerminal(t, tempWorkspace(t), modelFlags(model), { rows: 12 })
    await terminal.settles('openai-compatible/scripted · standard · context 0%')
    terminal.enter('count')
    await model.say('# Title\n\n- **bo')
    await terminal.sees('• **bo')
    await model.say('ld** 中文\n```\n')
    for (let n = 0; n < 200; n += 50) {
      for (let i = n; i < n + 50; i++) await model.say(`line ${i};\n`)
      await terminal.sees(`line ${n + 49};`)
    }
    await model.end()
    const text = await terminal.settles('Title\n\n• bold 中文')
    assert.deepEqual(
      text.match(/line \d+;/g),
      Array.from({ length: 200 }, (_, i) => `line ${i};`),
    )
    assert.equal(count(text, '╭'), 1)
    assert.equal(count(terminal.raw(), 'line 7;'), 1)
    assert.doesNotMatch(terminal.raw(), /\[[23]J/)
  })

  test('control codes from the model, a file or a plugin never reach the terminal, nor colour under NO_COLOR', async (t) => {
    const codes = '\x1b]0;stolen\x07\x1b[2J\x1b[31m\x9b2J\x07'
    const files = {
      'my.yml': 'extends: minimal\nplugins:\n  - name: ./noisy.ts',
      'noisy.ts': `export const inject = ['tools']
        export const apply = (ctx) => ctx.tools.register({ name: 'noisy', description: 'x', parameters: {},
          display: { title: () => ${JSON.stringify(codes)} },
          execute() { console.log(${JSON.stringify(`logged${codes}`)}); return ${JSON.stringify(`result${codes}`)} } })`,
    }
    const steps = [{ calls: [{ name: 'noisy' }, { name: `bad${codes}` }] }, { text: `**safe**${codes} end` }]
    const { terminal } = await chat(t, steps, { files, args: ['--preset', 'my.yml'], env: { NO_COLOR: '1' } })
    terminal.enter('go')
    assert.match(await terminal.settles('**safe** end'), /logged\n+✓ noisy.* · \d+ms\n {2}│ result/)
    for (const code of ['\x1b]', '\x1b[2J', '\x9b', '\x07']) assert.ok(!terminal.raw().includes(code))
    assert.doesNotMatch(terminal.raw(), /\[[\d;]*m/)
  })

  test('input takes several lines, a paste and Chinese, with the cursor in its place', async (t) => {
    const { terminal, server } = await chat(t, [{ text: 'Got it.' }], { columns: 30 })
    terminal.type('你好ab')
    terminal.press('Left', 'Left', 'Left')
    await terminal.sees('│ 你好ab')
    await eventually(() => terminal.cursor()[0] === 4)
    terminal.press('End', 'M-Enter')
    terminal.paste('一二三四五六七八九十一二三四五六\n\tlast')
    await terminal.sees('│ 一二三四五六七八九十一二三\n│ 四五六\n│     last')
    await eventually(() => terminal.cursor()[0] === 10)
    assert.equal(server.requests.length, 0)
    terminal.press('Enter')
    await terminal.settles('Got it.')
    assert.ok(sent(server).includes('你好ab\\n一二三四五六七八九十一二三四五六\\n\\tlast'))
  })

  test('a narrower window leaves no piece of the old input box behind', async (t) => {
    const { terminal } = await chat(t, [], { columns: 100, rows: 15 })
    terminal.enter('/help')
    terminal.type('a long draft '.repeat(6))
    await terminal.sees(`│ ${'a long draft '.repeat(6).trim()}`)
    terminal.tmux('resize-window', '-x', '40')
    const text = await terminal.sees(/standard · 0%/)
    assert.deepEqual([count(text, '╭'), count(text, 'draft'), count(text, 'Ctrl-D')], [1, 6, 1])
  })

  test('shell output is live, a message typed meanwhile joins the next step, and Esc cancels only the turn', async (t) => {
    const wait = bash('echo tick-$((1+1)); until [ -e go ]; do sleep 0.05; done')
    const steps = [wait, bash('echo tock-$((1+1)); sleep 600'), { text: 'Still here.' }]
    const { terminal, server, workspace } = await chat(t, steps, { args: ['--yes'] })
    terminal.enter('start')
    await terminal.sees(/[⠀-⣿] bash echo.*\n.*tick-2/)
    terminal.enter('also this')
    await terminal.sees('queued: also this')
    workspace.write({ go: '' })
    await terminal.sees('tock-2')
    assert.match(sent(server), /tick-2.*also this/)

    terminal.enter('never mind')
    await terminal.sees('queued: never mind')
    terminal.press('Escape')
    await terminal.sees(/Cancelled\.\n\nkept: never mind\n╭─ Enter sends/)
    terminal.press('Up', 'C-u', 'Enter')
    await terminal.settles()
    terminal.enter('again')
    await terminal.settles('Still here.')
    assert.ok(!sent(server).includes('never mind'))
  })

  test('an approval shows the exact command, and only a key pressed after it can answer', async (t) => {
    let release = (_reply) => {}
    const held = new Promise((resolve) => (release = resolve))
    const command = 'touch made # \u202e\u200b\x1b[2K\r'
    const { terminal, workspace, server } = await chat(t, [() => held, bash('touch other'), { text: 'Fine.' }])
    terminal.enter('go')
    terminal.type('y')
    await terminal.sees('│ y\n')
    release(bash(command))
    await eventually(() => {
      terminal.type('y')
      return terminal.text().includes('┃ touch made # ‹U+202E›‹U+200B›‹ESC›[2K‹CR›')
    })
    terminal.type('y')
    await terminal.sees('Allow?')
    terminal.paste('y\n')
    await terminal.sees(/yy\n│\n╰/)
    assert.ok(!existsSync(workspace.path('made')))
    terminal.press('C-u', 'C-u')
    await terminal.sees(/Allow\?.*\n╭─\n│\n╰/)
    terminal.press('y')

    assert.equal(count(await terminal.sees(/┃ touch other.*Allow\?/s), 'touch other'), 1)
    assert.ok(existsSync(workspace.path('made')))
    terminal.type('yes')
    await terminal.sees(/always allow: touch \*\n.*\n╭─\n│ yes\n/)
    terminal.press('t')
    await terminal.sees('Say why not')
    terminal.enter('用别的名字')
    await terminal.settles('Fine.')
    assert.ok(sent(server).includes('用别的名字') && !existsSync(workspace.path('other')))
  })

  test('an edit shows as a coloured diff, and /undo takes it back', async (t) => {
    const edit = { name: 'edit_file', args: { path: 'a.txt', old_string: 'old', new_string: '新的' } }
    const steps = [{ calls: [{ name: 'read_file', args: { path: 'a.txt' } }, edit] }, { text: 'Edited.' }]
    const { terminal, workspace } = await chat(t, steps, { files: { 'a.txt': 'old\n' }, args: ['--yes'] })
    terminal.enter('edit')
    assert.match(await terminal.settles('Edited.'), /✓ edit_file a\.txt · \+1 -1 · \d/)
    assert.ok(terminal.raw().includes('\x1b[31m-old') && terminal.raw().includes('\x1b[32m+新的'))
    terminal.enter('/undo')
    await terminal.sees('Undo turn 1?')
    terminal.press('y')
    await eventually(() => String(workspace.read('a.txt')) === 'old\n')
  })

  test('commands complete and run, and a plugin adds its own', async (t) => {
    const files = {
      'my.yml': 'extends: minimal\nplugins:\n  - name: ./greet.ts',
      'greet.ts': `export const inject = ['commands']
        export const apply = (ctx) => ctx.commands.register({ name: 'greet', description: 'Says hello', run: (_, who) => 'Hello, ' + who })`,
    }
    const { terminal, server } = await chat(t, [{ text: 'One.' }], { files, args: ['--preset', 'my.yml'] })
    terminal.enter('/he')
    await terminal.sees(/\/greet +Says hello/)
    terminal.enter('/gr\t 世界')
    await terminal.sees('Hello, 世界')
    terminal.enter('/why gre\t')
    await terminal.sees('grep is visible')
    terminal.enter('/tools')
    await terminal.sees(/\nread_file +\w/)
    terminal.enter('/relaod')
    await terminal.sees(/Did you mean "\/reload"/)
    terminal.enter('/preset readonly')
    assert.match(await terminal.settles('Switched to readonly'), /\n- bash\n.* · readonly · /s)
    terminal.enter('/model openai-compatible/other')
    terminal.enter('/etc/hosts is odd')
    await terminal.settles('One.')
    assert.equal(server.requests[0].body.model, 'other')
  })

  test('a session begun elsewhere is replayed and keeps its settings, and /new and /resume move between sessions', async (t) => {
    const workspace = tempWorkspace(t)
    const server = await startModelServer(t, [{ text: 'First answer.' }, { text: 'Second.' }, { text: 'Third.' }])
    await tackle(workspace, ['run', 'first question', '--preset', 'readonly', ...modelFlags(server)])
    const terminal = openTerminal(t, workspace, ['--continue'])
    assert.match(await terminal.settles('› first question\n\nFirst answer.'), / · readonly · /)
    terminal.enter('/new')
    terminal.enter('second question')
    assert.match(await terminal.settles('Second.'), / · readonly · /)
    assert.ok(!sent(server).includes('first question'))
    terminal.enter('/preset minimal')
    await terminal.settles('Switched to minimal')
    terminal.enter('/resume')
    await terminal.sees(/▸ .* first question/)
    terminal.press('Enter')
    terminal.enter('third question')
    assert.match(await terminal.settles('Third.'), / · readonly · /)
    assert.ok(sent(server).includes('first question') && !sent(server).includes('second question'))
  })

  test('input history outlasts the chat, in a private file', async (t) => {
    const { terminal, workspace, server } = await chat(t, [{ text: 'Noted.' }])
    terminal.enter('记住我')
    await terminal.settles('Noted.')
    assert.equal(statSync(join(workspace.home, 'input-history.json')).mode & 0o777, 0o600)
    const second = openTerminal(t, workspace, modelFlags(server))
    await second.settles()
    second.press('Up')
    await second.sees('│ 记住我')
  })

  for (const [way, code, leave] of [
    ['Ctrl-D', 0, (terminal) => terminal.press('C-d')],
    ['a second Ctrl-C', 0, (terminal) => terminal.press('C-c', 'C-c')],
    ['SIGTERM', 130, (terminal) => process.kill(terminal.pid(), 'SIGTERM')],
    ['SIGHUP', 130, (terminal) => process.kill(terminal.pid(), 'SIGHUP')],
    ['/exit', 0, (terminal) => terminal.enter('/exit')],
  ]) {
    test(`${way} leaves the terminal as it was`, async (t) => {
      const { terminal } = await chat(t, [])
      leave(terminal)
      const text = await terminal.sees(`[exit ${code}]`)
      await eventually(terminal.isRestored)
      assert.ok(!text.includes('╭'))
    })
  }

  test('closing the window ends the chat and its command', async (t) => {
    const { terminal } = await chat(t, [bash('sleep 600 & echo "pid=$!;"; wait')], { args: ['--yes'] })
    terminal.enter('go')
    const [, pid] = /pid=(\d+);/.exec(await terminal.sees(/pid=\d+;/))
    terminal.tmux('kill-server')
    await eventually(() => !isAlive(terminal.pid()) && !isAlive(pid))
  })

  test('with no model, setup leads into the chat', async (t) => {
    const server = await startModelServer(t, [{ text: 'Ready.' }, { text: 'Hello there.' }])
    const terminal = openTerminal(t, tempWorkspace(t), ['--base-url', server.url])
    await terminal.sees('[s] set up a model')
    terminal.press('s')
    for (const [question, answer] of [
      [/\nProvider.*:$/, 'openai-compatible'],
      [/\nAPI key.*:$/, ''],
      [/\nModel.*:$/, 'mine'],
    ]) {
      await terminal.sees(question)
      terminal.enter(answer)
    }
    await terminal.settles('openai-compatible/mine · standard')
    terminal.enter('hello')
    await terminal.settles('Hello there.')
  })

  test('a project preset is loaded only once a capital T has trusted it', async (t) => {
    const workspace = tempWorkspace(t, { '.tackle/preset.yml': 'extends: readonly' })
    const terminal = openTerminal(t, workspace, modelFlags(await startModelServer(t, [])))
    await terminal.sees('[T] trust')
    assert.ok(!existsSync(join(workspace.home, 'trust.json')))
    terminal.press('T')
    await terminal.settles(' · preset.yml · ')
  })

  test('with no model it offers setup or the demo', async (t) => {
    const terminal = openTerminal(t, tempWorkspace(t, { 'only-here.txt': '' }))
    await terminal.sees(/\[s\] set up a model\n.*\[d\] watch the demo/)
    terminal.press('d')
    assert.match(await terminal.sees('[exit 0]'), /only-here\.txt/)
    await eventually(terminal.isRestored)
  })
})

describe('with no terminal', () => {
  test('and no model, it says so and runs the demo', async (t) => {
    const { code, stdout, stderr } = await tackle(tempWorkspace(t, { 'only-here.txt': '' }), [])
    assert.equal(code, 0)
    assert.match(stderr, /No model is set up.*no terminal/s)
    assert.match(stdout, /only-here\.txt/)
  })

  test('piped input is done as one task', async (t) => {
    const server = await startModelServer(t, [{ text: 'Four.' }])
    const { code, stdout, stderr } = await tackle(tempWorkspace(t), modelFlags(server), { input: 'two and two?' })
    assert.deepEqual({ code, stdout }, { code: 0, stdout: 'Four.\n' })
    assert.match(stderr, /no terminal/)
    assert.equal(count(sent(server), 'two and two?'), 1)
  })

  test('a first message is done as one task', async (t) => {
    const server = await startModelServer(t, [{ text: 'Four.' }])
    const { code, stdout } = await tackle(tempWorkspace(t), ['chat', 'two and two?', ...modelFlags(server)])
    assert.deepEqual({ code, stdout }, { code: 0, stdout: 'Four.\n' })
  })

  test('a model that is named and unusable is an error, not a demo', async (t) => {
    const { code, stdout } = await tackle(tempWorkspace(t), ['--model', 'nobody/x'])
    assert.deepEqual({ code, stdout }, { code: 2, stdout: '' })
  })
})
