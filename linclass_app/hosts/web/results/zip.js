/** Reads a zip a file at a time, as marking/folders.py does. */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {number} size
 * @property {() => Promise<ReadableStream<Uint8Array<ArrayBuffer>>>} open
 */

const END = 0x06054b50;
const ENTRY = 0x02014b50;
const END_OF_ZIP64 = 0x06064b50;
const UNKNOWN = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
const IS_LOCKED = 1;
/** The upper half of code page 437, which no browser decodes. */
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);
const LONGEST_BLOCK = 0xffff;

/** @param {Blob} blob */
const viewOf = async (blob) => new DataView(await blob.arrayBuffer());

/** @param {Blob} stored Its bytes as deflate's uncompressed blocks, of which the last is empty. */
function* blocksOf(stored) {
  for (let at = 0; at < stored.size; at += LONGEST_BLOCK) {
    const block = stored.slice(at, at + LONGEST_BLOCK);
    yield Uint8Array.of(0, block.size, block.size >> 8, ~block.size, ~block.size >> 8);
    yield block;
  }
  yield Uint8Array.of(1, 0, 0, 0xff, 0xff);
}

/**
 * An entry's content, which fails if it is not what the zip says. Unpacking stops past that size.
 * It is read as gzip, so that the browser works out the checksum: a script takes far longer.
 * @param {BlobPart[]} deflated
 * @param {number} size
 * @param {number} checksum
 */
function inflated(deflated, size, checksum) {
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, checksum, true);
  trailer.setUint32(4, size, true);
  const limited = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      if ((size -= chunk.length) < 0) throw new Error("it is larger than it says");
      stream.enqueue(chunk);
    },
  });
  const gzip = new Blob([GZIP_HEADER, ...deflated, trailer]);
  return gzip.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited);
}

/** @param {Uint8Array} bytes A Mac writes UTF-8 without saying so. */
function nameIn(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (n) => (n < 128 ? String.fromCharCode(n) : CP437[n - 128])).join("");
  }
}

/**
 * The zip's table of contents, which its last record points to.
 * @param {Blob} zip
 */
async function directoryOf(zip) {
  const tail = await viewOf(zip.slice(-66_000));
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== END) end--;
  const wide = end - 76;
  const [length, start] =
    wide >= 0 && tail.getUint32(wide, true) === END_OF_ZIP64
      ? [40, 48].map((at) => Number(tail.getBigUint64(wide + at, true)))
      : [12, 16].map((at) => tail.getUint32(end + at, true));
  return viewOf(zip.slice(start, start + length));
}

/**
 * @param {Blob} zip
 * @returns {Promise<Entry[]>} Its files, without unpacking any.
 */
export async function entriesOf(zip) {
  const table = await directoryOf(zip);
  const entries = [];
  for (let at = 0; at < table.byteLength;) {
    if (table.getUint32(at, true) !== ENTRY) throw new Error("it is damaged");
    const [flags, method, nameLength, extraLength, commentLength] = [8, 10, 28, 30, 32].map(
      (offset) => table.getUint16(at + offset, true),
    );
    const checksum = table.getUint32(at + 16, true);
    const name = nameIn(new Uint8Array(table.buffer, at + 46, nameLength)).replaceAll("\\", "/");
    const extra = at + 46 + nameLength;
    // Zip64 keeps the numbers that do not fit in an extra field, whose tag is 1.
    let wide = extra;
    while (wide + 4 <= extra + extraLength && table.getUint16(wide, true) !== 1) {
      wide += 4 + table.getUint16(wide + 2, true);
    }
    const [size, packedSize, header] = [24, 20, 42]
      .map((offset) => table.getUint32(at + offset, true))
      .map((n) => (n === UNKNOWN ? Number(table.getBigUint64((wide += 8) - 4, true)) : n));
    at = extra + extraLength + commentLength;
    const open = async () => {
      if (flags & IS_LOCKED || ![STORED, DEFLATED].includes(method)) {
        throw new Error("it cannot be unpacked");
      }
      const local = await viewOf(zip.slice(header, header + 30));
      const start = header + 30 + local.getUint16(26, true) + local.getUint16(28, true);
      const packed = zip.slice(start, start + packedSize);
      return inflated(method === STORED ? [...blocksOf(packed)] : [packed], size, checksum);
    };
    if (!name.endsWith("/")) entries.push({ name, size, open });
  }
  return entries;
}
