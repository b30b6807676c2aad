// For the packages of this repository alone. Nothing here is promised to stay.

export { recover } from './agent/recover.ts'
export { eventsBefore, rewindConversation } from './agent/rewind.ts'
export { Harness, placesOf, type ReloadResult } from './harness.ts'
export { defaultHome } from './home.ts'
export { BYTES_PER_TOKEN, estimateTokens, type ToolCallPart } from './messages.ts'
export type * from './models/adapter.ts'
export { readUserConfig } from './models/config.ts'
export * from './models/service.ts'
export { findLaunchSession, openAgentWith, openSessionStore } from './open-agent.ts'
export { currentScope, handleStrayError } from './plugin-scope.ts'
export type { Catalog, CatalogEntry } from './preset/catalog.ts'
export { builtInPlugin } from './preset/catalog.ts'
export { findDefaultPreset, findUserPreset } from './preset/default.ts'
export { readOutside } from './preset/outside.ts'
export { findPackage, installFolder, packageNameOf, packageRootOf } from './preset/packages.ts'
export { idOf } from './preset/preset-file.ts'
export { type ResolvedPreset, resolvePreset } from './preset/resolve.ts'
export type { Row } from './preset/row.ts'
export {
  fileOfPreset,
  findPreset,
  type NamedPreset,
  namedPresets,
  type PresetPlaces,
  presetName,
} from './preset/search.ts'
export { type RowTrial, tryPreset } from './preset/trial.ts'
export type { EventOf, Settings } from './session/events.ts'
export { lockSession } from './session/lock.ts'
export { redact } from './session/scrub.ts'
export type { SessionStore, SessionSummary, StoredSession } from './session/store.ts'
export type { StoredLog } from './session/stored-log.ts'
export {
  isTrustedPreset,
  projectPresetPaths,
  requireUnchanged as requireTrustUnchanged,
  trustPreset,
} from './trust/project.ts'
export { reviewProject, revokeProject, type TrustReview } from './trust/review.ts'
