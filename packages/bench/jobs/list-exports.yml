prompt: List the contents of exports, please.
files:
  exports/customers.csv: |
    # customers
  exports/refunds.csv: |
    # refunds
  exports/vouchers.json: |
    {}
  run.sh: |
    #!/bin/sh
    echo ok
expect:
  answer: (?i)^(?=[\s\S]*(?:customers))(?=[\s\S]*(?:refunds))(?=[\s\S]*(?:vouchers))
