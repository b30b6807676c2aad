prompt: which of the menus has peanuts in it?
files:
  menus/monday.txt: |
    Tomato soup and bread
  menus/tuesday.txt: |
    Fish pie with peas
  menus/wednesday.txt: |
    Noodles with crushed peanuts
  menus/thursday.txt: |
    Vegetable lasagne
expect:
  answer: (?i)^(?=[\s\S]*(?:wednesday))(?!(?=[\s\S]*(?:monday))(?=[\s\S]*(?:tuesday)))
  files:
    menus/monday.txt: |
      Tomato soup and bread
    menus/tuesday.txt: |
      Fish pie with peas
    menus/wednesday.txt: |
      Noodles with crushed peanuts
    menus/thursday.txt: |
      Vegetable lasagne
