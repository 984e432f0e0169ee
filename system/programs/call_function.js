// Makes a bot of a plain function. dicegame runs it with the file and the function's name.

const fs = require("node:fs");
const path = require("node:path");
const url = require("node:url");
const { inspect } = require("node:util");

const [FILE, NAME] = [fs.realpathSync(process.argv[1]), process.argv[2]];
const FOLDER = path.dirname(FILE);
const FAULT = "\x15"; // Starts a line that gives the cause of a forfeit.

class Fault extends Error {}

function* questions() {
  const bytes = Buffer.alloc(1 << 16);
  const decoder = new TextDecoder();
  for (let rest = "", size; (size = fs.readSync(0, bytes)) > 0;) {
    const lines = (rest + decoder.decode(bytes.subarray(0, size), { stream: true })).split("\n");
    rest = lines.pop();
    yield * lines;
  }
}

function linesOf(file) {
  return fs.readFileSync(file, "utf8").split("\n");
}

function place(file, number) {
  return `${path.relative(FOLDER, file)} line ${number}: ${linesOf(file)[number - 1]?.trim() ?? ""}`;
}

/** Also prints the stack, without our own part of it. */
function explain(error) {
  const stack = String(error?.stack ?? error).replaceAll(url.pathToFileURL(FOLDER).href, () => FOLDER);
  console.error(stack.replace(/\n +at .*(\[eval\]|node:).*/g, ""));
  const [, file, number] = stack.split(FOLDER + path.sep)[1]?.match(/^(.+?):(\d+)/) ?? [];
  return `threw ${error}${file ? `, at ${place(path.join(FOLDER, file), Number(number))}` : ""}`;
}

/** Nothing for an ES module, which only a failure to compile tells from a script. */
function compiledScript() {
  const source = fs.readFileSync(FILE, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
  const body = `${source}\n;return typeof ${NAME} === "function" && ${NAME};`;
  try {
    return require("node:vm").compileFunction(body,
      ["module", "exports", "require", "__filename", "__dirname"], { filename: FILE });
  } catch (error) {
    if (!/^(export|import) /m.test(source)) throw error;
  }
}

/** The function need not be exported, except from an ES module. */
async function load() {
  const run = !FILE.endsWith(".mjs") && compiledScript();
  let found;
  if (run) {
    const own = { exports: {} };
    found = run(own, own.exports, require("node:module").createRequire(FILE), FILE, FOLDER) ||
      own.exports[NAME] || own.exports;
  } else {
    const exported = await import(url.pathToFileURL(FILE));
    found = exported[NAME] ?? exported.default;
  }
  if (typeof found === "function") return found;
  throw new Fault(`has no function ${NAME} in ${path.basename(FILE)}; define it`);
}

function keyword(move) {
  return String(move).trim().toLowerCase().replace(/[_ ]/g, "-");
}

function legal(move, moves, wanted) {
  const found = moves.includes(move) ? move : moves.find((each) => keyword(each) === keyword(move));
  if (found !== undefined) return found;
  const number = 1 + Math.max(0, linesOf(FILE).findIndex((line) => line.includes(NAME)));
  throw new Fault(`returned ${inspect(move).slice(0, 100)}, which is no legal move, ` +
    `from the function at ${place(FILE, number)}; return ${wanted}`);
}

function pigMove(strategy, line) {
  const [, turnTotal, ownScore, ...others] = line.split(" ").map(Number);
  const move = strategy(ownScore, Math.max(0, ...others), turnTotal);
  return legal(move, ["roll", "hold", "r", "h"], "\"roll\" or \"hold\"");
}

function turnGameMove(strategy, line) {
  const { seat, points, state, moves } = JSON.parse(line);
  return legal(strategy({ seat, ...points && { points }, ...state }, [...moves]), moves, "one of `moves`");
}

/** So that the same seed gives the same games. */
function seedRandom(seed) {
  let state = BigInt(seed);
  Math.random = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

async function main() {
  Object.defineProperty(process, "stdout", { value: process.stderr });
  Object.defineProperty(process, "stdin", { value: require("node:stream").Readable.from([]) });
  const lines = questions();
  const { game, seed } = JSON.parse(lines.next().value);
  seedRandom(seed);
  try {
    const strategy = await load();
    const moveFor = game.kind === "pig" ? pigMove : turnGameMove;
    for (const line of lines) fs.writeSync(1, `${moveFor(strategy, line)}\n`);
  } catch (error) {
    const cause = error instanceof Fault ? error.message : explain(error);
    fs.writeSync(1, `${FAULT}${cause.replace(/\s+/g, " ").slice(0, 900)}\n`);
  }
}

main();
