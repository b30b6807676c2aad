description: The standard tools, with messages and scheduled jobs
extends: standard
plugins:
  - id: channels
    name: "@tackle/channels"
  - id: tool-message
    name: "@tackle/tool-message"
  - id: tool-cron
    name: "@tackle/tool-cron"
