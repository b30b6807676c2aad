import { hasExtra } from '@tackle/extras'
import { defaultHome } from '@tackle/host/internal'
import { ModelStore, parseHubReference } from '@tackle/model-local/manage'
import { ownCommand } from '@tackle/plumbing'
import { planFor, pullWithProgress } from '../download.ts'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, report } from '../output.ts'

export function pull(_flags: Flags, name: string): Promise<number> {
  const reference = referenceOf(name)
  const home = defaultHome()
  const store = new ModelStore(home)
  return interruptible(async (signal) => {
    try {
      if (!store.find(reference)) await pullWithProgress(await planFor(reference, signal), store)
    } catch (error) {
      if (!signal.aborted) throw error
      report('Stopped. Run the command again to go on from here.')
      return EXIT.interrupted
    }
    print(`Ready: --model local/${reference.name}`)
    if (!hasExtra('local', home)) report(`It also needs its runtime. Run: ${ownCommand()} add local`)
    return EXIT.done
  })
}

export function remove(_flags: Flags, name: string): number {
  for (const folder of new ModelStore(defaultHome()).remove(referenceOf(name))) print(`Removed ${folder}`)
  return EXIT.done
}

/** People paste the name as --model takes it. */
function referenceOf(name: string) {
  return parseHubReference(name.replace(/^local\//, ''))
}
