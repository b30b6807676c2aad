import type { Provider } from '@tackle/host'

export const API = 'openai'

const rows: Omit<Provider, 'api'>[] = [
  {
    name: 'deepseek',
    baseUrl: 'https://api.deepseek.com/v1',
    keyVariable: 'DEEPSEEK_API_KEY',
    defaultModel: 'deepseek-v4-flash',
  },
  { name: 'openai', baseUrl: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY', defaultModel: 'gpt-5.4' },
  {
    name: 'google',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyVariable: 'GEMINI_API_KEY',
    defaultModel: 'gemini-flash-latest',
  },
  {
    name: 'qwen',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    keyVariable: 'DASHSCOPE_API_KEY',
    defaultModel: 'qwen-plus',
  },
  {
    name: 'openrouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    defaultModel: 'openrouter/auto',
  },
  { name: 'ollama', baseUrl: 'http://127.0.0.1:11434/v1', keyVariable: 'OLLAMA_API_KEY', keyOptional: true },
  { name: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080/v1', keyVariable: 'LLAMA_API_KEY', keyOptional: true },
  { name: 'lmstudio', baseUrl: 'http://127.0.0.1:1234/v1', keyVariable: 'LM_API_TOKEN', keyOptional: true },
  { name: 'vllm', baseUrl: 'http://127.0.0.1:8000/v1', keyVariable: 'VLLM_API_KEY', keyOptional: true },
  { name: 'openai-compatible', keyVariable: 'OPENAI_COMPATIBLE_API_KEY', keyOptional: true },
]

export const providers: readonly Provider[] = rows.map((row) => ({ ...row, api: API }))

/** Where a provider departs from the rest. */
export interface Dialect {
  outputLimitField?: 'max_completion_tokens'
  /** Every reply needs `reasoning_content`, even one that another provider made. */
  needsReasoning?: true
  /** The `extra_content` for the first call of a reply that came with none. */
  unsignedCall?: object
  /** It cuts a prompt to its context without a word. */
  cutsPrompts?: true
}

export const dialects: Record<string, Dialect | undefined> = {
  openai: { outputLimitField: 'max_completion_tokens' },
  ollama: { cutsPrompts: true },
  deepseek: { needsReasoning: true },
  google: { unsignedCall: { google: { thought_signature: 'skip_thought_signature_validator' } } },
}
