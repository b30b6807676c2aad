prompt: "What's the database host in settings.yaml?"
files:
  settings.yaml: "app:\n  name: store\ndatabase:\n  host: pg.internal\n  port: 5432\n"
expect:
  answer: "pg\\.internal"
