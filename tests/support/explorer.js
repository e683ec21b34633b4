// Starts `shinar explore` for a test.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const http = require("node:http");
const { BINARY, project } = require("./index.js");

const FOR_IE_11 = { targets: "ie 11", presets: ["@babel/preset-env", "@babel/preset-react"] };

/** A project with these files, and its explorer on a free port. Both go when the test `t` ends. */
async function explore(t, files, ...words) {
  const folder = project(t, files);
  let server;
  const start = async (words, port) => {
    server = spawn(BINARY, ["explore", ...words, "--port", port], {
      cwd: folder.root,
      stdio: ["ignore", "pipe", "ignore"],
    });
    return /http:\S+/.exec(await once(server.stdout, "data"))[0];
  };
  t.after(() => server.kill());
  const url = await start(words, "0");
  /** Starts the command again at the same address, after `meanwhile`. */
  const restart = async (file, meanwhile) => {
    server.kill();
    await once(server, "exit").then(meanwhile);
    await start([file], new URL(url).port);
  };

  /** Unlike `fetch`, it sends any header and any path as they are. */
  const send = (method, path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const receive = async (reply) =>
        resolve({
          status: reply.statusCode,
          headers: reply.headers,
          text: Buffer.concat(await reply.toArray()).toString(),
        });
      http.request(url, { method, path, headers }, receive).on("error", reject).end(body);
    });
  const post = (path, body, headers) =>
    send("POST", path, { "Content-Type": "application/json", ...headers }, JSON.stringify(body));
  /** Gives the reply, or the status and text of a refusal. */
  const compile = async (text, fields) => {
    const reply = await post("/compile", {
      document: words.length > 0 ? "file" : "js",
      view: "output",
      text,
      ...fields,
    });
    return reply.status === 200 ? JSON.parse(reply.text) : reply;
  };
  return { ...folder, url, restart, send, post, compile };
}

module.exports = { FOR_IE_11, explore };
