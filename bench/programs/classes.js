class Shape {
  visible = true;
  constructor(scale) {
    this.scale = scale;
  }
  area() {
    return this.scale;
  }
}

class Square extends Shape {
  constructor(side) {
    super(2);
    this.side = side;
  }
  get perimeter() {
    return 4 * this.side;
  }
  area() {
    return super.area() * this.side * this.side;
  }
}

function main() {
  let total = 0;
  for (let index = 0; index < 100_000; index++) {
    const square = new Square(index % 10);
    total += square.area() + square.perimeter;
  }
  return total;
}
