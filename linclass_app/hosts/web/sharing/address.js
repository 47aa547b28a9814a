/** The addresses that Share, the QR code and the hand-in give out. */

/**
 * The address that the engine adds a scene to.
 * @param {import("../types.js").Host} host
 * @param {string} page
 */
export const sceneAddress = (host, page) => host.address(page) + (host.scenesAfterHash ? "#" : "");
