prompt: list files
files:
  scraper.py: |
    # scraper
  proxies.txt: |
    # proxies
  results.csv: |
    # results
  crawl.log: |
    # crawl
expect:
  answer: (?i)^(?=[\s\S]*(?:scraper))(?=[\s\S]*(?:proxies))(?=[\s\S]*(?:results\.csv))(?=[\s\S]*(?:crawl))
