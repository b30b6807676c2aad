import { formatCost } from '@tackle/plumbing'
import { ConfigError } from '../errors.ts'
import { addUsage, noUsage, type Usage } from '../messages.ts'

/** The most that an agent and its subagents may use while it is open. */
export interface BudgetLimits {
  /** In US dollars. The model needs a price. */
  maxCost?: number | undefined
  /** Input plus output, as the server reports them. */
  maxTokens?: number | undefined
}

export class Budget {
  readonly limits: BudgetLimits
  private readonly spent = noUsage()
  /** The cost of the replies that had one. */
  private cost = 0

  constructor({ maxCost, maxTokens }: BudgetLimits) {
    for (const [name, value] of Object.entries({ maxCost, maxTokens })) {
      if (value !== undefined && !(value > 0)) throw new ConfigError(`${name} must be a number above 0.`)
    }
    this.limits = { maxCost, maxTokens }
  }

  get isLimited(): boolean {
    return this.limits.maxCost !== undefined || this.limits.maxTokens !== undefined
  }

  add(usage: Usage): void {
    addUsage(this.spent, usage)
    this.cost += usage.cost ?? 0
  }

  /** Why the run has to end, once a limit is passed. */
  overrun(): string | undefined {
    const { maxCost = Infinity, maxTokens = Infinity } = this.limits
    const tokens = this.spent.input + this.spent.output
    if (tokens > maxTokens) {
      return `Stopped after ${tokens} tokens, past the limit of ${maxTokens}. Continue the session, or raise --max-tokens.`
    }
    if (this.cost <= maxCost) return undefined
    const amounts = `${formatCost(this.cost)}, past the limit of ${formatCost(maxCost)}`
    return `Stopped after ${amounts}. Continue the session, or raise --max-cost.`
  }
}
