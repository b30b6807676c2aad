import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import fc from 'fast-check'
import { parseCommand } from '../src/command/parse.ts'
import { openApproval } from './setup.ts'

function each(sentence, config, expected, commands) {
  test(sentence, async (t) => {
    const { exceptions } = await openApproval(t, { config, files: { '.env': 'A=1', 'vault/a.txt': '' } })
    assert.deepEqual(await exceptions(expected, 'command', commands), [])
  })
}

each('harmless commands run unasked, joined too', {}, 'ran', [
  ...['ls', 'ls -la "my folder" 文档 *.ts', 'pwd\n', 'git status -sb', 'ls .env'],
  ...['pwd && ls; git status --short', 'ls 2>&1', 'ls missing 2>/dev/null || pwd', "ls 'a;b $(c)'"],
])

each('a harmless command does not vouch for what is joined to it', {}, 'asked', [
  ...['ls && touch a', 'ls; touch a', 'ls | tee a', 'ls\ntouch a', 'ls\rtouch a', 'ls & touch a', 'ls |& tee a'],
  ...['ls $(touch a)', 'ls "$(touch a)"', 'ls `touch a`', 'ls <(touch a)', 'ls $HOME', 'ls "a\\"; touch b"'],
  ...['ls > a', 'ls >> a', 'ls >&a', 'ls 2>/dev/null.txt', 'ls >&1a', 'ls < a', "ls 'open", "ls #'\ntouch a #'"],
  ...['ls () (touch a)', "ls '\u0015touch a\n'", '', '\n', ';'],
])

each('a harmless command with a dangerous flag or prefix asks', {}, 'asked', [
  ...['git status -v', 'git status --verb', 'git status -sv', 'git status *', 'git -c core.fsmonitor=x status'],
  ...['git branch -D main', 'PATH=. ls', './ls', 'sudo ls', 'lsof', 'cat a.txt', 'git diff'],
])

each('what PowerShell reads differently asks', {}, 'asked', [
  ...['ls (ni a)', 'ls @(ni a)', 'ls { ni a }', 'ls env:', 'ls @args', "ls '’; ni a; ‘'", 'ls "”; ni a; “"'],
  ...['ls \\; ni a', "ls --% '| ni a'", 'ls //server/share', "ls '\\\\server\\share'", '& ls'],
])

const allow = { allow: { commands: ['npm test', 'git log *', 'make test-*', 'cat *', 'CI=1 make'] } }
each('an allow rule lets its command run', allow, 'ran', [
  ...[
    'npm test',
    'npm  "test" 2>&1',
    'git log',
    'git log -3 --format=%h',
    'make test-unit && npm test; ls',
    'CI=1 make',
  ],
])
each('an allow rule covers no more than it says', allow, 'asked', [
  ...['npm test --prefix ..', 'npm testx', 'X=1 npm test', './npm test', 'npm test && npm publish', 'git log > a'],
  ...['git log $(touch a)', 'make test-a clean', 'cat .en?', 'git logs'],
])
each('a command that names a secret or a loaded preset is sensitive, though allowed', allow, 'sensitive', [
  ...['cat .env', 'cat "./.env"', 'git log --file=.env', 'sort < .env', 'echo x > preset.yml'],
])

const deny = {
  allow: { commands: ['*'] },
  deny: { commands: ['git push', 'rm -rf', 'curl *', 'npm --global'], paths: ['vault'] },
}
each('a command is denied if any part is, however it is written', deny, 'denied', [
  ...['git push', 'ls && git push origin', 'git -C sub push', 'rm -fr a', 'rm a -r -v -f', 'npm i --global=true a'],
  ...['"git" pu\'sh\'', 'g\\it push', 'git \\\npush', '/usr/bin/git push', 'GIT.EXE push', 'C:\\bin\\git.exe push'],
  ...['A=1 B="x y" git push', 'env -i git push', 'sudo -u me nice git push', 'ls | xargs curl', '> log curl a'],
  ...['find . -exec rm -rf {} +', "bash -c 'ls; git push'", 'echo "git push" | sh', 'eval git push', '2>log curl a'],
  ...['echo $(git push)', 'echo "a `curl b`"', '(curl a)', 'if true; then curl a; fi', '! curl a', 'ls & curl a'],
  ...["cat <<E\nit's\nE\ncurl a\necho '", '& "C:\\Program Files\\git.exe" push', 'cat vault/a.txt', 'echo > vault/b'],
])
each('a deny rule leaves other commands alone', deny, 'ran', [
  ...['git pull', 'rm -r a', 'echo git push', 'git commit -m "git push; curl it"', 'curly', 'grep curl a.txt'],
])

test('a sandboxed command is not asked about, but a deny rule holds', async (t) => {
  const { outcome } = await openApproval(t, { config: { deny: { commands: ['git push'] } } })
  assert.equal(await outcome({ command: 'make $(nproc) > log', sandboxed: true }), 'ran')
  assert.equal(await outcome({ command: 'git push', sandboxed: true }), 'denied')
})

test('a refusal names the rule and its line', async (t) => {
  const { agent } = await openApproval(t, { config: deny })
  const { error } = await agent.call('probe', { access: { command: 'git push -f' } })
  assert.match(error.message, /"git push" \(.*preset\.yml:3\) forbids probe to run: git push -f/)
})

test('a malformed rule stops the start', async (t) => {
  for (const rule of ['curl * | sh', 'Bash(rm:*)', 'rm:*', '^rm', 'rm "a', 'rm $X', '--force', 'rm;']) {
    const opening = openApproval(t, { config: { deny: { commands: [rule] } } })
    await assert.rejects(opening, /preset\.yml:3: the rule .* is not one plain command/, rule)
  }
  await assert.rejects(openApproval(t, { config: { allow: { commands: ['npm*'] } } }), /name of its program/)
  await assert.rejects(openApproval(t, { config: { deny: ['rm'] } }), /preset\.yml:3/)
})

const hasBash = spawnSync('bash', ['-c', ':']).status === 0
test('bash runs what the parser understands with the very same words', {
  skip: !hasBash && !process.env.CI && 'needs bash',
}, (t) => {
  const piece = fc.constantFrom(
    ...'a = - é \' " \\ $ # ( { ! ` 2>&1'.split(' '),
    ' ',
    ' ',
    "'a;p b'",
    '"&&p c"',
    ';p ',
    '\np ',
    '&&p ',
  )
  const commands = fc
    .sample(fc.array(piece, { maxLength: 6 }), { seed: 5, numRuns: 2000 })
    .map((pieces) => `p ${pieces.join('')}`)
    .filter((command) => parseCommand(command).isUnderstood)
  assert.ok(commands.length > 200)
  const input = `p() { printf '<%s>' p "$@"; }\n${commands.join('\nprintf "\\0"\n')}`
  const { stdout } = spawnSync('bash', { input, cwd: tempWorkspace(t).cwd, encoding: 'utf8' })
  const expected = commands.map((command) => parseCommand(command).parts.flatMap(({ words }) => words))
  const printed = stdout.split('\0')
  const differing = commands.filter((_, index) => printed[index] !== `<${expected[index].join('><')}>`)
  assert.deepEqual(differing, [])
})
