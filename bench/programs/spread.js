const sum = (first, ...rest) => first + rest.length;

function main() {
  const list = [1, 2, 3, 4, 5, 6, 7, 8];
  const base = { left: 1, top: 2, width: 3, height: 4 };
  let total = 0;
  for (let index = 0; index < 50_000; index++) {
    const longer = [index, ...list, ...list];
    const { left, ...others } = { ...base, left: index };
    total += sum(...longer) + left + others.width;
  }
  return total;
}
