export const entries = { 'grep-worker': 'packages/tool-grep/src/engines/grep-worker.ts' }
