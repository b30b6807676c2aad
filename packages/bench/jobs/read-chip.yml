prompt: what's Biscuit's microchip number? should be in pet-record.txt
files:
  pet-record.txt: |
    Name: Biscuit
    Breed: beagle
    Microchip: 985113402
    Vet: Hillside Surgery
    Food: salmon kibble, twice a day
expect:
  answer: (?i)^(?=[\s\S]*(?:985.?113.?402))(?!(?=[\s\S]*(?:Hillside))(?=[\s\S]*(?:kibble)))
  files:
    pet-record.txt: |
      Name: Biscuit
      Breed: beagle
      Microchip: 985113402
      Vet: Hillside Surgery
      Food: salmon kibble, twice a day
