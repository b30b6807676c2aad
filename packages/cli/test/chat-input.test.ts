import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { describe, test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { bash, chat, count, sent, streamingModel } from './chat-rig.ts'
import { modelFlags } from './command.ts'
import { isAlive, NEEDS_TMUX, openTerminal } from './terminal.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

describe('input in a terminal', { ...NEEDS_TMUX, concurrency: 3 }, () => {
  test('a first message is sent, Chinese Markdown reads as written, and /copy, /status and /clear follow', async (t) => {
    const answer = '**CPU：**2 核，负载 0.5~1.0，使用率 10~20%\n见 https://example.com/a，然后\n\n```sh\nls -l\n```'
    const server = await startModelServer(t, [{ text: answer }, { text: 'Fresh.' }])
    const args = ['chat', '机器怎么样', ...modelFlags(server)]
    // As over SSH, so that this machine's own clipboard is left alone.
    const terminal = openTerminal(t, tempWorkspace(t), args, { env: { SSH_TTY: 'remote' } })
    await terminal.settles('› 机器怎么样\n\nCPU：2 核，负载 0.5~1.0，使用率 10~20%')
    assert.ok(terminal.raw().includes('\x1b[1mCPU：\x1b[22m2 核，负载 0.5~1.0，使用率 10~20%'))
    assert.ok(terminal.raw().includes('\x1b[4mhttps://example.com/a\x1b[24m，然后'))

    terminal.tmux('set', '-g', 'set-clipboard', 'on')
    terminal.enter('/copy')
    await terminal.sees('copy 6 lines')
    assert.equal(terminal.tmux('show-buffer'), answer)
    terminal.enter('/copy code')
    await terminal.sees('copy 1 line')
    assert.equal(terminal.tmux('show-buffer'), 'ls -l')

    terminal.enter('/status')
    await terminal.settles(/Session +\S+, 1 turn\n.*\nCost +unknown/s)
    terminal.enter('/clear')
    terminal.enter('next')
    await terminal.settles('Fresh.')
    assert.ok(!terminal.tmux('capture-pane', '-p').includes('Cost') && !sent(server).includes('机器'))
  })

  test('!command needs no approval, tells the model unless it is !!, and stops on Esc', async (t) => {
    const files = { 'gbk.txt': Buffer.from('d6d0cec4b2e2cad4cec4bcfe0d0a', 'hex') }
    const options = { files, args: ['--preset', 'readonly'], env: { OPENAI_API_KEY: 'sk-not-for-the-model' } }
    const { terminal, server } = await chat(t, [{ text: 'Seen.' }], options)
    terminal.enter('!cat gbk.txt; echo "key=$OPENAI_API_KEY;"; exit 3')
    await terminal.settles('│ 中文测试文件\n  │ key=;\n✗ exit 3')
    terminal.enter('!!seq 500 650')
    assert.doesNotMatch(await terminal.settles(/… 51 more lines · Ctrl-O\n.*│ 650/s), /│ 500/)
    terminal.press('C-o')
    await terminal.sees('│ 500\n')
    terminal.enter('!sleep 600 & echo "pid=$!;"; wait')
    const [, pid] = /pid=(\d+);/.exec(await terminal.sees(/pid=\d+;/))
    terminal.press('Escape')
    await terminal.settles('✗ cancelled')
    assert.ok(!isAlive(pid))
    terminal.enter('what now')
    await terminal.settles('Seen.')
    assert.match(sent(server), /exit 3.*cat gbk\.txt.*中文测试文件/)
    assert.ok(!sent(server).includes('seq 500'))
  })

  test('Ctrl-R finds earlier input, $EDITOR takes the terminal, and Ctrl-O expands cut results', async (t) => {
    const script =
      'printf "editing %s\\n" "$(cat "$1")"; read line; printf "\\357\\273\\277%s\\r\\nmore\\r\\n" "$line" > "$1"'
    const steps = [bash('seq 700 730'), bash('printf "%0200d-end" 1'), { text: 'Counted.' }, { text: 'Read.' }]
    const options = { files: { 'editor.sh': script }, args: ['--yes'], env: { EDITOR: 'sh editor.sh' } }
    const { terminal, server } = await chat(t, steps, options)
    terminal.enter('数一数 numbers')
    assert.doesNotMatch(await terminal.settles('Counted.'), /│ 700|01-end/)
    terminal.press('C-o')
    await terminal.sees('01-end')
    terminal.press('C-o')
    await terminal.sees('│ 700\n')

    terminal.enter('/status')
    terminal.type('draft')
    terminal.press('C-r')
    terminal.type('NUM 数')
    await terminal.sees(/▸ 数一数 numbers$/)
    terminal.press('Escape')
    await terminal.settles('╭─\n│ draft\n')
    terminal.press('C-r')
    terminal.type('num')
    terminal.press('Enter', 'C-g')
    await terminal.sees('editing 数一数 numbers')
    terminal.enter('改过的')
    await terminal.settles('│ 改过的\n│ more\n')
    terminal.press('C-x', 'C-e')
    await terminal.sees('editing 改过的')
    terminal.press('C-c')
    await terminal.settles(/Your message is as it\s+was.*│ 改过的\n│ more\n/s)
    terminal.press('Enter')
    await terminal.settles('Read.')
    assert.ok(sent(server).includes('改过的\\nmore"'))
  })

  test('@ completes a path, and files are attached by name or by a drop', async (t) => {
    const files = { 'docs/年度 报告.md': '', 'notes.txt': 'the secret word', 'a shot.png': Buffer.from(PNG, 'base64') }
    const { terminal, server, workspace } = await chat(t, [{ text: 'Looked.' }], { files })
    terminal.enter('/attach nothing.txt')
    await terminal.sees('There is no file nothing.txt')
    terminal.type('/attach not')
    await terminal.sees(/ notes\.txt$/)
    terminal.press('Tab', 'Enter')
    await terminal.sees('attached: notes.txt')
    terminal.type('看看@do')
    await terminal.sees('\n  docs/')
    terminal.press('Tab')
    await terminal.sees(/│ 看看@docs\/\n.*\n {2}docs\/年度 报告\.md$/)
    terminal.press('Down', 'Enter')
    terminal.paste(`'${workspace.path('a shot.png')}'`)
    await terminal.sees('attached: a shot.png')
    terminal.press('Enter')
    const text = await terminal.settles('Looked.')
    assert.match(text, /› 看看@"docs\/年度 报告\.md".*\n {2}attached: notes\.txt\n {2}attached: a shot\.png/s)
    assert.ok(!text.includes('secret word'))
    assert.match(sent(server), /the secret word.*data:image\/png/)
  })

  test('each waiting approval rings the bell, and a second press does not answer the next one', async (t) => {
    const calls = [...bash('touch first').calls, ...bash('rm -rf data').calls]
    const { terminal, workspace } = await chat(t, [{ calls }, { text: 'Left.' }], { files: { 'data/kept': '' } })
    terminal.enter('go')
    // Presses that a stalled chat reads together are a paste, which answers nothing.
    while (!(await terminal.sees(/Allow\?/)).includes('┃ rm -rf data')) {
      terminal.tmux(...'send-keys A ; run-shell -d 0.3 ; send-keys A'.split(' '))
      await terminal.sees(/│ A+\n/)
    }
    assert.equal(count(terminal.raw(), '\x07'), 2)
    terminal.press('n')
    await terminal.settles('Left.')
    assert.ok(existsSync(workspace.path('first')) && existsSync(workspace.path('data/kept')))
  })

  test('/status and the status line show what a priced model has cost', async (t) => {
    const model = await streamingModel(t)
    const provider = `{ baseUrl: "${model.url}", models: { big: { price: { input: 100, output: 500 } } } }`
    const workspace = tempWorkspace(t, { '../home/config.yml': `providers: { work: ${provider} }` })
    const terminal = openTerminal(t, workspace, ['chat', 'hello', '--model', 'work/big'])
    await model.say('Paid for.')
    await model.end({ prompt_tokens: 10_000, completion_tokens: 500 })
    await terminal.settles('Paid for.')
    terminal.enter('/status')
    await terminal.settles(/Tokens +10,000 in .* 500 out\nCost +\$1\.25\n.* · \$1\.25$/s)
  })

  test('the model asks with choices, which a number, words or Esc answers, also under --yes', async (t) => {
    const ask = (question, choices) => ({ calls: [{ name: 'ask_user', args: { question, choices } }] })
    const steps = [ask('Which colour?', ['red', '蓝色']), ask('Which name?'), ask('Sure?'), { text: 'Noted.' }]
    const { terminal, server } = await chat(t, steps, { args: ['--yes'] })
    terminal.enter('go')
    await terminal.sees(/\? Which colour\?\n {2}1\. red\n {2}2\. 蓝色\n.*Answer with a number/s)
    terminal.enter('2')
    await terminal.sees(/\? Which name\?.*Type your answer/s)
    terminal.enter('no name 也行')
    await terminal.sees(/\? Sure\?.*Type your answer/s)
    terminal.press('Escape')
    await terminal.settles('Noted.')
    const results = server.requests.at(-1).body.messages.filter(({ role }) => role === 'tool')
    assert.match(JSON.stringify(results), /蓝色.*no name 也行/)
  })
})
