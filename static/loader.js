// Starts Python, shows its progress, and says so if it cannot. Inlined in the page, so it is never the missing file.
const simplex = (globalThis.simplex = { site: SITE });
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const url = (path) => new URL(path, document.baseURI).href;
const STALL_SECONDS = 20;
const parsed = new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
let stalled = 0;
let hasFiles = false; // until then, a failure says nothing about the snapshot

// The page holds the Dice screen ready-drawn. Any other address waits for Python.
simplex.elsewhere = () => !/^(#\/?(dice\/?)?)?$/.test(location.hash);
const markPlace = () => root.toggleAttribute("data-elsewhere", simplex.elsewhere());
addEventListener("hashchange", markPlace);
markPlace();

// Whether a key in storage holds data of ours. Null stands for all keys.
simplex.isData = (key) => key === null || /^simplex:(?!resume$|journal)/.test(key);

simplex.download = (file) => {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
};

// The same format as the app's own backup, so that it can be restored.
function rescue() {
  const records = {};
  const texts = { ...localStorage };
  try {
    // A change that a crash cut short is finished in the copy.
    const journal = JSON.parse(texts["simplex:journal"]);
    if (Array.isArray(journal)) {
      const kept = journal[0]["*"];
      if (kept) for (const key of Object.keys(texts)) if (!kept.includes(key)) texts[key] = null;
      Object.assign(texts, journal[0]);
    } else {
      for (const [key, [before, after]] of Object.entries(journal)) {
        if ((texts[key] ?? null) === before) texts[key] = after;
      }
    }
  } catch {}
  for (const [key, text] of Object.entries(texts)) {
    if (text === null || !key.startsWith("simplex:") || SITE.notBackedUp.includes(key.split(":")[1])) continue;
    const name = key.slice("simplex:".length);
    try {
      records[name] = JSON.parse(text);
    } catch {
      records[name] = text;
    }
  }
  const backup = JSON.stringify({ format: "simplex-backup", version: SITE.format, records });
  simplex.download(new File([backup], "simplex-backup.json", { type: "application/json" }));
}

simplex.fail = (reason) => {
  if ("ready" in root.dataset || "failed" in root.dataset) return;
  if (hasFiles && simplex.snapshot.inUse) {
    // A page has only one Python, so starting without the snapshot takes a new page.
    clearInterval(watchdog);
    simplex.snapshot.failed().then(
      () => location.reload(),
      () => showFailure(reason),
    );
  } else showFailure(reason);
};

function showFailure(reason) {
  root.dataset.failed = "";
  simplex.resume.takeDown();
  const show = () => {
    byId("failure-reason").textContent = reason;
    byId("retry").onclick = () => location.reload();
    byId("rescue").onclick = () => {
      try {
        rescue();
      } catch {
        byId("failure-reason").textContent = "This browser blocks storage, so nothing is saved in it.";
      }
    };
  };
  if (byId("rescue")) show();
  else addEventListener("DOMContentLoaded", show);
}

// Counts ticks rather than time, so that a sleeping phone or a busy processor is not taken for a stall.
const watchdog = setInterval(() => {
  if (++stalled >= STALL_SECONDS) simplex.fail("Loading has stalled.");
}, 1000);

let loaded = 0;
function progress(bytes) {
  stalled = 0;
  loaded += bytes;
  const total = Object.values(SITE.sizes).reduce((sum, size) => sum + size);
  if (!byId("progress")) return; // its label comes first, and the parser can pause between the two
  byId("progress").value = loaded / total;
  byId("progress-text").textContent =
    loaded < total ? `Loading the rules, once: ${Math.floor((100 * loaded) / total)}%` : "Starting…";
}

async function count(path, response) {
  const reader = response.body.getReader();
  let size = 0;
  for (let chunk; !(chunk = await reader.read()).done; size += chunk.value.length) progress(chunk.value.length);
  if (size !== SITE.sizes[path]) throw new Error();
}

async function request(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`A file is missing: ${path.split("/").pop()}.`);
  // The service worker has checked what it serves. Otherwise a copy is read, which keeps the original cacheable.
  if (navigator.serviceWorker?.controller) progress(SITE.sizes[path]);
  else count(path, response.clone()).catch(() => simplex.fail(`A file was cut short: ${path.split("/").pop()}.`));
  return response;
}

