import { type Contact, readContacts } from '@tackle/channels/contacts'
import { ownCommand } from '@tackle/plumbing'
import { JobStore, type ListedJob, type ListedRun, listJobs, listRuns } from '@tackle/tool-cron/jobs'

const MAX_LISTED_RUNS = 200

export interface JobsOverview {
  /** Whether a server is running the folder's jobs. */
  served: boolean
  /** What starts one, in this install. */
  serveCommand: string
  jobs: ListedJob[]
  runs: ListedRun[]
  channels: Contact[]
  warnings: string[]
}

export function describeJobs(places: { home: string; cwd: string }): JobsOverview {
  const store = new JobStore(places)
  const warnings: string[] = []
  const warn = (text: string) => void warnings.push(text)
  const [jobs, runs] = [listJobs(store, warn), listRuns(store, warn).slice(0, MAX_LISTED_RUNS)]
  const serveCommand = ownCommand('serve')
  return { served: store.isServed(), serveCommand, jobs, runs, channels: readContacts(places), warnings }
}
