/**
 * Ties Streamlit's sidebar and menu to the work. Their edits join the log like any other, and
 * Streamlit is asked to rerun only when what it shows must change: see ui/state.py.
 */

/**
 * @typedef {object} Data
 * @property {string} page
 * @property {{slug: string, title: string}[]} pages
 * @property {import("../protocol.js").Palette} palette
 * @property {string} notice
 * @property {number} heard The number of the last report from which the sidebar was drawn.
 * @property {boolean} hasFile Whether the server was started on a file of code.
 * @property {{name: string, first: number, items: import("../protocol.js").Edit[]}} outbox
 */

const CONNECTION = "data-test-connection-state";
const SCRIPT = "data-test-script-state";

export class Sidebar {
  outbox = "";
  taken = 0;
  reported = "";
  reports = 0;
  heard = 0;
  /** The first report that was made on this connection to Streamlit. */
  firstOnThisLine = 0;

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {(report: object) => void} deliver
   */
  constructor(editor, deliver) {
    this.editor = editor;
    this.deliver = deliver;
    editor.listeners.push(() => this.report());
    // After a restart Streamlit knows none of the widgets on show until it has run again.
    const app = (this.app = document.querySelector(`[${CONNECTION}]`));
    const onConnection = () => {
      const isConnected = app.getAttribute(CONNECTION) === "CONNECTED";
      this.firstOnThisLine = isConnected ? this.reports + 1 : Infinity;
      this.showWhetherUsable();
      if (!isConnected) return;
      this.reported = "";
      editor.client.check();
      this.deliver({ report: ++this.reports });
    };
    new MutationObserver(onConnection).observe(app, { attributeFilter: [CONNECTION] });
    new MutationObserver(() => this.showWhetherUsable()).observe(app, {
      attributeFilter: [SCRIPT],
    });
  }

  /** A click on a widget that Streamlit has forgotten would be dropped, so such widgets rest. */
  showWhetherUsable() {
    /** @type {HTMLElement | null} */
    const widgets = document.querySelector('[data-testid="stSidebarUserContent"]');
    if (!widgets) return;
    const isDrawing = widgets.inert && this.app.getAttribute(SCRIPT) !== "notRunning";
    widgets.inert = this.heard < this.firstOnThisLine || isDrawing;
  }

  /** @param {Data} data */
  receive({ outbox: { name, first, items }, heard }) {
    const { editor } = this;
    this.heard = heard;
    this.showWhetherUsable();
    if (name !== this.outbox) [this.outbox, this.taken] = [name, first - 1];
    const fresh = items.slice(Math.max(0, this.taken + 1 - first));
    for (const edit of fresh) editor.commit(edit);
    this.taken += fresh.length;
    this.report();
  }

  report() {
    const { client, state } = this.editor;
    if (!client.isIdle || !this.outbox) return;
    const report = { session: client.session, outbox: this.outbox, taken: this.taken };
    const shown = JSON.stringify([report, state.page, state.controls]);
    if (shown === this.reported) return;
    this.reported = shown;
    this.deliver({ ...report, report: ++this.reports });
  }
}
