import { ownCommand } from '@tackle/plumbing'

const ANOTHER_MACHINE = 'add an MCP server with command: ssh that runs "tackle mcp" there, as docs/mcp.md shows'

/** Tools that policies know by name and that tackle does not have, each with what to use in its place. */
export const SUBSTITUTES = {
  canvas: 'Write an HTML file with write_file, and open it in a browser.',
  nodes: `To work on another machine, ${ANOTHER_MACHINE}.`,
  gateway: `Edit the preset and type /reload. "${ownCommand('serve')}" runs the schedules and the channels.`,
  image: 'read_file shows an image to a model that can see.',
}
