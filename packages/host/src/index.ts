export type { Agent } from './agent/agent.ts'
export type { Answer, Answerer, Question } from './agent/questions.ts'
export type { Turn } from './agent/turn.ts'
export type { OpenAgentOptions } from './agents.ts'
export type { Command, CommandResult } from './commands.ts'
export type { Context } from './context.ts'
export { ConfigError, type ErrorCode, ModelError, type ModelErrorKind, ToolError } from './errors.ts'
export type { Harness, HarnessOptions, SessionOptions } from './harness.ts'
export {
  type AssistantPart,
  BYTES_PER_TOKEN,
  type Content,
  estimateTokens,
  type Message,
  type ToolCallPart,
  textOf,
  type Usage,
} from './messages.ts'
export type {
  Connection,
  Interceptor,
  Model,
  ModelAdapter,
  ModelReply,
  ModelRequest,
  Provider,
  Quirks,
} from './models/adapter.ts'
export { EFFORTS, type Effort } from './models/effort.ts'
export type { ModelFacts } from './models/facts.ts'
export type { AgentOptions } from './open-agent.ts'
export type { ExampleSource, PromptSection } from './prompt.ts'
export type { LoggedEvent, SessionEvent, TurnResult } from './session/events.ts'
export type { Session } from './session/session.ts'
export type { StoredSession } from './session/store.ts'
export {
  type Access,
  defineTool,
  type Execution,
  type JsonSchema,
  type Tool,
  type ToolResult,
  type WireSchema,
} from './tools/define.ts'
export type { Explanation } from './tools/explain.ts'
export type {
  Filter,
  Guard,
  GuardedCall,
  Presenter,
  ResultHook,
  ToolCall,
  ToolInfo,
  Verdict,
} from './tools/extensions.ts'
export { effectOf } from './tools/read-only.ts'
export type { ShortForm, ToolExample, ToolJob } from './tools/short-form.ts'
export type { View } from './tools/view.ts'
