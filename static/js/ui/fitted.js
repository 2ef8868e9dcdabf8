/**
 * An element that draws itself to fit its box, whenever that or its data changes.
 * @template Props
 */
export class Fitted extends HTMLElement {
  /** @type {Props | null} */
  #props = null;
  #observer = new ResizeObserver(() => this.#props && this.draw(this.#props));

  /** @param {Props} props */
  set data(props) {
    this.#props = props;
    this.draw(props);
  }

  connectedCallback() {
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  /** @param {Props} _props */
  draw(_props) {}
}
