export const entries = { 'markdown-worker': 'packages/tool-web/src/markdown-worker.ts' }
