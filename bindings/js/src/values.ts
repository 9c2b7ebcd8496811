// What the module calls to look at its arguments. An exception that passed through it would leave
// objects locked, so these report a value that throws as one of the wrong kind.

import { UnderfootError } from "./error.js";
import { Handle, type Raw } from "./handle.js";

type Fields = Record<string, unknown>;

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Such as "Object" or "Promise", even for a value from another frame or sandbox. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A value in a few words, for a message. */
export function describe(value: unknown, depth = 0): string {
  const words = attempt(() => {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
    if (typeof value === "function") return "a function";
    if (typeof value === "bigint") return `${value}n`;
    if (!isObject(value)) return String(value);
    if (isList(value)) {
      if (depth > 0 || value.length > 4) return `an array of ${value.length}`;
      return `[${Array.from(value, (item) => describe(item, 1)).join(", ")}]`;
    }
    const tag = tagOf(value);
    if (tag !== "Object") return `${/^[AEIO]/.test(tag) ? "an" : "a"} ${tag}`;
    const entries = Object.entries(value);
    if (depth > 0 || entries.length > 4 || value instanceof Handle) return "another kind of object";
    return `{${entries.map(([key, item]) => ` ${key}: ${describe(item, 1)}`).join(",")} }`;
  });
  return words ?? "something that cannot be read";
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new UnderfootError(
    "invalid_input",
    `${name} must be ${expected}, but is ${describe(value)}`,
  );
}

/** One coordinate of a point, or NaN. */
export function coordinate(value: unknown, axis: number): number {
  try {
    let number: unknown;
    if (isList(value)) number = value.length === 3 ? value[axis] : NaN;
    else if (isObject(value)) number = axis === 0 ? value.x : axis === 1 ? value.y : value.z;
    return typeof number === "number" ? number : NaN;
  } catch {
    return NaN;
  }
}

/** An object's fields, with those that it inherits and its class's getters. */
function fieldsOf(value: Fields): Iterable<[unknown, unknown]> | undefined {
  if (Object.getPrototypeOf(value) === Object.prototype) return Object.entries(value);
  const tag = tagOf(value);
  if (tag === "Map") return value as unknown as Map<unknown, unknown>;
  // A promise or a buffer has no fields, and would pass for "all the defaults".
  if (tag !== "Object" && tag !== "Module") return undefined;
  const keys = new Set<string>();
  for (let at = value; at; at = Object.getPrototypeOf(at)) {
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      const isMethod = at !== value && typeof field.value === "function";
      if (field.get ? key !== "__proto__" : field.enumerable && !isMethod) keys.add(key);
    }
  }
  return [...keys].map((key) => [key, value[key]]);
}

/** The keys and values of an options object, by turns. */
export function entriesOf(value: unknown): unknown[] | undefined {
  return attempt(() => {
    if (!isObject(value) || isList(value) || value instanceof Handle) return undefined;
    const fields = fieldsOf(value);
    if (!fields) return undefined;
    const entries: unknown[] = [];
    for (const [key, item] of fields) {
      if (item !== undefined) entries.push(String(key), item);
    }
    return entries;
  });
}

export function hasField(value: unknown, key: string): boolean {
  return attempt(() => isObject(value) && value[key] !== undefined) ?? false;
}

/** Null for a handle that was freed, and undefined for anything that is not a handle. */
export function shareHandle(value: unknown): Raw | null | undefined {
  return attempt(() => {
    if (!(value instanceof Handle)) return undefined;
    return value.freed ? null : value.raw.share?.();
  });
}

export function countNumbers(value: unknown): number | undefined {
  return attempt(() => (isList(value) ? value.length : undefined));
}

/** Part of a list, with NaN for what is not a number. */
export function copyNumbers(list: ArrayLike<unknown>, start: number, end: number): Float64Array {
  const numbers = new Float64Array(end - start);
  try {
    if (ArrayBuffer.isView(list)) {
      numbers.set((list as Float64Array).subarray(start, end));
      return numbers;
    }
    return numbers.map((_, at) => {
      const item = list[start + at];
      return typeof item === "number" ? item : NaN;
    });
  } catch {
    return numbers.fill(NaN);
  }
}

export function asBytes(value: unknown): Uint8Array | undefined {
  return attempt(() => {
    if (typeof value === "string") return new TextEncoder().encode(value);
    if (ArrayBuffer.isView(value)) {
      return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    }
    const isBuffer = tagOf(value).endsWith("ArrayBuffer");
    return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
  });
}
