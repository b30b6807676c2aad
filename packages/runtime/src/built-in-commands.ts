import { catalog } from '@tackle/catalog'
import { EFFORTS } from '@tackle/host'
import { fileOfPreset, type ReloadResult } from '@tackle/host/internal'
import { DEFAULT_EFFORT, effortChoices, modelChoices, presetChoices, sessionChoices, toolChoices } from './choices.ts'
import type { ChatCommand, Reply } from './commands.ts'
import type { Block } from './events.ts'
import { describeExplanation, shortPath } from './phrases.ts'
import { Refusal } from './refusal.ts'

const SUMMARY_LENGTH = 100

/** The commands that every front end has, whatever the preset. */
export const BUILT_IN_COMMANDS: ChatCommand[] = [
  {
    name: 'help',
    description: 'List the commands',
    isImmediate: true,
    run(_argument, { agent, runtime }) {
      const list: Block = runtime
        .commandsOf(agent)
        .map(({ name, argument, description }) => [`/${name} ${argument ?? ''}`.trim(), description])
      return { blocks: [list] }
    },
  },
  {
    name: 'tools',
    description: 'List the tools, and why any is hidden',
    isImmediate: true,
    run(_argument, { agent }) {
      const tools: Block = agent.permittedTools().map(({ name, description }) => [name, summaryOf(description)])
      const others: Block = agent
        .explain()
        .filter(({ status }) => !['visible', 'indirect', 'absent'].includes(status))
        .map(({ name, reason }) => [name, reason])
      const visible = tools.length > 0 ? tools : 'No tool is visible. /why TOOL says why.'
      return { blocks: others.length > 0 ? [visible, 'Not visible:', others] : [visible] }
    },
  },
  {
    name: 'why',
    description: 'Say why a tool is visible or not',
    argument: 'TOOL',
    isImmediate: true,
    choices: toolChoices,
    run(tools, context) {
      if (!tools) return { blocks: [], choices: toolChoices(context) }
      return { blocks: [context.agent.explain(tools.split(/\s+/)).map(describeExplanation).join('\n')] }
    },
  },
  {
    name: 'model',
    description: 'Show the model, or switch to another',
    argument: '[PROVIDER/MODEL]',
    choices: ({ agent }) => modelChoices(agent),
    run(argument, { agent, runtime }) {
      const [label, baseUrl] = argument.split(/\s+/)
      if (label) agent.setModel(label, baseUrl ?? runtime.agents.baseUrlFor(label))
      const model = agent.model?.label ?? 'not set'
      if (label) return { blocks: [`The model is now ${model}.`] }
      return { blocks: [`The model is ${model}. To switch: /model PROVIDER/MODEL [BASE-URL]`] }
    },
  },
  {
    name: 'effort',
    description: 'Show how hard the model thinks, or set it',
    argument: '[LEVEL]',
    yields: true,
    choices: effortChoices,
    run(level, context) {
      const { agent } = context
      const current = () => agent.effort ?? "the model's own"
      if (!level) return { blocks: [`The effort is ${current()}.`], choices: effortChoices(context) }
      const effort = EFFORTS.find((known) => known === level)
      if (!effort && level !== DEFAULT_EFFORT) {
        throw new Refusal(
          'invalid',
          `"${level}" is not an effort. Give one of ${EFFORTS.join(', ')}, or ${DEFAULT_EFFORT}.`,
        )
      }
      agent.setEffort(effort)
      return { blocks: [`The effort is now ${current()}.`] }
    },
  },
  {
    name: 'preset',
    description: 'Show the preset, or switch to another',
    argument: '[NAME]',
    choices: presetChoices,
    async run(reference, context) {
      const { agent, runtime } = context
      const current = () => shortPath(agent.harness.settings.preset)
      if (!reference) return { blocks: [`The preset is ${current()}.`], choices: presetChoices(context) }
      const isCurrent = presetChoices(context).some((choice) => choice.isCurrent && choice.value === reference)
      if (isCurrent) return { blocks: [`The preset is ${current()} already. /reload loads it afresh.`] }
      const changes = await runtime.agents.harnesses.switchPreset(agent, runtime.choosePreset(reference))
      return describeChanges(`Switched to ${current()}.`, changes)
    },
  },
  {
    name: 'reload',
    description: 'Apply changes to the preset, policy and plugins',
    async run(_argument, { agent, runtime }) {
      const changes = await runtime.agents.harnesses.reload(runtime.changedFiles(), agent)
      return describeChanges(`Reloaded ${shortPath(agent.harness.settings.preset)}.`, changes)
    },
  },
  {
    name: 'new',
    description: 'Start a new session with the same settings',
    async run(_argument, { agent, runtime }) {
      const { settings } = agent.harness
      const chat = await runtime.chats.open({
        ...settings,
        preset: fileOfPreset(settings.preset, catalog),
        plugins: runtime.agents.harnesses.about(agent).plugins,
        model: agent.model?.label,
        baseUrl: agent.model?.baseUrl,
        effort: agent.requester.chosenEffort,
      })
      return { blocks: ['This is a new session.'], moveTo: chat }
    },
  },
  {
    name: 'resume',
    description: 'Continue another session of this folder',
    argument: '[ID]',
    choices: sessionChoices,
    async run(partOfId, context) {
      const { agent, runtime } = context
      if (!partOfId) {
        const choices = sessionChoices(context)
        return { blocks: choices.length > 0 ? [] : ['There is no other session.'], choices }
      }
      const { id } = runtime.agents.store.log(partOfId).header
      if (id === agent.session.header.id) return { blocks: ['That is this session.'] }
      const chat = runtime.chats.find(id)
      await chat.resume(runtime.agents.harnesses.about(agent).plugins)
      return { blocks: [`This is the session ${id}.`], moveTo: chat }
    },
  },
]

function describeChanges(done: string, { added, removed }: ReloadResult): Reply {
  const changes = [...added.map((name) => `+ ${name}`), ...removed.map((name) => `- ${name}`)]
  return { blocks: [changes.length > 0 ? [done, ...changes].join('\n') : `${done} No tool came or went.`] }
}

function summaryOf(description: string): string {
  const sentence = [...(description.trim().split(/(?<=\.)\s|\n/, 1)[0] ?? '')]
  return sentence.length > SUMMARY_LENGTH ? `${sentence.slice(0, SUMMARY_LENGTH - 1).join('')}…` : sentence.join('')
}
