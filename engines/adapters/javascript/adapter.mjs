// stockade fuzz --engine "node adapter.mjs"
import process from "node:process";
import { createInterface } from "node:readline";

import { Game } from "./game.mjs";

let game = new Game();

/**
 * The game returns a reason to refuse, or nothing.
 * @param {string | void} reason
 */
const verdict = (reason) => (reason ? `no ${reason}` : "ok");

/** @param {string[]} words */
function answer([verb, first, ...rest]) {
  switch (verb) {
    case "hello":
      return "ok Block";
    case "describe":
      return "ok turn=360";
    case "reset":
      game = new Game();
      return "ok";
    case "list":
      return ["ok", ...(first ? game.seenBy(first) : game.blocks.keys())].join(" ");
    case "tile":
      return verdict(game.place(first, Number(rest[1]), Number(rest[2]), Number(rest[3])));
    case "remove":
      return verdict(game.remove(first));
    case "wait":
      return verdict(game.advance(Number(first)));
    case "connect":
      return verdict(game.connect(first));
    case "disconnect":
      return verdict(game.disconnect(first));
    case "restart":
      game = Game.load(game.save());
      return "ok";
    default:
      return "skip";
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  process.stdout.write(`=> ${answer(line.split(" "))}\n`);
});
