// What page.py puts before the modules, and the shapes that they pass around.
/// <reference path="./fetched/index.d.ts" />

declare const MARKUP: string;

/** Exact coordinates, as text. Only Python does arithmetic on them. */
type Point = string[];
/** Where something is drawn, in floats. */
type Place = number[];
/** Left, bottom, right and top. */
type Frame = number[];

type State = { cls: string; points: Point[]; labels: string };
type Drawing = { region: Place[][]; lines: [string, Place[]][]; ringed: number[]; note: string };
type Start = {
  state: State;
  classes?: string[];
  summary?: string;
  exercises?: { title: string; ids: string[] };
};

/** Their keys are those of shatter/_explorer. A reply that failed has the key `error`. */
// deno-lint-ignore no-explicit-any
type Message = Record<string, any>;

type Engine = {
  ask(request: Message, signal: AbortSignal): Promise<Message>;
  /** Milliseconds after which to cancel an outdated request is cheaper than to wait for it. */
  patience: number;
};
