// Speaks the revision 2026-07-28 and no other. Its one tool brings a second.

import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

const say = (text) => ({ content: [{ type: 'text', text }] })

serveStdio(
  () => {
    const server = new McpServer({ name: 'modern', version: '1' })
    server.registerTool('grow', {}, () => {
      server.registerTool('grown', {}, () => say('I am new.'))
      return say('Done.')
    })
    return server
  },
  { legacy: 'reject' },
)
