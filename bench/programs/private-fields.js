class Counter {
  #count = 0;
  #step(amount) {
    this.#count += amount;
  }
  add(amount) {
    this.#step(amount);
    return this.#count;
  }
}

function main() {
  let total = 0;
  for (let round = 0; round < 5_000; round++) {
    const counter = new Counter();
    for (let index = 0; index < 100; index++) total += counter.add(index);
  }
  return total;
}
