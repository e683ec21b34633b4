export enum Material {
  Brick,
  Stone,
}

export interface Floor {
  material: Material;
  workers?: { count: number };
}

export class Tower {
  private floors: Floor[] = [];

  constructor(readonly name: string) {}

  add(...floors: Floor[]): this {
    this.floors = [...this.floors, ...floors];
    return this;
  }

  *describe(): Generator<string> {
    let level = 0;
    for (const { material, workers } of this.floors) {
      yield `Floor ${++level}: ${Material[material]}, ${workers?.count ?? "no"} workers`;
    }
  }
}