const pyodideOptions = () => ({
  indexURL: url(SITE.runtime),
  packageBaseUrl: url(SITE.runtime),
  stdLibURL: url(SITE.bundle),
  lockFileContents: SITE.lock,
});

// PyScript would search every change to the page for more scripts. Ours has only one, which is there already.
async function importPyScript() {
  const { observe } = MutationObserver.prototype;
  MutationObserver.prototype.observe = () => {};
  await import(url(`${SITE.app}interpreter.js`)).finally(() => (MutationObserver.prototype.observe = observe));
}

async function startPython() {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly switched off, or is too old for it.");
  // Pyodide would switch stacks, which we never need. On one, Chromium's own heap sampler can crash the tab.
  delete WebAssembly.Suspending;
  const wasm = request(`${SITE.runtime}pyodide.asm.wasm`);
  const { found } = simplex.snapshot;
  const bundle = found.then((snapshot) => {
    if (!snapshot) return request(SITE.bundle);
    progress(SITE.sizes[SITE.bundle]);
    return new Response(""); // a snapshot brings the few files that it has not imported
  });
  const compiled = WebAssembly.compileStreaming(wasm);
  compiled.catch(() => setTimeout(simplex.fail, 200, "The Python runtime is damaged or could not be loaded."));
  // Pyodide would begin each of these only once its script has run, so it is handed the ones under way.
  const plain = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  const underWay = { [url(`${SITE.runtime}pyodide.asm.wasm`)]: wasm, [url(SITE.bundle)]: bundle };
  globalThis.fetch = (what, ...rest) => underWay[what] ?? plain.fetch.call(globalThis, what, ...rest);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await compiled,
    instance: await WebAssembly.instantiate(await compiled, imports),
  });
  const runtime = import(url(`${SITE.runtime}pyodide.asm.mjs`));
  // This brings in PyScript, which reads its configuration from the page as soon as it runs.
  const pyscript = parsed.then(importPyScript);
  const scripts = Promise.all([import(url(`${SITE.app}page.js`)), pyscript]);
  const createPyodideModule = async (settings) => (await runtime).default(settings);
  const [{ loadPyodide }, snapshot] = await Promise.all([
    import(url(`${SITE.runtime}pyodide.mjs`)),
    found,
    runtime,
    wasm,
    bundle,
  ]);
  const warm = snapshot && simplex.snapshot.startOptions(snapshot, createPyodideModule);
  const loading = loadPyodide({ ...pyodideOptions(), createPyodideModule, ...warm, stderr: console.error });
  await scripts;
  hasFiles = true;
  const pyodide = await loading;
  globalThis.fetch = plain.fetch;
  WebAssembly.instantiateStreaming = plain.instantiateStreaming;
  stalled = 0;
  return pyodide;
}

// Its downloads would take half the processor from the last screen's drawing, so that goes first.
simplex.python = Promise.resolve()
  .then(() => simplex.resume.drawn)
  .then(startPython);
simplex.python.catch(async (error) => {
  if (!hasFiles) await simplex.snapshot.forgetUnfinished(); // first, or a quick retry would cut the writing short
  simplex.fail(error.constructor === Error ? error.message : "A file could not be loaded.");
});

simplex.ready = () => {
  clearInterval(watchdog);
  removeEventListener("hashchange", markPlace);
  for (const mark of ["failed", "elsewhere"]) delete root.dataset[mark];
  root.dataset.ready = "";
  simplex.carryOutEarlyTaps();
  simplex.snapshot.forgetUnfinished();
  simplex.painted().then(simplex.goOffline);
};
