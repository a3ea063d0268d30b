// The guards of `shatter studio`, tried on one that this file starts on 127.0.0.1.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { once, sourceRoot, write } from "../support/programs.js";
import { startStudio } from "../support/studio.js";

const text = `input = '${join(sourceRoot, "samples/cube.obj")}'\nfracture = [{ shards = 3 }]\nsimulation.frames = 2\n`;
const recipe = write("guarded/cube.toml", text);
write("guarded/private.txt", "not for the page");
const studio = once(() => startStudio(recipe, "-o", "guarded/out"));
after(async () => (await studio()).stop());

/** Sends a request as it is spelt, which fetch() would tidy. TOKEN in its target stands for the token. */
async function send(method, target, headers = {}, body = "") {
  const { host, port, searchParams } = new URL((await studio()).address);
  const all = { Host: host, ...(method === "POST" && { "Content-Length": Buffer.byteLength(body) }), ...headers };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === null ? [] : `${name}: ${value}\r\n`));
  const socket = connect(Number(port), "127.0.0.1");
  socket.write(
    `${method} ${target.replace("TOKEN", searchParams.get("token"))} HTTP/1.1\r\n${lines.join("")}\r\n${body}`,
  );
  let reply = "";
  socket.on("data", (bytes) => (reply += bytes)).on("error", () => {});
  await new Promise((resolve) => socket.on("close", resolve));
  return { status: Number(reply.split(" ")[1]), reply };
}

const statusOf = async (...request) => (await send(...request)).status;
const edit = JSON.stringify({ changes: [{ key: "seed", value: 5 }] });

async function assertUntouched() {
  const { reply } = await send("GET", "/state?token=TOKEN");
  assert.equal(JSON.parse(reply.slice(reply.indexOf("{"))).text, text);
  assert.deepEqual(readdirSync(dirname(recipe)), ["cube.toml", "private.txt"]);
}

test("the studio listens on 127.0.0.1 alone, with a new token each time", async () => {
  const { address } = await studio();
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const { port, search } = new URL(address);
  const ending = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  const sockets = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const listening = sockets.filter(([, local, , state]) => state === "0A" && local.endsWith(ending));
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F${ending}`],
  );

  await assert.rejects(startStudio(recipe, "--port", port), /cannot listen on 127\.0\.0\.1/);
  const second = await startStudio(recipe);
  await second.stop();
  assert.notEqual(new URL(second.address).search, search);
});

test("a request without the token gets 403", async () => {
  assert.equal(await statusOf("GET", "/?token=TOKEN"), 200);
  for (const query of ["", "?token=", `?token=${"0".repeat(32)}`, "?token=TOKEN0", "?other=TOKEN"]) {
    for (const path of ["/", "/state", "/bake", "/nothing"])
      assert.equal(await statusOf("GET", path + query), 403, path + query);
    for (const path of ["/edit", "/export"])
      assert.equal(await statusOf("POST", path + query, {}, edit), 403, path + query);
  }
  await assertUntouched();
});

test("a request with another Host or Origin gets 403", async () => {
  const { host, port, origin } = new URL((await studio()).address);
  assert.equal(await statusOf("GET", "/state?token=TOKEN", { Origin: origin }), 200);
  const hosts = [
    null,
    "",
    "other.invalid",
    `other.invalid:${port}`,
    `localhost:${port}`,
    "127.0.0.1",
    `${host}.other.invalid`,
  ];
  const origins = ["null", "http://other.invalid", `https://${host}`, "http://127.0.0.1", `${origin}0`];
  for (const headers of [...hosts.map((Host) => ({ Host })), ...origins.map((Origin) => ({ Origin }))]) {
    assert.equal(await statusOf("GET", "/?token=TOKEN", headers), 403, JSON.stringify(headers));
    assert.equal(await statusOf("POST", "/edit?token=TOKEN", headers, edit), 403, JSON.stringify(headers));
  }
  await assertUntouched();
});

test("no path leads to a file", async () => {
  const names = [
    "private.txt",
    "cube.toml",
    "guarded/private.txt",
    "../guarded/private.txt",
    "bake/../guarded/private.txt",
  ];
  const spellings = [
    "%2e%2e%2fguarded%2fprivate.txt",
    "..\\guarded\\private.txt",
    "state%00",
    join(dirname(recipe), "private.txt"),
  ];
  for (const path of [...names, ...spellings]) {
    const { status, reply } = await send("GET", `/${path}?token=TOKEN`);
    assert.equal(status, 404, path);
    assert.doesNotMatch(reply, /not for the page|shards/);
  }
});

test("oversized and malformed requests are refused, and the studio goes on", async () => {
  const long = JSON.stringify({ text: "#".repeat(2 ** 20) });
  assert.equal(await statusOf("POST", "/text?token=TOKEN", {}, long), 413);
  assert.equal(
    await statusOf("POST", "/text?token=TOKEN", { "Content-Length": null, "Transfer-Encoding": "chunked" }),
    411,
  );
  assert.equal(await statusOf("POST", "/text?token=TOKEN", { "Content-Encoding": "gzip" }), 415);
  assert.equal(await statusOf("GET", `/${"a".repeat(4000)}?token=TOKEN`), 414);
  assert.equal(await statusOf("GET", `/?token=TOKEN&a=${"a".repeat(10000)}`), 414);
  assert.equal(await statusOf("GET", "/?token=TOKEN", { Cookie: "a".repeat(10000) }), 400);
  assert.equal(await statusOf("DELETE", "/?token=TOKEN"), 405);
  assert.equal(await statusOf("GET", "/state?token=TOKEN", { Range: "bytes=900000-990000" }), 200);
  for (const body of [
    "{",
    "[]",
    "[".repeat(100000),
    '{"changes": [{"key": "../a", "value": 1}]}',
    '{"changes": [{"key": "seed", "value": [null]}]}',
  ]) {
    assert.equal(await statusOf("POST", "/edit?token=TOKEN", {}, body), 400, body.slice(0, 60));
  }
  await assertUntouched();
});

test("headers are bounded in all, however short each is", async () => {
  const filler = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`X-${i}`, "a".repeat(1000)]));
  assert.equal(await statusOf("GET", "/state?token=TOKEN", filler(50)), 200);
  assert.equal(await statusOf("POST", "/edit?token=TOKEN", filler(66), edit), 400);
  await assertUntouched();
});

test("an export cannot leave its folder", async () => {
  const other = await startStudio(write("escape/cube.toml", `name = "../outside"\n${text}`), "-o", "escape/out");
  const response = await fetch(other.address.replace("/?", "/export?"), { method: "POST", body: "{}" });
  assert.match((await response.json()).error, /cannot begin a file name/);
  await other.stop();
  assert.deepEqual(readdirSync(join(dirname(recipe), "../escape")), ["cube.toml"]);
});

test("the studio refuses a missing input and a bad flag before it listens", async () => {
  await assert.rejects(startStudio("absent.obj"), /absent\.obj/);
  await assert.rejects(startStudio(recipe, "--scale", "big"), /--scale/);
});
