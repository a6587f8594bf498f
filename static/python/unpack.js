// The inside of the worker that undoes Zstandard. `unpacker.js` is the page's side of it.
import { ZSTDDecoder } from "zstddec";

const zstd = new ZSTDDecoder();
const started = zstd.init();

/** @param {{name: string, content: ArrayBuffer}} file */
async function unpack({ name, content }) {
  await started;
  const { buffer } = zstd.decode(new Uint8Array(content));
  postMessage({ name, content: buffer }, { transfer: [buffer] });
}

addEventListener("message", ({ data }) => unpack(data).catch(reportError));
