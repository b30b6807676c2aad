import { isObject } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import { addUsage } from '../messages.ts'
import type { Connection, Model, ModelAdapter, ModelReply, ModelRequest } from '../models/adapter.ts'
import { EFFORTS, type Effort, levelFor, type ReasoningLevel, requireEffort } from '../models/effort.ts'
import { costOf, type ModelFacts } from '../models/facts.ts'
import type { Session } from '../session/session.ts'
import type { Agent } from './agent.ts'
import { Budget, type BudgetLimits } from './budget.ts'

const EFFORT_RECORD = 'models/effort'
const RETRY_RECORD = 'models/retry'
const USUAL_OUTPUT_TOKENS = 32_000
/** Compaction leaves this share of the window free for the reply. */
const OUTPUT_SHARE = 0.2

/** How a session asks its model. */
export interface RequestOptions extends BudgetLimits {
  /** How hard the model thinks. Default: the session's last, else the preset's, else config.yml's. */
  effort?: Effort | undefined
}

/** What the loop or a plugin asks of a model. The rest of a request is filled in here. */
export type Prompt = Pick<
  ModelRequest,
  'system' | 'tools' | 'messages' | 'resetAt' | 'maxOutputTokens' | 'signal' | 'onDelta'
>

/** Makes an agent's requests, with its effort and within its budget, and counts what they use. */
export class Requester {
  /** The effort that the user chose for this session. */
  chosenEffort: Effort | undefined
  /** The context window, once a refusal has named it. */
  namedWindow: number | undefined
  private readonly agent: Agent
  private readonly budget: Budget
  private readonly warnings = new Set<string>()
  private loggedEffort: Effort | undefined

  constructor(agent: Agent, options: RequestOptions) {
    this.agent = agent
    this.budget = new Budget(options)
    this.loggedEffort = loggedEffort(agent.session)
    const inherited = agent.parent ? agent.parent.requester.chosenEffort : this.loggedEffort
    this.chosenEffort = requireEffort(options.effort) ?? inherited
    agent.mount.models.checkFallbacks(agent.mount.preset.fallbackModels)
  }

  get effort(): Effort | undefined {
    const { preset, models } = this.agent.mount
    return this.chosenEffort ?? preset.effort ?? models.userConfig.effort
  }

  /** Throws unless the agent's model can be asked. It sees what `tackle setup` has saved meanwhile. */
  check(): void {
    const { agent } = this
    const { models, preset } = agent.mount
    models.refresh()
    agent.model ??= models.choose({ preset: preset.model })
    this.connect(agent.model)
  }

  switchTo(label: string, baseUrl?: string): void {
    this.agent.model = this.resolve(label, baseUrl)
    this.namedWindow = undefined
  }

  /** The model that a switch would lead to. Throws unless it can be asked. */
  resolve(label: string, baseUrl?: string): Model {
    const { agent } = this
    const { models } = agent.mount
    models.refresh()
    const chosen = models.choose({ option: label, baseUrl })
    // A base URL was given for one provider, and must not get another's key.
    const kept = chosen?.provider === agent.model?.provider ? agent.model?.baseUrl : undefined
    return this.connect(chosen && { ...chosen, baseUrl: baseUrl ?? kept }).model
  }

  async request(prompt: Prompt): Promise<ModelReply> {
    const { agent } = this
    const { session, mount } = agent
    const overrun = this.overrun()
    if (overrun) throw new Error(overrun)
    const { adapter, ...connection } = this.connect(agent.model)
    const facts = mount.models.facts(connection.model)
    this.logEffort()
    const pending = mount.models.send({
      ...connection,
      ...prompt,
      ...this.outputLimits(prompt, connection, facts),
      effort: this.level(prompt, connection, facts),
      facts,
      session,
      onRetry(retry) {
        session.announce({ type: 'plugin', plugin: RETRY_RECORD, data: { version: 1, ...retry } })
        session.emit({ type: 'retry', ...retry })
      },
      warn: (text) => agent.warn(text),
    })
    mount.models.serverFacts.askInBackground(adapter, connection, session)
    return this.count(await pending, connection.model)
  }

