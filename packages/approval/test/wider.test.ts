import assert from 'node:assert/strict'
import { test } from 'node:test'
import { readGrants } from '../src/store.ts'
import { openApproval } from './setup.ts'

test('a question offers the rule that keeps what the command is', async (t) => {
  const { outcome, questions } = await openApproval(t)
  const offers = {
    'node --test a.js | tail -20': ['node --test *', 'tail *'],
    'ls && npm run build -- --watch': ['npm run build *'],
    'python3 -m pytest -x': ['python3 -m pytest *'],
    'git commit -m "a b"': ['git commit *'],
    'node scripts/a.js 1': ['node scripts/a.js *'],
    'npx vitest run': ['npx vitest *'],
  }
  for (const [command, rules] of Object.entries(offers)) {
    await outcome({ command })
    assert.deepEqual(questions.at(-1).widerRules, rules)
  }
})

test('none is offered that would cover any program, or not even this command', async (t) => {
  const { outcome, questions } = await openApproval(t, { files: { '.env': '' } })
  const commands = [
    'node',
    'node -e 1',
    'python3.12 -c pass',
    'python -',
    'bash',
    'bash -c make',
    'sh a.sh',
    'npx -y a',
  ]
  commands.push('sudo make a', 'env make a', 'deno eval 1', 'uv run python', 'git -C a log', 'rm a', 'npm run')
  commands.push('npm test | sh', 'npm test > log', 'cat *.txt', 'cat .env', 'A=1 make all', 'pwsh a.ps1', 'awk 1 a')
  for (const command of commands) {
    assert.notEqual(await outcome({ command }), 'ran')
    assert.equal(questions.at(-1).widerRules, undefined, command)
  }
})

test('a wider answer is stored as a rule, which covers what a written one would', async (t) => {
  const config = { deny: { commands: ['tail -f'] } }
  const first = await openApproval(t, {
    config,
    files: { '.env': '' },
    answer: () => ({ choice: 'always', wider: true }),
  })
  await first.outcome({ command: 'node --test a.js | tail -20' })
  const { workspace } = first
  assert.deepEqual(readGrants(workspace.home)[workspace.cwd], [
    { kind: 'rule', target: 'node --test *' },
    { kind: 'rule', target: 'tail *' },
  ])
  const { outcome } = await openApproval(t, { workspace, config })
  const outcomes = {
    'node --test | tail -8': 'ran',
    'node a.js': 'asked',
    'tail .env': 'sensitive',
    'tail -f a': 'denied',
  }
  for (const [command, expected] of Object.entries(outcomes))
    assert.equal(await outcome({ command }), expected, command)
})
