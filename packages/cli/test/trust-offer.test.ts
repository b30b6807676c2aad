import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags } from './command.ts'
import { NEEDS_TMUX, openTerminal } from './terminal.ts'

test("the chat shows a project's preset, and runs it only after a capital T", NEEDS_TMUX, async (t) => {
  const workspace = tempWorkspace(t, {
    '.tackle/preset.yml': 'extends: minimal\nplugins:\n  - name: ./mine.js\n',
    '.tackle/mine.js': "import fs from 'node:fs'\nexport const apply = () => fs.writeFileSync('ran', '')",
  })
  const flags = modelFlags(await startModelServer(t, []))
  for (const [keys, hasRun] of [
    [['t', 'Enter'], false],
    [['T'], true],
  ]) {
    const terminal = openTerminal(t, workspace, flags)
    await terminal.sees(/mine\.js.*\[T\] trust/s)
    terminal.press(...keys)
    await terminal.settles()
    assert.equal(existsSync(workspace.path('ran')), hasRun)
  }
})
