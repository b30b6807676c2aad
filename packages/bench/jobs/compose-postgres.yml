prompt: which postgres version does docker-compose.yml use?
files:
  docker-compose.yml: |
    services:
      web:
        image: nginx:1.25
        ports:
          - "8080:80"
      db:
        image: postgres:14.7
      cache:
        image: redis:7.2
expect:
  answer: (?i)(?<!\d|\d[.,])14\.7(?!\d|[.,]\d)
