prompt: What oven temperature does recipes/banana-bread.md call for?
files:
  recipes/banana-bread.md: |
    # Banana bread

    - 3 ripe bananas
    - 250 g flour
    - 2 eggs

    Mash, mix and pour into a tin.
    Bake at 175 C for 55 minutes.
  recipes/scones.md: |
    # Scones

    Bake at 220 C for 12 minutes.
expect:
  answer: (?i)(?<!\d|\d[.,])175(?!\d|[.,]\d)
