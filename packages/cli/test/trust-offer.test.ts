import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags } from './command.ts'
import { eventually, NEEDS_TMUX, openTerminal } from './terminal.ts'

test("the chat shows a project's preset, and runs it only after a capital T", NEEDS_TMUX, async (t) => {
  const workspace = tempWorkspace(t, {
    '.tackle/preset.yml': 'extends: minimal\nplugins:\n  - name: ./mine.js\n',
    '.tackle/mine.js': "import fs from 'node:fs'\nexport const apply = () => fs.writeFileSync('ran', '')",
  })
  const flags = modelFlags(await startModelServer(t, []))
  for (const key of ['t', 'T']) {
    const terminal = openTerminal(t, workspace, flags)
    await terminal.sees(/mine\.js.*\[T\] trust/s)
    terminal.press(key)
    // A key that is no choice hides the choices until the keyboard has rested.
    await eventually(() => {
      const text = terminal.text()
      if (key === 't' && /\[q\] quit\s+›$/.test(text)) terminal.press('n')
      return text.includes('╭─')
    })
    await terminal.settles()
    assert.equal(existsSync(workspace.path('ran')), key === 'T')
  }
})
