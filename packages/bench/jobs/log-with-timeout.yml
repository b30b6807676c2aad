prompt: Which of the logs has a timeout in it?
files:
  logs/web.log: |
    2024-06-18 15:20:21 GET / 200
    2024-06-18 15:29:28 GET /about 200
  logs/worker.log: |
    2024-06-18 15:20:21 job started
    2024-06-18 15:29:28 timeout waiting for queue
  logs/cron.log: |
    2024-06-18 15:20:21 cleanup ok
expect:
  answer: (?i)^(?=[\s\S]*(?:worker\.log))(?!(?=[\s\S]*(?:web\.log))(?=[\s\S]*(?:cron\.log)))
