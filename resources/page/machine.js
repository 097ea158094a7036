// Run odegui's kernel on the memory that odegui has laid out. Every rule of the solver is in the kernel.

import { bytesOf, page } from "./shelf.js";

const PAGE_BYTES = 65536;
/** @type {Map<Piece, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {Piece} code @param {WebAssembly.Imports} imports @returns {Promise<any>} */
async function exportsOf(code, imports) {
  const module = modules.get(code) ?? WebAssembly.compile(bytesOf(code));
  modules.set(code, module);
  return (await WebAssembly.instantiate(await module, imports)).exports;
}

export class Machine {
  /** @param {MemoryImage} image */
  static async load(image) {
    return new Machine(await exportsOf(page.kernel, {}), image);
  }

  /** @param {any} kernel @param {MemoryImage} image */
  constructor(kernel, image) {
    kernel._initialize();
    kernel.memory.grow(Math.ceil((image.top - kernel.memory.buffer.byteLength) / PAGE_BYTES));
    const buffer = /** @type {ArrayBuffer} */ (kernel.memory.buffer);
    for (const [address, name] of image.parts) new Uint8Array(buffer).set(bytesOf(name), address);
    this.kernel = kernel;
    this.numbers = new Float64Array(buffer);
    this.integers = new Int32Array(buffer);
  }

  /** @param {FormulasData} data */
  async formulas(data) {
    return new Formulas(this, data, await exportsOf(data.code, { kernel: this.kernel }));
  }

  /** @param {SolverData} data @param {Limits[]} free */
  async solver(data, free) {
    const functions = await exportsOf(data.code, { kernel: this.kernel });
    const table = this.kernel.__indirect_function_table;
    for (const [name, pointer] of Object.entries(data.pointers)) {
      table.grow(Math.max(pointer + 1 - table.length, 0));
      table.set(pointer, functions[name]);
    }
    return new Solver(this, data, free, await this.formulas(data.beginning));
  }
}

/** A module of a model's formulas. */
export class Formulas {
  /** @param {Machine} machine @param {FormulasData} data @param {any} functions */
  constructor({ numbers }, data, functions) {
    this.numbers = numbers;
    this.data = data;
    this.functions = functions;
    this.results = data.lengths.map((length) => numbers.subarray(data.results / 8, data.results / 8 + length));
    /** @type {Float64Array | null} */
    this.constants = null;
    functions.bind(data.constants);
  }

  /** @param {Float64Array} constants */
  use(constants) {
    if (constants === this.constants) return;
    this.constants = constants;
    this.numbers.set(constants, this.data.constants / 8);
    this.functions.bind(this.data.constants);
  }

  /** The results hold until the next call. @param {number} formula @param {number} t @param {ArrayLike<number>} x */
  call(formula, t, x) {
    const { data, numbers } = this;
    for (let i = 0; i < x.length; i++) numbers[data.x / 8 + i] = x[i];
    this.functions[formula](t, data.x, data.constants, data.results);
    return this.results[formula];
  }

  /** @param {number} formula @param {number} t @param {ArrayLike<number>} state */
  freely(formula, t, state) {
    const x = Float64Array.from([...Array.from(state), 0, 0]);
    return (/** @type {number} */ first, /** @type {number} */ second) => {
      x[state.length] = first;
      x[state.length + 1] = second;
      return this.call(formula, t, x);
    };
  }
}

/** @typedef {NonNullable<ReturnType<Solver["begin"]>>} Beginning */
/** @typedef {ReturnType<Solver["solve"]>} Solution */

export class Solver {
  /** @param {Machine} machine @param {SolverData} data @param {Limits[]} free @param {Formulas} beginning */
  constructor(machine, data, free, beginning) {
    this.machine = machine;
    this.data = data;
    this.names = free.map((each) => each.name);
    this.beginning = beginning;
  }

  /** What the kernel starts from, or null if these values cannot be used. @param {Values} values */
  begin(values) {
    const { names, data } = this;
    const given = names.flatMap((name) => (Object.hasOwn(values, name) ? [values[name], 1] : [0, 0]));
    const row = this.beginning.call(0, data.tStart, given).slice();
    if (row[0] !== 0 || !row.every(Number.isFinite)) return null;
    const inputs = row.subarray(1 + names.length);
    return {
      values: Object.fromEntries(names.map((name, n) => [name, row[1 + n]])),
      inputs,
      constants: inputs.subarray(0, data.constantCount),
      start: inputs.subarray(data.constantCount, data.constantCount + data.size),
    };
  }

  /** @param {RowsData} rows @param {Float64Array[]} kept */
  collect({ count, numbers, width }, kept) {
    const rows = this.machine.numbers.slice(numbers / 8, numbers / 8 + width * this.machine.integers[count / 4]);
    for (let first = 0; first < rows.length; first += width) kept.push(rows.subarray(first, first + width));
  }

  /** @param {Beginning} beginning */
  solve(beginning) {
    const { data } = this;
    const { numbers, integers, kernel } = this.machine;
    /** @type {Float64Array[][]} */
    const [steps, firings] = [[], []];
    numbers.set(beginning.inputs, data.inputs / 8);
    integers[data.begun / 4] = 0;
    integers[data.done / 4] = 0;
    integers[kernel.mailbox() / 4] = data.batch;
    while (!integers[data.done / 4]) {
      integers[data.workLeft / 4] = data.workInACall;
      kernel.run_many();
      this.collect(data.steps, steps);
      this.collect(data.firings, firings);
    }
    const status = numbers[data.status / 8];
    const t = numbers[data.reached / 8];
    return {
      beginning,
      t,
      reason: status === data.finished ? "finished" : status === data.stopped ? "event" : "gave up",
      steps: steps.filter((step) => step[0] < t),
      firings: firings.filter((row) => row[0] <= t).map((row) => ({ t: row[0], event: row[1] })),
      lastState: numbers.slice(data.state / 8, data.state / 8 + data.size),
    };
  }
}
