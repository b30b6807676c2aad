import { type Agent, defineTool, type Tool } from '@tackle/host'
import * as z from 'zod'

const MAX_CHOICES = 9
const UNANSWERED = 'The user gave no answer. Do not ask again: go on with your best guess, and say what you assumed.'

export function askUserTool(): Tool {
  return defineTool({
    name: 'ask_user',
    description: 'Ask the user for a decision that is theirs. They may also answer in their own words.',
    parameters: {
      question: z.string().trim().min(1),
      choices: z.array(z.string().trim().min(1)).max(MAX_CHOICES).optional(),
    },
    argumentAliases: { choices: ['options'] },
    readOnly: true,
    display: { title: ({ question }) => question },
    async execute({ question, choices = [] }, { id, agent, signal }) {
      const call = { id, name: 'ask_user', args: { question, choices } }
      const answer = await agent.ask({ text: question, choices: [...new Set(choices)], call }, signal)
      signal.throwIfAborted()
      const words = answer.choice === 'no' ? answer.note : answer.text
      return words?.trim() ? `The user answered: ${words}` : UNANSWERED
    },
  })
}

export function whyNotOffered(agent: Agent): string | undefined {
  if (!agent.hasUser) return 'nobody is there to answer. It is offered in a chat.'
  return agent.parent ? 'a subagent puts its questions in its answer' : undefined
}
