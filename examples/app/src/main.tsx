/** @jsxRuntime classic */
/** @jsx html */
import { html } from "./html";
import { Material, Tower } from "./tower";

const tower = new Tower("Babel").add({ material: Material.Stone, workers: { count: 2 ** 5 } }, { material: Material.Brick });

const items: string[] = [];
for (const line of tower.describe()) items.push(<li>{line}</li>);

console.log(
  <section>
    <h1>The tower of {tower.name}</h1>
    <ol>{items}</ol>
  </section>,
);
