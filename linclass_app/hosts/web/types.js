/**
 * The types that only the browser has. Those of the engine's messages are in protocol.d.ts.
 *
 * @typedef {import("./protocol.js").Trace & {still?: boolean, image?: HTMLCanvasElement}} Trace
 *   A `still` trace does not move during a gesture, so it is painted once.
 * @typedef {number[]} Pair
 * @typedef {Record<"x" | "y" | "labels" | "roles", number[]>} Columns
 * @typedef {Omit<import("./protocol.js").Points, keyof Columns> & Columns &
 *   {lifted?: {base: Points, moved: number[]}}} Points
 *   `lifted` holds the points before a gesture, and the rows that it has moved.
 * @typedef {Omit<import("./protocol.js").Scene, "points"> & {points: Points}} Scene
 * @typedef {Pick<import("./protocol.js").ChartBlock, "x" | "y" | "equal">} Axes
 *
 * @typedef {object} TabEntry What the store notes about a tab.
 * @property {string} [id]
 * @property {string} root The record that holds all its scenes and their history.
 * @property {import("./protocol.js").Entry[]} pending The edits that were not yet acknowledged.
 * @property {string} [page]
 * @property {string} [title] That of the page.
 * @property {string} [hosted] The id of the course that its host was started on.
 * @property {boolean} [isOffered] Whether a new tab offers to continue from it.
 * @property {number} [time]
 * @property {number} [loadedAt] When its page was first loaded.
 *
 * @typedef {object} Place Which tab or frame this is.
 * @property {string} key Names it in sessionStorage.
 * @property {number} loadedAt
 * @property {string} home The path of the first page, since several sites can share an origin.
 * @property {{place: string, address: string} | null} frame
 *
 * @typedef {object} Arrival How the user came to this page.
 * @property {string} page
 * @property {(kept: Kept | null) => import("./protocol.js").Edit[]} edits Those that this asks for.
 *
 * @typedef {TabEntry & {records: Record<string, string>}} Kept
 *
 * @typedef {object} Line The way to Engine.handle in protocol/engine.py.
 * @property {(message: object) => Promise<any>} send It fails if the engine is not reached.
 * @property {number} mostInFlight How many pictures may be asked for at once.
 * @property {boolean} [lacksReader] Whether the reader of tables has still to be fetched.
 *
 * @typedef {object} Sender Where a control's edits go.
 * @property {(edit: import("./protocol.js").Edit) => void} commit
 * @property {(edit: import("./protocol.js").Edit) => void} [propose]
 * @property {(name: string) => void} [open]
 * @property {(page: string) => string} [address]
 * @property {(name: string) => void} [save]
 * @property {(block: number) => void} [list] Shows the numbers of the chart at that place in the panel.
 * @property {(words: string) => void} [say] To a screen reader.
 *
 * @typedef {object} Host What the app and the site each provide.
 * @property {Line} line
 * @property {string} [notice] What the user should know about the host.
 * @property {(page: string) => string} address The full address of a page.
 * @property {string} [manual] The full address of the manual.
 * @property {boolean} [scenesAfterHash] Whether its links keep the scene from the web server.
 * @property {string} waiting What to say when the engine is slow to answer.
 * @property {boolean} [runsCode] Whether it runs code that is typed into the page.
 * @property {boolean} [exportsFigure] Whether it can make an HTML file of the figure.
 */
export {};
