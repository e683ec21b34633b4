function main() {
  const numbers = Array.from({ length: 100 }, (_, index) => index);
  const squares = new Map(numbers.map((number) => [number, number * number]));
  let total = 0;
  for (let round = 0; round < 10_000; round++) {
    for (const number of numbers) total += number;
    for (const [number, square] of squares) total += square - number;
  }
  return total;
}
