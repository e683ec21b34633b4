// Real code, compiled by the command for IE 11, and used.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { ROOT, assertEs5, project, runInEngine } = require("../support/index.js");

/** Compiles a folder into a new project, checks that all of it is ES5, and gives the output's folder. */
function compileForIe11(t, folder) {
  const app = project(t, { ".browserslistrc": "ie 11" });
  fs.cpSync(path.join(ROOT, folder), app.at("src"), { recursive: true });
  const { status, stderr } = app.shinar(["src", "--out-dir", "dist"]);
  assert.equal(status, 0, stderr);
  for (const file of app.list("dist")) assertEs5(app.read(`dist/${file}`));
  return app.at("dist");
}

test("rxjs works as its own build does", async (t) => {
  async function use(rx) {
    const {
      of,
      from,
      range,
      map,
      filter,
      scan,
      mergeMap,
      groupBy,
      toArray,
      catchError,
      retry,
      defer,
      zip,
      timer,
      take,
    } = rx;
    const all = (observable) => rx.lastValueFrom(observable.pipe(toArray()));
    const replay = new rx.ReplaySubject(2);
    [1, 2, 3].forEach((value) => replay.next(value));
    replay.complete();
    let attempts = 0;
    const flaky = defer(() => (++attempts < 3 ? rx.throwError(() => new Error("again")) : of(attempts)));
    async function* letters() {
      yield* "abc";
    }
    return Promise.all([
      all(
        range(1, 10).pipe(
          filter((n) => n % 2),
          map((n) => n * n),
          scan((sum, n) => sum + n),
        ),
      ),
      all(
        from(new Set([1, 2, 3, 4])).pipe(
          groupBy((n) => n % 2),
          mergeMap((group) => group.pipe(toArray())),
        ),
      ),
      all(zip(from(letters()), timer(0, 1).pipe(take(3)))),
      all(replay),
      all(flaky.pipe(retry(5))),
      all(
        rx.EMPTY.pipe(
          rx.first(),
          catchError((error) => of(error instanceof rx.EmptyError, error.message)),
        ),
      ),
    ]);
  }
  assert.deepEqual(await use(require(compileForIe11(t, "node_modules/rxjs/src"))), await use(require("rxjs")));
});

test("three works as its own build does", async (t) => {
  function use(three) {
    const mesh = new three.Mesh(
      new three.TorusKnotGeometry(2, 0.5, 32, 8),
      new three.MeshStandardMaterial({ color: "tomato" }),
    );
    const scene = new three.Scene().add(new three.Group().add(mesh));
    const mixer = new three.AnimationMixer(mesh);
    mixer
      .clipAction(
        new three.AnimationClip("move", 2, [new three.VectorKeyframeTrack(".position", [0, 2], [0, 0, 0, 1, 0, 0])]),
      )
      .play();
    mixer.update(0.5);
    mesh.rotation.y = 0.3;
    scene.updateMatrixWorld();
    const hits = new three.Raycaster(new three.Vector3(-10, 0, 0), new three.Vector3(1, 0, 0)).intersectObject(scene);
    assert.notEqual(hits.length, 0);
    const copy = new three.ObjectLoader().parse(scene.toJSON());
    return [
      hits.map(({ distance }) => distance),
      [...new three.Box3().setFromObject(copy).max],
      mesh.material.color.getHexString(),
    ];
  }
  const compiled = require(path.join(compileForIe11(t, "node_modules/three/src"), "Three.js"));
  assert.deepEqual(use(compiled), use(await import("three")));
});

test("the example app runs in Node, and in engines that have only ES5", (t) => {
  const main = path.join(compileForIe11(t, "examples/app/src"), "main.js");
  const page =
    "<section><h1>The tower of Babel</h1><ol><li>Floor 1: Stone, 32 workers</li><li>Floor 2: Brick, no workers</li></ol></section>";
  assert.equal(execFileSync(process.execPath, [main], { encoding: "utf8" }), `${page}\n`);
  for (const engine of ["duk", "mujs"]) {
    assert.deepEqual(runInEngine(t, engine, `require(${JSON.stringify(main)});`), [page]);
  }
});

test("the plugin in Rust turns let foo into var bar", () => {
  const packages = ["--package", "shinar", "--example", "rename"];
  assert.equal(
    execFileSync("cargo", ["run", "--quiet", ...packages], { cwd: ROOT, encoding: "utf8" }),
    "var bar = 123;\n",
  );
});
