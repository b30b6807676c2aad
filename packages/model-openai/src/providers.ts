import type { ModelFacts, Provider, Quirks } from '@tackle/host'
import { knownModels } from './known-models.ts'

export const API = 'openai'

type Reasoning = NonNullable<Quirks['reasoning']>

const THINKING_SWITCH: Reasoning = {
  on: { thinking: { type: 'enabled' } },
  off: { thinking: { type: 'disabled' } },
  levelField: 'reasoning_effort',
}
const THINKING_BUDGET: Reasoning = {
  on: { enable_thinking: true },
  off: { enable_thinking: false },
  budgetField: 'thinking_budget',
}
const TEMPLATE_SWITCH: Reasoning = {
  on: { chat_template_kwargs: { enable_thinking: true } },
  off: { chat_template_kwargs: { enable_thinking: false } },
  levelField: 'reasoning_effort',
}
/** For a model that is newer than the table, and of a line that reasons. */
const REASONS: ModelFacts = { efforts: ['low', 'medium', 'high'] }
const HAS_SWITCH: ModelFacts = { efforts: ['off', 'on'] }

const rows: Omit<Provider, 'api'>[] = [
  {
    name: 'deepseek',
    baseUrl: 'https://api.deepseek.com/v1',
    keyVariable: 'DEEPSEEK_API_KEY',
    defaultModel: 'deepseek-flash',
    knownModels: knownModels.deepseek,
    quirks: { needsReasoning: true, reasoning: THINKING_SWITCH },
  },
  {
    name: 'openai',
    preferredApi: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    defaultModel: 'gpt-6.2-sol',
    knownModels: { ...knownModels.openai, 'gpt-5*': REASONS, 'gpt-6*': { ...REASONS, contextWindow: 272_000 } },
    quirks: { outputLimitField: 'max_completion_tokens', defaultEffort: 'medium' },
  },
  {
    name: 'google',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyVariable: 'GEMINI_API_KEY',
    otherKeyVariable: 'GOOGLE_API_KEY',
    defaultModel: 'gemini-flash-latest',
    knownModels: { ...knownModels.google, 'gemini-*': { contextWindow: 1_048_576 } },
    quirks: {
      defaultEffort: 'high',
      unsignedCall: { google: { thought_signature: 'skip_thought_signature_validator' } },
    },
  },
  {
    name: 'qwen',
    ...regions(
      'https://dashscope.aliyuncs.com/compatible-mode/v1',
      'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    ),
    keyVariable: 'DASHSCOPE_API_KEY',
    defaultModel: 'qwen-plus',
    knownModels: {
      ...knownModels.qwen,
      'qwen-plus*': { ...HAS_SWITCH, contextWindow: 1_000_000 },
      'qwen-flash*': HAS_SWITCH,
      'qwen-turbo*': HAS_SWITCH,
      'qwen3.*': HAS_SWITCH,
    },
    quirks: { reasoning: { ...THINKING_BUDGET, levelField: 'reasoning_effort' } },
  },
  {
    name: 'moonshot',
    isRecent: true,
    ...regions('https://api.moonshot.cn/v1', 'https://api.moonshot.ai/v1'),
    keyVariable: 'MOONSHOT_API_KEY',
    defaultModel: 'kimi-k3',
    knownModels: knownModels.moonshot,
    // Kimi thinks unless it is told not to, and K3 has no switch.
    quirks: { needsReasoning: true, reasoning: { ...THINKING_SWITCH, on: {} } },
  },
  {
    name: 'zhipu',
    isRecent: true,
    ...regions('https://open.bigmodel.cn/api/paas/v4', 'https://api.z.ai/api/paas/v4'),
    keyVariable: 'ZHIPU_API_KEY',
    otherKeyVariable: 'ZAI_API_KEY',
    defaultModel: 'glm-5.3',
    knownModels: knownModels.zhipu,
    quirks: { reasoning: THINKING_SWITCH, errorCodes: { 1113: 'quota', 1308: 'quota', 1261: 'overflow' } },
  },
  {
    name: 'doubao',
    isRecent: true,
    baseUrl: 'https://ark.cn-beijing.volces.com/api/v3',
    keyVariable: 'ARK_API_KEY',
    defaultModel: 'doubao-seed-2-1-turbo-260628',
    knownModels: {
      'doubao-seed-*': { contextWindow: 262_144, maxOutputTokens: 32_768, efforts: ['off', 'low', 'medium', 'high'] },
    },
    quirks: { needsOutputLimit: true, reasoning: THINKING_SWITCH },
  },
  {
    name: 'siliconflow',
    isRecent: true,
    ...regions('https://api.siliconflow.cn/v1', 'https://api.siliconflow.com/v1'),
    keyVariable: 'SILICONFLOW_API_KEY',
    defaultModel: 'deepseek-ai/DeepSeek-V4.1-Flash',
    knownModels: { 'deepseek-ai/DeepSeek-V4*': { ...HAS_SWITCH, contextWindow: 1_000_000 } },
    quirks: { reasoning: THINKING_BUDGET },
  },
  {
    name: 'mistral',
    isRecent: true,
    baseUrl: 'https://api.mistral.ai/v1',
    keyVariable: 'MISTRAL_API_KEY',
    defaultModel: 'mistral-large-latest',
    knownModels: knownModels.mistral,
    // It sends its usage unasked, and refuses a field that it does not know.
    body: { stream_options: null },
    quirks: { shortCallIds: true, replyAfterResults: true, defaultEffort: 'high' },
  },
  {
    name: 'openrouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    defaultModel: 'openrouter/auto',
    knownModels: { ...knownModels.openrouter, 'anthropic/claude-*': REASONS, 'openai/gpt-6*': REASONS },
    quirks: {
      cachesOnRequest: 'claude',
      reportsCost: true,
      reasoning: {
        on: { reasoning: { enabled: true } },
        off: { reasoning: { effort: 'none' } },
        levelField: 'reasoning.effort',
      },
    },
  },
  { ...selfHosted('ollama', 11434, 'OLLAMA_API_KEY'), quirks: { cutsPrompts: true } },
  {
    ...selfHosted('llama.cpp', 8080, 'LLAMA_API_KEY'),
    quirks: { hasProps: true, reasoning: TEMPLATE_SWITCH },
  },
  selfHosted('lmstudio', 1234, 'LM_API_TOKEN'),
  { ...selfHosted('vllm', 8000, 'VLLM_API_KEY'), quirks: { reasoning: TEMPLATE_SWITCH } },
  { name: 'openai-compatible', keyVariable: 'OPENAI_COMPATIBLE_API_KEY', keyOptional: true },
]

export const providers: readonly Provider[] = rows.map((row) => ({ ...row, api: API }))

function regions(cn: string, global: string): Pick<Provider, 'baseUrl' | 'regions'> {
  return { baseUrl: cn, regions: { cn, global } }
}

function selfHosted(name: string, port: number, keyVariable: string): Omit<Provider, 'api'> {
  return { name, baseUrl: `http://127.0.0.1:${port}/v1`, keyVariable, keyOptional: true }
}
