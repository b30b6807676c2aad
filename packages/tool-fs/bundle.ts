export const entries = { 'document-worker': 'packages/tool-fs/src/documents/document-worker.ts' }
