import { ownCommand } from '@tackle/plumbing'

export function howToLogIn(server: string): string {
  return `To log in, run "${ownCommand()} mcp login ${server}", with the same --preset if you gave one`
}
