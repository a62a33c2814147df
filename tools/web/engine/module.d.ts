// The types of module.js, which Emscripten writes from protocol/wasm. Numbers are addresses.

export interface Hooks {
  wasmBinary: Uint8Array;
  isTurnDue(): boolean;
  takeTurn(): Promise<void>;
  onProgress(reply: string): void;
}

export interface Library {
  _outflank_open(options: number, error: number): number;
  _outflank_stop(engine: number): void;
  _outflank_free(text: number): void;
  _outflank_version(): number;
  _malloc(bytes: number): number;
  _free(address: number): void;
  ccall(
    name: "outflank_request_from_js",
    returns: "number",
    types: string[],
    values: [engine: number, request: number, wantsProgress: boolean],
    options: { async: true },
  ): Promise<number>;
  getValue(address: number, type: "*"): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(text: number): string;
  FS: { writeFile(name: string, content: Uint8Array): void };
}

export default function load(hooks: Hooks): Promise<Library>;
