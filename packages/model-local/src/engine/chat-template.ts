import { Template } from '@huggingface/jinja'
import { type Message, ModelError, type ModelRequest, textOf } from '@tackle/host'
import { messageOf, tryParseJson } from '@tackle/plumbing'
import type { LlamaModel, Token } from 'node-llama-cpp'

/** A noncharacter. The prompt is tokenized in pieces that end there, so no token can span one. */
const SEAM = '\uFDD0'
const PROBE = 'probe_tool_name'

type Conversation = Pick<ModelRequest, 'system' | 'messages' | 'tools'>

export interface Prompt {
  tokens: Token[]
  /** How many of them come before the last message, and so may start another prompt too. */
  stable: number
}

/** Turns a conversation into tokens, by the Jinja template in the model's file. */
export class ChatTemplate {
  /** Whether the template has a place for tools. */
  readonly takesTools: boolean
  private readonly takesSystem: boolean
  private readonly model: LlamaModel
  private readonly template: Template

  constructor(model: LlamaModel) {
    const source = model.fileInfo.metadata.tokenizer.chat_template
    if (!source) throw new ModelError(`${model.filename} has no chat template. Use an instruct or chat model.`)
    this.model = model
    this.template = new Template(source)
    const user = { role: 'user', content: 'Hello.' }
    const tool = { name: PROBE, description: 'A tool.', parameters: { type: 'object', properties: {} } }
    this.takesTools = this.showsProbe({ messages: [user], tools: [{ type: 'function', function: tool }] })
    this.takesSystem = this.showsProbe({ messages: [{ role: 'system', content: PROBE }, user] })
  }

  prompt({ system, messages, tools }: Conversation): Prompt {
    const turns = messages.map(toTurn)
    if (system && !this.takesSystem && turns[0]) turns[0].content = `${system}\n\n${turns[0].content}`
    else if (system) turns.unshift({ role: 'system', content: system })
    const offered = tools.length > 0 ? { tools: tools.map((tool) => ({ type: 'function', function: tool })) } : {}
    const tokensOf = (last: object | undefined) =>
      this.tokenize(this.render(this.defuse({ ...offered, messages: [...turns.slice(0, -1), last] })))
    try {
      const tokens = tokensOf(turns.at(-1))
      const other = tokensOf({ ...turns.at(-1), content: '\u00a7' })
      return {
        tokens,
        stable: Math.max(
          0,
          tokens.findIndex((token, index) => token !== other[index]),
        ),
      }
    } catch (cause) {
      throw new ModelError(`The chat template of ${this.model.filename} failed: ${messageOf(cause)}`, { cause })
    }
  }

  private render(input: object): string {
    const { bosString, eosString } = this.model.tokens
    return this.template.render({
      ...input,
      add_generation_prompt: true,
      bos_token: bosString ?? '',
      eos_token: eosString ?? '',
    })
  }

  private showsProbe(input: object): boolean {
    try {
      return this.render(input).includes(PROBE)
    } catch {
      return false
    }
  }

  /** A file that holds `<|im_end|>` must stay text, and not end its turn. */
  private defuse(input: object): object {
    const json = JSON.stringify(input)
    const controls = [...new Set(this.model.tokenize(json, true))]
      .filter((token) => this.model.getTokenAttributes(token).control)
      .map((token) => this.model.detokenize([token], true))
    const split = (text: string, control: string) => text.replaceAll(control, control[0] + SEAM + control.slice(1))
    return JSON.parse(json, (_key, value) => (typeof value === 'string' ? controls.reduce(split, value) : value))
  }

  private tokenize(text: string): Token[] {
    const [first = '', ...rest] = text.split(SEAM)
    const tokens = this.model
      .tokenize(first, true)
      .concat(...rest.map((piece) => this.model.tokenize(piece, true, 'trimLeadingSpace')))
    const { bos, shouldPrependBosToken } = this.model.tokens
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens
  }
}

/** A message in the shape that chat templates expect. */
function toTurn(message: Message): { role: string; content: string; [field: string]: unknown } {
  const images = message.content.filter((part) => part.type === 'image')
  const content = textOf(message.content) + '\n(An image, which this model cannot see.)'.repeat(images.length)
  if (message.role === 'user') return { role: 'user', content }
  if (message.role === 'tool') return { role: 'tool', content, name: message.name, tool_call_id: message.id }
  const calls = message.content
    .filter((part) => part.type === 'tool_call')
    .map(({ id, name, arguments: args }) => ({
      id,
      type: 'function',
      function: { name, arguments: tryParseJson(args) },
    }))
  return { role: 'assistant', content, ...(calls.length > 0 && { tool_calls: calls }) }
}
