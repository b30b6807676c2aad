// Which kind of job a request is, which decides the examples that are shown and the calls that may be made.

import type { Agent, Session } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import { type Example, type Job, jobsOf, shownTo, singleExamples } from './jobs.ts'
import { type Mention, mentionsIn, shapeOf } from './mentions.ts'
import { ordersChange, ordersRemoval, speaksOfRemoval, wantsNoChange } from './request.ts'
import { learn } from './similarity.ts'
import { TALK } from './talk.ts'

/** Below this share, a close runner-up is kept too, and the model chooses between them. */
const SURE = 0.6
/** Below this, the request is like nothing that is known. */
const LIKELY = 0.25
const MAX_NAMES = 3000
const MAX_MATCHED = 2
/** Beside a good match, a poor one misleads, and takes time to read. */
const MIN_SHARE_OF_BEST = 0.25

export interface Plan {
  mentions: Mention[]
  /** The likeliest last. None if the request needs no tool, or is like no job. */
  jobs: Job[]
  /** An example's `when` has matched, which says how to start and no more. */
  isLoose: boolean
  /** What the model is shown. A small model copies the last one that it saw. */
  examples: Example[]
}

const NO_PLAN: Plan = { mentions: [], jobs: [], isLoose: false, examples: [] }
const plans = new WeakMap<Session, Plan>()
let learned: { key: string; sharesOf: (shape: string) => number[] } | undefined

export function planOf(session: Session): Plan {
  return plans.get(session) ?? NO_PLAN
}

export async function makePlan(agent: Agent, request: string, workspace: Workspace | undefined): Promise<void> {
  const { session } = agent
  // A tool will give the reason, if the folder cannot be listed.
  const tree = await workspace?.findFiles('.', { session }).catch(() => undefined)
  const files = tree?.nearTop(MAX_NAMES, () => true).map(({ relative }) => relative) ?? []
  const mentions = mentionsIn(request, session.header.cwd, files)

  const shown = shownTo(agent)
  const byTool = shown.map((info) => jobsOf(info, shown, request))
  const single = singleExamples(shown)
  const matched = matching(single, request)
  // A match of one character is how an example fits any request at all.
  const isLoose = matched.some((example) => fitOf(example, request) > 1)
  const like = isLoose && mentions.length === 0 ? [] : likeliest(byTool.flat(), request, shapeOf(request, mentions))
  const jobs = [...like, ...(isLoose ? matched.map((example) => ({ ...TALK, examples: [example] })) : [])]
  const oneOfEachTool = byTool.flatMap(([first]) => first?.examples.slice(0, 1) ?? [])
  const ofJobs = jobs.length > 0 ? jobs.flatMap(({ examples }) => examples) : oneOfEachTool
  const fitting = isLoose ? ofJobs : [...matched, ...ofJobs]
  plans.set(session, { mentions, jobs, isLoose, examples: [...single.filter(({ when }) => !when), ...fitting] })
}

function likeliest(known: readonly Job[], request: string, shape: string): Job[] {
  const jobs = [...known, TALK]
  const key = JSON.stringify(jobs.map(({ asks }) => asks))
  if (learned?.key !== key) learned = { key, sharesOf: learn(jobs.map(({ asks }) => asks.split(/[|\n]/))) }
  const shares = learned.sharesOf(shape)
  const ranked = jobs
    .map((job, index) => ({ job, share: shares[index] ?? 0 }))
    .filter(({ job }) => isWarranted(job, request))
    .sort((a, b) => b.share - a.share)
  const total = ranked.reduce((sum, { share }) => sum + share, 0)
  const [best, next] = ranked
  if (!best || best.share < LIKELY * total) return []
  const isClose = next && best.share < SURE * total && next.share > best.share / 3
  const chosen = isClose ? [next.job, best.job] : [best.job]
  if (chosen.some(removesFiles) && !ordersRemoval(request)) return removesFiles(best.job) ? [] : [best.job]
  return chosen.every(({ examples }) => examples.length > 0) ? chosen : []
}

/** Likeness alone must not lead a model to change a file that was only asked about, to cut it unasked, or to ignore an order. */
function isWarranted({ changes, examples }: Job, request: string): boolean {
  const removesText = examples.some(({ calls }) => calls.some(({ args }) => args.new_string === ''))
  if (removesText && !speaksOfRemoval(request)) return false
  return examples.length === 0 || !(changes ? wantsNoChange(request) : ordersChange(request))
}

function removesFiles({ examples }: Job): boolean {
  return examples.some(({ calls }) => calls.some(({ args }) => /^rm /.test(String(args.command))))
}

/** The examples whose `when` matches, the longest match last. */
function matching(examples: readonly Example[], request: string): Example[] {
  const fit = (example: Example) => fitOf(example, request)
  const least = Math.max(1, ...examples.map((example) => fit(example) * MIN_SHARE_OF_BEST))
  return examples
    .filter((example) => fit(example) >= least)
    .sort((a, b) => fit(a) - fit(b))
    .slice(-MAX_MATCHED)
}

function fitOf({ when }: Example, request: string): number {
  return (when && request.match(when)?.[0].length) ?? 0
}
