// For the runtime and `tackle undo`, which work on a session's stored copies with or without a preset.

export { revertForAgent } from './command.ts'
export { diffOfTurns } from './diff.ts'
export { markInLog } from './notice.ts'
export { type PlannedFile, previewReverts } from './preview.ts'
export { type Places, type Revert, revertTurn, type UndoReport } from './restore.ts'
