prompt: what's the session timeout set to in this app's config?
files:
  config.yaml: |
    app: helpdesk
    port: 7000
    session:
      timeout_minutes: 45
      store: memory
  README.md: |
    # Helpdesk

    A small ticket tracker.
expect:
  answer: (?i)(?<!\d|\d[.,])45(?!\d|[.,]\d)
