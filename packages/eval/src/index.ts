export { evaluate } from './evaluate.ts'
export { findTasks } from './find.ts'
export { type Summary, summarise } from './summary.ts'
export type { Trial } from './trial.ts'
