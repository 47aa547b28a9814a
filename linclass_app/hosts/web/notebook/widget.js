/** The widget's side in the notebook's page. anywidget loads it alone, so it imports nothing. */

const HEIGHT = 480;
const WAITING = "Waiting for the kernel. If you have restarted it, run this cell again.";

/** JupyterLab, VS Code and Colab each mark their dark theme in a way of their own. */
const DARK = "body[data-jp-theme-light=false], body.vscode-dark, html[theme=dark]";

/** @param {{model: any, el: HTMLElement}} view */
function render({ model, el }) {
  // Every view of a widget hears each reply, so a message names the view that it is for.
  const view = Math.random().toString(36).slice(2);
  const frame = Object.assign(document.createElement("iframe"), { title: "linclass board" });
  frame.style.cssText = `display: block; width: 100%; max-width: 900px; height: ${HEIGHT}px; border: 0`;
  const still = Object.assign(document.createElement("img"), {
    alt: "The board, as a still picture",
  });
  still.src = `data:image/svg+xml,${encodeURIComponent(model.get("_still"))}`;
  still.style.cssText = `max-width: 100%; max-height: ${HEIGHT - 40}px`;
  el.replaceChildren(still, Object.assign(document.createElement("p"), { textContent: WAITING }));

  const tellTheme = () =>
    frame.contentWindow?.postMessage(
      { theme: document.querySelector(DARK) ? "dark" : "light" },
      "*",
    );
  const themes = new MutationObserver(tellTheme);
  themes.observe(document.body, { attributes: true });
  frame.onload = tellTheme;

  /**
   * @param {{view: string, id: number, hasChanged: boolean}} content The id 0 brings the frame's page.
   * @param {DataView[]} buffers
   */
  function fromKernel({ view: to, id, hasChanged }, [bytes]) {
    if (to !== view) return hasChanged && frame.contentWindow?.postMessage({ isStale: true }, "*");
    const reply = new TextDecoder().decode(bytes);
    if (id) return frame.contentWindow?.postMessage({ id, reply }, "*");
    frame.srcdoc = reply;
    el.replaceChildren(frame);
  }
  /** @param {MessageEvent} event */
  const fromFrame = ({ source, data }) =>
    source === frame.contentWindow && model.send({ view, ...data });

  model.on("msg:custom", fromKernel);
  addEventListener("message", fromFrame);
  model.send({ view, id: 0 });
  return () => {
    model.off("msg:custom", fromKernel);
    removeEventListener("message", fromFrame);
    themes.disconnect();
  };
}

export default { render };
