// The page. The text field is the problem; the grid edits it, and the address remembers it.
// Only HTML that the server has escaped is put into the page.

import { Board } from "./board.js";
import { ask, forget } from "./server.js";

const $ = (id) => document.getElementById(id);
const words = JSON.parse(document.body.dataset.words);
const FIELDS = ["text", "C", "kernel", "method", "style"];
const USUAL = Object.fromEntries(FIELDS.map((id) => [id, $(id).value]));
const problem = () => Object.fromEntries(FIELDS.map((id) => [id, $(id).value]));

let options = ""; // the lines of the problem that are not its points
let isPractice = false; // then w and b are not shown beside the grid
let steps = [];

const board = new Board($("board"), {
  tool: () => Number(document.querySelector("[name=tool]:checked").value),
  changed: pointsMoved,
  announce: (at, point) => {
    $("board-news").textContent = `(${at.join(", ")}) ${point ? words[point.label > 0 ? "positive" : "negative"] : ""}`;
  },
});

function later(action, milliseconds = 300) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

function complain(field, message) {
  $(`${field}-error`).textContent = message;
  $(field).setAttribute("aria-invalid", Boolean(message));
  if (message && $("settings").contains($(field))) $("settings").open = true;
}

// The reply if all went well; otherwise its error is shown beside the field.
async function request(job, more = {}, { quietly = false } = {}) {
  if (!quietly) $("status").textContent = words.working;
  const reply = await (more instanceof Blob ? ask(job, more, { name: more.name }) : ask(job, { ...problem(), ...more }));
  if (!quietly) $("status").textContent = "";
  if (reply?.error) {
    complain(reply.field, reply.error);
    if (!quietly) $(reply.field).scrollIntoView({ block: "nearest" });
  }
  return reply?.error ? null : reply;
}

function address() {
  const changed = Object.entries(problem()).filter(([id, value]) => value !== USUAL[id]);
  return "#" + new URLSearchParams(isPractice ? [...changed, ["practice", 1]] : changed);
}

const remember = later(() => history.replaceState(null, "", address()), 100);

function clearReport() {
  forget("check");
  $("report").replaceChildren();
  $("explain").hidden = true;
}

function problemChanged() {
  forget("preview", "solve", "read");
  for (const field of [...FIELDS, "answer", "format"]) complain(field, "");
  for (const id of ["solution", "reading"]) $(id).replaceChildren();
  $("next").hidden = true;
  clearReport();
  remember();
  readAnswer();
}

function showBoard(isOn) {
  $("board").classList.toggle("off", !isOn);
  $("board-help").textContent = isOn ? words.board_help : words.off_board;
}

async function refresh(window = "") {
  problemChanged();
  if (!$("text").value.trim()) {
    options = "";
    $("summary").replaceChildren();
    showBoard(true);
    return board.show({});
  }
  const reply = await request("preview", { window }, { quietly: true });
  if (!reply) {
    if (document.querySelector("[aria-invalid=true]")) showUnsolved("");
    return;
  }
  $("summary").innerHTML = isPractice ? "" : reply.summary;
  showBoard(Boolean(reply.points));
  if (!$("C").value && !$("kernel").value) options = reply.options ?? "";
  board.show(isPractice ? { ...reply, lines: "", support: [] } : reply);
}

function showUnsolved(message) {
  board.show({ points: board.points, window: board.window });
  $("summary").textContent = message;
}

function pointsMoved() {
  const { points } = board;
  const named = (label) =>
    points.flatMap((point, i) => (point.label === label ? `x${i + 1}=(${point.exact.join(", ")})` : [])).join(", ");
  const statement = `${words.positive}: ${named(1)}\n${words.negative}: ${named(-1)}`;
  const [at, labels] = [points.map((point) => point.exact), points.map((point) => point.label)];
  $("text").value = options ? `points = ${JSON.stringify(at)}\nlabels = ${JSON.stringify(labels)}\n${options}` : statement;
  isPractice = false;
  if (new Set(labels).size === 2) return refresh(String(board.window));
  problemChanged();
  showUnsolved(words.need_both);
}

