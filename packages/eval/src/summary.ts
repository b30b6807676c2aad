import type { Trial } from './trial.ts'

/** Of the normal distribution, for 95%. */
const Z = 1.96

/** How one preset did with one model. Steps, tokens, cost and time are means for a trial. */
export interface Summary {
  preset: string
  model: string
  passed: number
  trials: number
  /** The 95% interval of the pass rate, as fractions. */
  interval: [low: number, high: number]
  steps: number
  inputTokens: number
  outputTokens: number
  /** In US dollars, where the model's prices are known. */
  cost: number | undefined
  durationMs: number
  /** In all the trials together. */
  refusedCalls: number
}

export function summarise(all: Trial[]): Summary[] {
  const isAlike = (a: Trial, b: Trial) => a.preset === b.preset && a.model === b.model
  const firsts = all.filter((trial) => all.find((other) => isAlike(trial, other)) === trial)
  return firsts.map((first) => {
    const trials = all.filter((trial) => isAlike(trial, first))
    const sum = (of: (trial: Trial) => number) => trials.reduce((total, trial) => total + of(trial), 0)
    const mean = (of: (trial: Trial) => number) => sum(of) / trials.length
    const passed = trials.filter((trial) => trial.passed).length
    return {
      preset: first.preset,
      model: first.model,
      passed,
      trials: trials.length,
      interval: wilsonInterval(passed, trials.length),
      steps: mean(({ steps }) => steps),
      inputTokens: mean(({ usage }) => usage.input),
      outputTokens: mean(({ usage }) => usage.output),
      cost: trials.some(({ usage }) => usage.cost !== undefined) ? mean(({ usage }) => usage.cost ?? 0) : undefined,
      durationMs: mean(({ durationMs }) => durationMs),
      refusedCalls: sum(({ refusedCalls }) => refusedCalls),
    }
  })
}

/** Wilson's interval stays honest with few trials and at 0% or 100%, where the usual one shrinks to a point. */
export function wilsonInterval(passed: number, trials: number): [low: number, high: number] {
  const centre = passed + Z ** 2 / 2
  const spread = Z * Math.sqrt((passed * (trials - passed)) / trials + Z ** 2 / 4)
  const scale = trials + Z ** 2
  return [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)]
}
