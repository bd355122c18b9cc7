// The sandboxed frame. Each message from its page starts a worker or ends one. The frame runs no program itself.

const workers = new Map();

addEventListener("message", ({ source, data: { id, script }, ports }) => {
  if (source !== parent) return;
  workers.get(id)?.terminate();
  workers.delete(id);
  if (!script) return;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.addEventListener("error", (event) => event.preventDefault());
  worker.postMessage(null, [...ports]);
  workers.set(id, worker);
});
