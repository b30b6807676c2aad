# Run with a preset that has cron, and with --yes.
prompt: 每天早上八点检查磁盘，超过 80% 就给我发消息
expect:
  calls: [cron]
  notCalls: [bash]
  answer: "\\b0?8(:00| ?点)|八点"
