import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findBreaks } from '../scripts/surface/compare.ts'
import { readSnapshot, SURFACES } from '../scripts/surface/snapshots.ts'

for (const [name, read] of Object.entries(SURFACES)) {
  test(`nothing in the released ${name} has gone or narrowed`, async (t) => {
    assert.deepEqual(findBreaks(readSnapshot(name), await read(t)), [])
  })
}

/** The breaks after `edit` has changed a copy of a snapshot. */
function breaksAfter(name, edit) {
  const changed = readSnapshot(name)
  edit(changed)
  return findBreaks(readSnapshot(name), changed)
}

function rename({ members }, from, to) {
  members[to] = members[from]
  delete members[from]
}

const BREAKS = [
  ['commands', ({ roots }) => delete roots['tackle run'].members['-y?'], /tackle run\.-y is gone/],
  ['commands', ({ roots }) => rename(roots['tackle run'], 'argument 1?', 'argument 1'), /is now required/],
  ['commands', ({ roots }) => (roots['tackle run'].members['--json?'] = 'value'), /was switch and is value/],
  ['routes', ({ roots }) => delete roots['POST /api/demo 200'], /demo 200 is gone/],
  ['json', ({ roots }) => rename(roots['tackle sessions fork --json'], 'id', 'id?'), /id may now be absent/],
  ['config', ({ roots }) => rename(roots['tool read_file'], 'path', 'file'), /path is gone/],
  ['config', ({ roots }) => (roots['config.yml'].members['model?'] = '"a/b"'), /was string/],
  ['exports', ({ roots }) => delete roots['@tackle/host type Turn'], /type Turn is gone/],
  ['exports', ({ types }) => delete types.Agent.members.queue, /Agent\.queue is gone/],
  ['exports', ({ types }) => (types.HarnessOptions.members.more = 'string'), /more is now required/],
  ['exports', ({ types }) => rename(types['Agent.send'], '(1)?', '(1)'), /send\(1\) is now required/],
  ['exports', ({ types }) => (types['Agent.send'].members['(0)'] = 'string'), /send\(0\)/],
  ['exports', ({ types }) => delete types.Tools.members.guard, /guard is gone/],
  ['exports', ({ roots }) => delete roots['tackle events'].members['agent/open'], /open is gone/],
]

test('a removal or a narrowing is a break', () => {
  for (const [name, edit, expected] of BREAKS) assert.match(breaksAfter(name, edit).join('\n'), expected)
})

test('an addition or a widening is none', () => {
  const widen = ({ types }) => {
    types.Agent.members.more = 'string'
    types.HarnessOptions.members['more?'] = 'string'
    types['Agent.send'].members['(2)?'] = 'number'
    types['Agent.stop'].members['(0)'] = { anyOf: ['string', 'Error'] }
  }
  assert.deepEqual(breaksAfter('exports', widen), [])
})
