// Written by scripts/known-models.ts from @earendil-works/pi-ai@1.10.0 (MIT), whose data is of 2026-12-11.

import type { Provider } from '@tackle/host'

// biome-ignore format: one line for each model
export const knownModels: Record<string, Provider['knownModels']> = {
  anthropic: {
    'claude-fable-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:10,output:50,cached:1,cacheWrite:12.5}},
    'claude-fable-5-1': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:10,output:50,cached:0.25,cacheWrite:12.5}},
    'claude-fable-5-2': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:8,output:40,cached:0.2,cacheWrite:10}},
    'claude-haiku-4-5': {contextWindow:200000,maxOutputTokens:64000,images:true,efforts:["off","on"],price:{input:1,output:5,cached:0.1,cacheWrite:1.25}},
    'claude-haiku-5-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","xhigh","max"],price:{input:0.1,output:0.5,cached:0.01,cacheWrite:0.125,long:{above:100000,input:0.5,output:2.5,cached:0.05,cacheWrite:0.625}}},
    'claude-opus-4-5': {contextWindow:200000,maxOutputTokens:64000,images:true,efforts:["off","on"],price:{input:5,output:25,cached:0.5,cacheWrite:6.25}},
    'claude-opus-4-6': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","max"],price:{input:5,output:25,cached:0.5,cacheWrite:6.25}},
    'claude-opus-4-7': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","xhigh","max"],price:{input:5,output:25,cached:0.5,cacheWrite:6.25}},
    'claude-opus-4-8': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","xhigh","max"],price:{input:5,output:25,cached:0.5,cacheWrite:6.25}},
    'claude-opus-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","xhigh","max"],price:{input:5,output:25,cached:0.5,cacheWrite:6.25}},
    'claude-opus-5-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:4,output:20,cached:0.2,cacheWrite:5}},
    'claude-sonnet-4-6': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","max"],price:{input:3,output:15,cached:0.3,cacheWrite:3.75}},
    'claude-sonnet-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["off","low","medium","high","xhigh","max"],price:{input:2,output:10,cached:0.2,cacheWrite:2.5}},
    'claude-sonnet-5-5': {contextWindow:1000000,maxOutputTokens:128000,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:2,output:10,cached:0.1,cacheWrite:2.5}},
  },
  minimax: {
    'MiniMax-M2.7': {contextWindow:204800,maxOutputTokens:131072,images:false,efforts:["off","on"],price:{input:0.3137,output:1.2549,cached:0.0627,cacheWrite:0.3922}},
    'MiniMax-M2.7-highspeed': {contextWindow:204800,maxOutputTokens:131072,images:false,efforts:["off","on"],price:{input:0.6275,output:2.5098,cached:0.0627,cacheWrite:0.3922}},
    'MiniMax-M3': {contextWindow:1000000,maxOutputTokens:524288,images:true,efforts:["off","on"],price:{input:0.3137,output:1.2549,cached:0.0627,long:{above:512000,input:0.6275,output:2.5098,cached:0.1255}}},
    'MiniMax-M3.1-Flash': {contextWindow:1000000,maxOutputTokens:524288,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:0.1494,output:0.5976,cached:0.0149}},
    'MiniMax-M4': {contextWindow:1000000,maxOutputTokens:262144,images:true,efforts:["low","medium","high","xhigh","max"],price:{input:0.7491,output:2.9963,cached:0.0449}},
  },
}
