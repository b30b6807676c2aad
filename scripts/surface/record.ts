// Records what has been added to the released surface. A part that has lost something is left as it was.

import { smoke } from '@tackle/testkit'
import { findBreaks } from './compare.ts'
import { readSnapshot, SURFACES, writeSnapshot } from './snapshots.ts'

await smoke(async (t) => {
  for (const [name, read] of Object.entries(SURFACES)) {
    const surface = await read(t)
    const breaks = findBreaks(readSnapshot(name), surface)
    if (breaks.length === 0) writeSnapshot(name, surface)
    else {
      console.error(`This would break released ${name}, so it is not recorded:\n  ${breaks.join('\n  ')}`)
      process.exitCode = 1
    }
  }
})
