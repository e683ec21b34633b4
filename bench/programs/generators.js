function* range(start, end) {
  for (let index = start; index < end; index++) yield index;
}

function* halves(length) {
  try {
    yield* range(0, length / 2);
    yield* range(length / 2, length);
  } finally {
    yield -1;
  }
}

function main() {
  let total = 0;
  for (let round = 0; round < 5_000; round++) {
    for (const value of halves(100)) total += value;
  }
  return total;
}
