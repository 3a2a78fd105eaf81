/** Makes an element. Strings among the children become text, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element("label", {}, text, control);
}

export function button(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return element("button", { title, ariaLabel: title, onclick }, text);
}

export function options(names: string[]): HTMLOptionElement[] {
  return names.map((name) => element("option", { value: name }, name));
}

/** A colour of the theme, by the name that style.css gives it. */
export function themeColour(name: string): string {
  return getComputedStyle(document.body).getPropertyValue(`--${name}`);
}

/** Calls back when a canvas must be drawn again: on a new size or a new theme. */
export function onRedraw(canvas: HTMLCanvasElement, draw: () => void): void {
  new ResizeObserver(draw).observe(canvas);
  new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["style"] });
}

/** Clears a canvas and gives a context that draws sharply, in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** For scales. What is rounded to six digits never ends in zeros that it does not have. */
export function formatNumber(value: number): string {
  if (Number.isSafeInteger(value)) {
    return String(value);
  }
  const rounded = Number(value.toPrecision(6));
  return Math.abs(rounded) < 1e6 ? String(rounded) : rounded.toExponential();
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** A stop takes the keyboard to the editor. When it comes back, it goes on where it was. */
export function rememberFocus(): void {
  let last: HTMLElement | undefined;
  document.addEventListener("focusin", ({ target }) => (last = target as HTMLElement));
  window.addEventListener("focus", () => {
    if (document.activeElement === document.body) {
      last?.focus({ preventScroll: true });
    }
  });
}
