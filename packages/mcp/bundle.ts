const SHIMS = './packages/mcp/src/sdk-shims.ts'

export const alias = { '@modelcontextprotocol/client/_shims': SHIMS, '@modelcontextprotocol/server/_shims': SHIMS }
