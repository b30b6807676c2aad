import { extraNamed, hasExtra } from '@tackle/extras/presence'
import { ConfigError } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { locateModel } from './locate.ts'
import { type HubReference, namedModelOf } from './reference.ts'
import { formatSize } from './size.ts'
import { ModelStore } from './store.ts'

/** What has to be fetched before a local model can run. */
export class MissingDownload extends ConfigError {
  readonly home: string
  readonly needsRuntime: boolean
  readonly reference: HubReference | undefined
  /** The downloads in words, each with its size. */
  readonly what: string

  constructor(home: string, needsRuntime: boolean, reference?: HubReference, size = describe(reference)) {
    const parts: { what: string; command: string }[] = []
    if (reference) {
      parts.push({
        what: `the model ${reference.name} (${size})`,
        command: `${ownCommand()} models pull ${reference.name}`,
      })
    }
    if (needsRuntime) {
      const { about, megabytes } = extraNamed('local')
      parts.push({ what: `${about} (${megabytes} MB)`, command: `${ownCommand()} add local` })
    }
    const what = parts.map((part) => part.what).join(' and ')
    const commands = parts.map(({ command }) => `"${command}"`).join(' and ')
    super(`${what} must be downloaded first. Pass --download, or run ${commands}.`)
    this.what = what
    this.home = home
    this.needsRuntime = needsRuntime
    this.reference = reference
  }
}

/** Where the model is. Throws unless both it and the runtime are on this machine. */
export function requireModel(name: string, home: string) {
  const location = locateModel(name, new ModelStore(home))
  const needsRuntime = !hasExtra('local', home)
  if (location.kind === 'missing') throw new MissingDownload(home, needsRuntime, location.reference)
  if (needsRuntime) throw new MissingDownload(home, true)
  return location
}

function describe(reference: HubReference | undefined): string {
  const known = reference && namedModelOf(reference.repo)
  return known ? `${formatSize(known.bytes)}, licence ${known.licence}` : 'of unknown size'
}
