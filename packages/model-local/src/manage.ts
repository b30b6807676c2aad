// What the command line needs to fetch and remove models.

export { MissingDownload, requireModel } from './missing.ts'
export { hubRepo } from './pull/hub.ts'
export { type PullPlan, planPull, pull } from './pull/pull.ts'
export { type HubReference, namedModelOf, parseHubReference } from './reference.ts'
export { formatSize } from './size.ts'
export { ModelStore, nameOf } from './store.ts'
