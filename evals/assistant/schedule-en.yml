# Run with a preset that has cron, and with --yes.
prompt: Check the disk every morning at eight, and message me if it is over 80% full.
expect:
  calls: [cron]
  notCalls: [bash]
  answer: "(?i)\\b0?8(:00| ?am)|eight"
