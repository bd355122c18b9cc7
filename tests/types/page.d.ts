// What a page's scripts find there, beyond the standard DOM.

import type { Htmx } from "htmx.org";

type Tag = keyof HTMLElementTagNameMap;

declare global {
  const htmx: Htmx;

  // A selector such as "a[download]" finds that tag's element, and any other is taken to find HTML.
  interface ParentNode {
    querySelector<T extends Tag>(selector: `${T}[${string}]`): HTMLElementTagNameMap[T] | null;
    querySelector<T extends Tag>(selector: T): HTMLElementTagNameMap[T] | null;
    querySelector<E extends Element = HTMLElement>(selector: string): E | null;
    querySelectorAll<T extends Tag>(selector: `${T}[${string}]`): NodeListOf<HTMLElementTagNameMap[T]>;
    querySelectorAll<T extends Tag>(selector: T): NodeListOf<HTMLElementTagNameMap[T]>;
    querySelectorAll<E extends Element = HTMLElement>(selector: string): NodeListOf<E>;
  }

  interface DocumentFragment {
    cloneNode(deep?: boolean): DocumentFragment;
  }

  interface Element {
    cloneNode(deep?: boolean): this;
  }

  // The controls that scripts take from a form by name.
  interface HTMLFormControlsCollection {
    photo?: HTMLInputElement;
    part?: RadioNodeList;
    symbol?: RadioNodeList;
    row?: HTMLInputElement;
    column?: HTMLInputElement;
  }

  interface Performance {
    getEntriesByType(type: "navigation"): PerformanceNavigationTiming[];
  }
}