function load(reply, asPractice = false) {
  if (!reply) return;
  $("text").value = reply.text;
  $("C").value = $("kernel").value = $("answer").value = "";
  isPractice = asPractice;
  refresh();
}

function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const id of FIELDS) $(id).value = given.get(id) ?? USUAL[id];
  isPractice = given.has("practice");
  $("settings").open ||= FIELDS.slice(1).some((id) => given.has(id));
  refresh();
}

// A step begins at a heading, or at a trial or round in bold.
function stepsOf(elements) {
  const begins = (element) => element.matches("h2, h3") || element.firstChild?.nodeName === "STRONG";
  const found = [];
  for (const element of elements) {
    const followsHeading = found.at(-1)?.at(-1).matches("h2, h3");
    if (!found.length || (begins(element) && !followsHeading)) found.push([]);
    found.at(-1).push(element);
  }
  return found;
}

function reveal(count) {
  for (const element of steps.splice(0, count).flat()) element.hidden = false;
  $("next").hidden = !steps.length;
  if (!steps.length && document.activeElement === $("next")) $("copy-tex").focus();
}

async function solve(count) {
  const reply = await request("solve");
  if (!reply) return;
  $("solution").innerHTML = reply.html;
  steps = stepsOf([...$("solution").children]);
  for (const element of steps.flat()) element.hidden = true;
  reveal(count);
}

const readAnswer = later(async () => {
  if (!$("answer").value.trim() || !$("text").value.trim()) return $("reading").replaceChildren();
  const reply = await request("read", { answer: $("answer").value }, { quietly: true });
  if (reply && !$("report").children.length) $("reading").innerHTML = reply.html;
});

async function check(explain) {
  const reply = await request("check", { answer: $("answer").value, explain });
  if (!reply) return;
  $("reading").replaceChildren();
  Object.assign($("report"), { innerHTML: reply.html, className: `derive ${reply.verdict}` });
  $("explain").hidden = Boolean(explain) || reply.verdict !== "incorrect";
}

const quieten = later(() => ($("status").textContent = ""), 1500);

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served to a classroom over http has no clipboard object.
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    field.select();
    document.execCommand("copy");
    field.remove();
  }
  $("status").textContent = words.copied;
  quieten();
}

async function copyAs(format) {
  const reply = await request("document", { format, copy: "1" });
  if (reply) copy(reply.text);
}

async function download() {
  const reply = await request("document", { format: $("format").value });
  if (!reply) return;
  const href = URL.createObjectURL(reply.blob);
  Object.assign(document.createElement("a"), { href, download: reply.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const clicks = {
  another: async () => load(await request("practice"), true),
  clear: () => load({ text: "" }),
  "choose-file": () => $("file").click(),
  "copy-link": () => copy(new URL(address(), location).href),
  language: () => ($("language").hash = address()),
  check: () => check(""),
  explain: () => check("1"),
  whole: () => solve(Infinity),
  "by-step": () => solve(1),
  next: () => reveal(1),
  "copy-tex": () => copyAs("tex"),
  "copy-md": () => copyAs("md"),
  download,
};
for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);

const refreshSoon = later(refresh);
for (const id of ["text", "C"]) $(id).addEventListener("input", refreshSoon);
for (const id of ["kernel", "method", "style"]) $(id).addEventListener("change", () => refresh());
$("answer").addEventListener("input", () => {
  complain("answer", "");
  clearReport();
  readAnswer();
});
$("example").addEventListener("change", async ({ target }) => {
  if (target.value) load(await request("example", { name: target.value }));
});
$("example").addEventListener("blur", ({ target }) => (target.value = ""));
$("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) load(await request("upload", target.files[0]));
  target.value = "";
});
addEventListener("hashchange", fromAddress);
fromAddress();
