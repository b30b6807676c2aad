import { catalog, reviewTrust } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { placesOf, revokeProject } from '@tackle/host/internal'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print } from '../output.ts'
import { Dialogue } from '../setup/dialogue.ts'

export async function trust(flags: Flags & { revoke?: boolean }): Promise<number> {
  const { home, cwd } = placesOf(flags)
  if (flags.revoke) {
    const files = revokeProject(cwd, { home, catalog })
    print(files.length > 0 ? `No longer trusted: ${files.join(', ')}` : 'Nothing of this project was trusted.')
    return EXIT.done
  }
  const review = await reviewTrust({ home, cwd })
  if (!review) throw new ConfigError(`the project of ${cwd} has no .tackle/preset.yml or .mcp.json to trust.`)
  print(`${review.text}\n\n`)
  if (review.state === 'trusted') {
    print('This is trusted already.')
    return EXIT.done
  }
  return interruptible(async (signal) => {
    const isGranted = flags.yes || (await confirm(signal))
    if (isGranted) review.grant()
    print(isGranted ? 'Trusted, until one of these files changes.' : 'Nothing was trusted.')
    return isGranted ? EXIT.done : EXIT.failed
  })
}

async function confirm(signal: AbortSignal): Promise<boolean> {
  const dialogue = new Dialogue(signal)
  try {
    return /^y(es)?$/i.test(await dialogue.ask('Let this run with your rights? (yes/no; --yes skips this)', 'no'))
  } finally {
    dialogue.close()
  }
}
