import { textOf } from '@tackle/host'
import { placesOf } from '@tackle/host/internal'
import { isObject, ownCommand } from '@tackle/plumbing'
import { JobStore, listJobs, listRuns, localTime } from '@tackle/tool-cron/jobs'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { oneLine, print, printJson, printWarning, report, table } from '../output.ts'

export function list(flags: Flags): number {
  const store = storeOf(flags)
  const jobs = listJobs(store, printWarning)
  const rows = jobs.map(({ id, when, next, tz, to, prompt }) => {
    return [id, when, localTime(Date.parse(next), tz), to ?? '-', oneLine(prompt)]
  })
  if (flags.json) printJson(jobs)
  else if (jobs.length === 0) report('This folder has no jobs.')
  else print(table([['ID', 'WHEN', 'NEXT', 'TO', 'PROMPT'], ...rows]))
  if (jobs.length > 0 && !store.isServed()) report(`No server is running them. Start one: ${ownCommand()} serve`)
  return EXIT.done
}

export function runs(flags: Flags, id?: string): number {
  const listed = listRuns(storeOf(flags), printWarning, id)
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const rows = listed.map(({ job, startedAt, trigger, status, sessionId = '-', reason = '' }) => {
    return [job, localTime(Date.parse(startedAt), timeZone), trigger, status, sessionId, oneLine(reason, 200)]
  })
  if (flags.json) printJson(listed)
  else if (listed.length === 0) report('No job has run yet.')
  else print(table([['JOB', 'STARTED', 'TRIGGER', 'STATUS', 'SESSION', ''], ...rows]))
  return EXIT.done
}

/** The job's own preset has the tool, so the user names none. */
export function run(flags: Flags, id: string): Promise<number> {
  const { settings } = storeOf(flags).get(id)
  const options = { ...agentOptions({ ...flags, ...settings, yes: true }), throwaway: true }
  return interruptible((signal) =>
    withAgent(options, async (agent) => {
      const result = await agent.call('cron', { action: 'run', id }, { signal })
      if (result.ok && isObject(result.value)) print(String(result.value.answer))
      else report(textOf(result.content))
      return result.ok ? EXIT.done : EXIT.failed
    }),
  )
}

export function remove(flags: Flags, id: string): number {
  storeOf(flags).remove(id)
  report(`Removed ${id}.`)
  return EXIT.done
}

function storeOf(flags: Flags): JobStore {
  return new JobStore(placesOf(flags))
}
