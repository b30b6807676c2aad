import { ownCommand } from '@tackle/plumbing'
import { describeExplanation } from '@tackle/runtime'
import { EXIT } from '../exit.ts'
import { explanationTable } from '../explanations.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { oneLine, print, printJson, report, table } from '../output.ts'

export function tools({ all, ...flags }: Flags & { all?: boolean }): Promise<number> {
  return withAgent({ ...agentOptions(flags), throwaway: true }, (agent) => {
    const visible = agent.wireSchemas()
    if (flags.json) printJson(all ? agent.explain() : visible)
    else if (all) print(explanationTable(agent.explain()))
    else if (visible.length === 0) report(`No tool is visible. "${ownCommand()} tools --all" says why.`)
    else print(table(visible.map(({ name, description }) => [name, oneLine(firstSentence(description))])))
    return EXIT.done
  })
}

export function why(flags: Flags, tool: string): Promise<number> {
  return withAgent({ ...agentOptions(flags), throwaway: true }, (agent) => {
    const [explanation] = agent.explain([tool])
    if (flags.json) printJson(explanation)
    else if (explanation) print(describeExplanation(explanation))
    return explanation?.status === 'visible' ? EXIT.done : EXIT.failed
  })
}

function firstSentence(text: string): string {
  return text.trim().split(/(?<=\.)\s|\n/, 1)[0] ?? ''
}
