import { ConfigError, type Context } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import { Service } from 'cordis'
import type { ChannelType } from './channel-type.ts'
import { Destination } from './destination.ts'

/** A destination as the config has it. */
export interface Configured {
  name: string
  type: string
  settings: Record<string, unknown>
  /** The `file:line` of one of its keys. */
  locate(...path: (string | number)[]): string
}

/** `ctx.channels`: the kinds of destination, and the destinations that the config names. */
export class Channels extends Service {
  /** The name and type of each destination. */
  readonly configured: readonly { name: string; type: string }[]
  private readonly types = new Map<string, ChannelType>()
  private readonly checked = new Map<string, Destination>()

  /** @internal */
  constructor(ctx: Context, configured: Configured[], builtIn: ChannelType[]) {
    super(ctx, 'channels')
    this.configured = configured.map(({ name, type }) => ({ name, type }))
    // Not before, since a later row may bring the type.
    ctx.on('preset/ready', () => {
      const types = new Map([...builtIn.map((type) => [type.name, type] as const), ...this.types])
      for (const entry of configured) {
        const destination = check(entry, types, ctx.preset)
        requireOwnChat(destination, this.destinations(), entry)
        for (const secret of destination.secrets) ctx.preset.keepSecret(secret)
        this.checked.set(entry.name, destination)
      }
    })
  }

  /** Adds a kind of destination, until the calling plugin unloads. It wins over a built-in one of its name. */
  register<Settings>(type: ChannelType<Settings>): void {
    if (this.types.has(type.name)) {
      throw new ConfigError(`the channel type "${type.name}" is registered twice. Rename one, or disable one row.`)
    }
    this.ctx.effect(() => {
      this.types.set(type.name, type)
      return () => void this.types.delete(type.name)
    })
  }

  /** Empty until the preset is ready. */
  destinations(): Destination[] {
    return [...this.checked.values()]
  }
}

function check(entry: Configured, types: Map<string, ChannelType>, preset: Context['preset']): Destination {
  const type = types.get(entry.type)
  if (!type) {
    const advice = didYouMean(entry.type, [...types.keys()])
    throw new ConfigError(`there is no channel type "${entry.type}". ${advice}`, { where: entry.locate('type') })
  }
  // An unset variable must not turn off a signature or an agent's limits.
  const [empty] = Object.entries(entry.settings).find(([, value]) => value === undefined || value === null) ?? []
  if (empty) {
    const advice = 'Set the environment variable that it is read from, or remove the key.'
    throw new ConfigError(`"${empty}" of the destination "${entry.name}" has no value. ${advice}`, {
      where: entry.locate(empty),
    })
  }
  const parsed = type.settings.safeParse(entry.settings)
  if (parsed.success) return new Destination(entry.name, type, parsed.data, preset)

  // The value may be a secret, so it is never shown.
  const { issues } = parsed.error
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  const path = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : (issue?.path.map(String) ?? [])
  const [key = ''] = path
  let problem = `has an invalid "${key}": ${issue?.message}.`
  if (issue?.code === 'unrecognized_keys') problem = `has the key "${key}", which ${entry.type} does not take.`
  else if (key === '') problem = `is not complete: ${issue?.message}.`
  else if (!(key in entry.settings)) problem = `has no "${key}". Add it.`
  throw new ConfigError(`the destination "${entry.name}" ${problem}`, { where: entry.locate(...path.slice(0, 1)) })
}

/** Two destinations that listen to one chat would each answer every message. */
function requireOwnChat({ name, listening }: Destination, others: Destination[], entry: Configured): void {
  const twin = others.find(
    (other) => listening && other.listening?.account === listening.account && other.listening.chat === listening.chat,
  )
  if (!twin) return
  const problem = `the destinations "${twin.name}" and "${name}" listen to the same chat.`
  throw new ConfigError(`${problem} Keep "senders" on one of them.`, { where: entry.locate('senders') })
}
