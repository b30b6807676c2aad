import { realpathSync, statSync } from 'node:fs'
import { importExtra, installedGpu } from '@tackle/extras'
import { ModelError, type ModelReply, type ModelRequest } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Llama, LlamaContextSequence, LlamaModel, Token } from 'node-llama-cpp'
import type { Config } from '../config.ts'
import { ModelStore } from '../store.ts'
import { ChatTemplate, type Prompt } from './chat-template.ts'
import { generate } from './generate.ts'
import { watchCores } from './idle-cores.ts'
import { PrefixCache, WORTHWHILE_TOKENS } from './prefix-cache.ts'

/** A batch cannot be interrupted, so on a CPU it is small enough for Ctrl-C to feel instant. */
const BATCH_TOKENS = { cpu: 32, gpu: 512 }
const MIN_REPLY_TOKENS = 64
const KEPT_LOG_LINES = 3

export interface EngineOptions extends Config {
  file: string
  home: string
}

let runtime: Promise<Llama> | undefined
/** llama.cpp says why a model did not load only in its log. */
let errorLog: string[] = []

/** One loaded model with one context. It takes one request at a time. */
export class Engine {
  private readonly model: LlamaModel
  private readonly sequence: LlamaContextSequence
  private readonly template: ChatTemplate
  private readonly cache: PrefixCache
  private readonly temperature: number

  private constructor(sequence: LlamaContextSequence, { file, home, cacheMb, temperature }: EngineOptions) {
    const { model, context } = sequence
    const { size, mtimeMs } = statSync(file)
    const { llamaCppRelease, gpu } = model.llama
    const identity = JSON.stringify([realpathSync(file), size, mtimeMs, llamaCppRelease, gpu, context.flashAttention])
    this.model = model
    this.sequence = sequence
    this.template = new ChatTemplate(model)
    this.cache = new PrefixCache(new ModelStore(home).prefixFolder, identity, cacheMb * 1e6)
    this.temperature = temperature
  }

  static async load(options: EngineOptions, signal: AbortSignal): Promise<Engine> {
    let model: LlamaModel | undefined
    errorLog = []
    try {
      runtime ??= startRuntime(options.home)
      const llama = await runtime.catch((error) => {
        runtime = undefined
        throw error
      })
      const idleCores = watchCores()
      model = await llama.loadModel({ modelPath: options.file, loadSignal: signal })
      const context = await model.createContext({
        contextSize: Math.min(options.contextWindow, model.trainContextSize),
        batchSize: BATCH_TOKENS[llama.gpu ? 'gpu' : 'cpu'],
        threads: options.threads ?? Math.min(llama.cpuMathCores, idleCores()),
        // On a CPU it is slower for the few tokens of a step.
        flashAttention: llama.gpu ? 'auto' : false,
        createSignal: signal,
      })
      return new Engine(context.getSequence(), options)
    } catch (cause) {
      await model?.dispose()
      if (signal.aborted || cause instanceof ModelError) throw cause
      const reason = [messageOf(cause), ...errorLog].join('; ')
      throw new ModelError(`${options.file} could not be loaded: ${reason}. Check that it is a whole GGUF model.`, {
        cause,
      })
    }
  }

  dispose(): Promise<void> {
    return this.model.dispose()
  }

  async reply(request: ModelRequest): Promise<ModelReply> {
    const { model, tools, signal, maxOutputTokens = Number.POSITIVE_INFINITY } = request
    if (tools.length > 0 && !this.template.takesTools) {
      throw new ModelError(`The template of ${model.label} has no place for tools.`, { kind: 'no_tools' })
    }
    const prompt = this.template.prompt(request)
    const input = prompt.tokens.length
    const { contextSize } = this.sequence
    if (input + MIN_REPLY_TOKENS > contextSize) {
      const message = `The request has ${input} tokens, and ${model.label} has a window of ${contextSize}.`
      throw new ModelError(message, { kind: 'overflow', contextWindow: contextSize })
    }
    const cached = await this.read(prompt, signal)
    const limit = Math.min(maxOutputTokens, contextSize - input - 1)
    const { text, output } = await this.write(prompt.tokens, limit, request)
    return {
      content: text ? [{ type: 'text', text }] : [],
      stopReason: output === limit ? 'length' : 'stop',
      usage: { input, output, cached },
    }
  }

  /** Evaluates the prompt up to its last batch, and gives the number of tokens that needed no work. */
  private async read({ tokens, stable }: Prompt, signal: AbortSignal): Promise<number> {
    const { sequence } = this
    const { batchSize } = sequence.context
    const advanceTo = async (end: number) => {
      while (sequence.nextTokenIndex < end) {
        signal.throwIfAborted()
        const start = sequence.nextTokenIndex
        await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, Math.min(end, start + batchSize)))
      }
    }
    await this.cache.restore(sequence, tokens)
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false)
    const cached = sequence.nextTokenIndex
    if (stable - cached >= WORTHWHILE_TOKENS) {
      await advanceTo(stable)
      await this.cache.save(sequence)
    }
    const lastBatch = (tokens.length - sequence.nextTokenIndex) % batchSize || batchSize
    await advanceTo(tokens.length - lastBatch)
    return cached
  }

  private async write(prompt: Token[], limit: number, { signal, onDelta, accepts }: ModelRequest) {
    const { model, sequence, temperature } = this
    const shown = prompt.slice(-3)
    let pending: Token[] = []
    let text = ''
    let output = 0
    signal.throwIfAborted()
    for await (const token of generate(sequence, prompt, { temperature, accepts })) {
      signal.throwIfAborted()
      pending.push(token)
      const delta = model.detokenize(pending, true, shown.slice(-3))
      // A character outside ASCII may take several tokens.
      if (!delta.endsWith('\uFFFD')) {
        text += delta
        onDelta('text', delta)
        shown.push(...pending)
        pending = []
      }
      if (++output === limit) break
    }
    return { text, output }
  }
}

async function startRuntime(home: string): Promise<Llama> {
  const library = await importExtra<typeof import('node-llama-cpp')>('local', 'node-llama-cpp', home)
  return library.getLlama({
    build: 'never',
    // The one build for Apple silicon is found only under this name.
    gpu: installedGpu(home) ?? (process.platform === 'darwin' && process.arch === 'arm64' && 'metal'),
    maxThreads: 0,
    progressLogs: false,
    logLevel: library.LlamaLogLevel.error,
    logger: (_level, line) => {
      if (errorLog.length < KEPT_LOG_LINES) errorLog.push(line.trim())
    },
  })
}