  private connect(model: Model | undefined): Connection & { adapter: ModelAdapter } {
    const { models } = this.agent.mount
    const connection = models.connect(model)
    const { provider } = connection
    const { label, name } = connection.model
    const needsPrice = this.budgets().some(({ limits }) => limits.maxCost !== undefined)
    if (!needsPrice || provider.quirks?.reportsCost || models.facts(connection.model).price) return connection
    const key = `providers.${provider.name}.models.${name}.price`
    const advice = `Set ${key} to { input, output } in ${models.userConfig.file}, or use --max-tokens.`
    throw new ConfigError(`--max-cost needs a price, and ${label} has none. ${advice}`)
  }

  private outputLimits({ maxOutputTokens }: Prompt, { model, provider }: Connection, facts: ModelFacts) {
    const saved = this.agent.mount.models.savedOutputLimit(model)
    const room = Math.max(USUAL_OUTPUT_TOKENS, Math.floor(this.agent.contextWindow * OUTPUT_SHARE))
    return {
      maxOutputTokens: maxOutputTokens && Math.min(maxOutputTokens, facts.maxOutputTokens ?? Infinity),
      defaultOutputTokens: saved ?? Math.min(facts.maxOutputTokens ?? USUAL_OUTPUT_TOKENS, room),
      provider: saved ? { ...provider, quirks: { ...provider.quirks, needsOutputLimit: true } } : provider,
    }
  }

  private level(prompt: Prompt, { model, provider }: Connection, facts: ModelFacts): ReasoningLevel | undefined {
    const { effort } = this
    // Long thinking would use up the limit of a short answer.
    if (prompt.maxOutputTokens && effort !== 'off') return facts.efforts && levelFor('low', provider, facts)
    const level = levelFor(effort, provider, facts)
    if (effort === 'off' && level && level !== 'off') {
      this.warnOnce(`${model.label} cannot have reasoning off, so it gets its lowest effort.`)
    } else if (effort && effort !== 'off' && !level) {
      this.warnOnce(`${model.label} does not reason, so the effort has no effect.`)
    }
    return level
  }

  private logEffort(): void {
    if (this.chosenEffort === this.loggedEffort) return
    this.loggedEffort = this.chosenEffort
    this.agent.session.record(EFFORT_RECORD, { version: 1, effort: this.chosenEffort })
  }

  private count(reply: ModelReply, model: Model): ModelReply {
    if (!reply.usage) {
      if (this.budgets().some(({ isLimited }) => isLimited)) {
        this.warnOnce(`${model.label} reports no token counts, so the limit on tokens or cost cannot hold.`)
      }
      return reply
    }
    const { price } = this.agent.mount.models.facts(model)
    const cost = reply.usage.cost ?? (price && costOf(reply.usage, reply.cacheWriteTokens ?? 0, price))
    const usage = cost === undefined ? reply.usage : { ...reply.usage, cost }
    const lineage = this.agent.lineage()
    for (const agent of lineage) {
      addUsage(agent.turnUsage, usage)
      agent.requester.budget.add(usage)
    }
    for (const agent of lineage) {
      const overrun = agent.requester.overrun()
      if (overrun) agent.stop(overrun)
    }
    return { ...reply, usage }
  }

  private budgets(): Budget[] {
    return this.agent.lineage().map(({ requester }) => requester.budget)
  }

  private overrun(): string | undefined {
    return this.budgets()
      .map((budget) => budget.overrun())
      .find(Boolean)
  }

  private warnOnce(text: string): void {
    if (!this.warnings.has(text)) this.agent.warn(text)
    this.warnings.add(text)
  }
}

function loggedEffort(session: Session): Effort | undefined {
  const last = [...session.eventsOf('plugin', EFFORT_RECORD)].at(-1)
  const data = isObject(last?.data) ? last.data : {}
  return EFFORTS.find((effort) => effort === data.effort)
}
