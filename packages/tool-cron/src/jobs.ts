// What is loaded only when jobs are used. Front ends read the store through it, with no preset.

export { type ListedJob, type ListedRun, listJobs, listRuns } from './listing.ts'
export { localTime } from './schedule.ts'
export { serveJobs } from './serve.ts'
export { JobStore } from './store.ts'
export { createWorker } from './worker.ts'
