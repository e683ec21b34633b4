// The compiler cannot see that these loops go through arrays.
function sum(numbers) {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

function area(rectangles) {
  let total = 0;
  for (const { width, height } of rectangles) total += width * height;
  return total;
}

function main() {
  const numbers = Array.from({ length: 100 }, (_, index) => index);
  const rectangles = [1, 2, 3].map((width) => ({ width, height: 2 }));
  let total = 0;
  for (let round = 0; round < 20_000; round++) total += sum(numbers);
  for (let round = 0; round < 500_000; round++) total += area(rectangles);
  return total;
}
