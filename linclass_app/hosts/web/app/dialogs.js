/** Streamlit's "Connection error" dialog would take the keyboard from whoever is typing an answer. */

/** frame.css hides it, and this closes it before the next key. Our own notice says what is wrong. */
export function closeConnectionDialogs() {
  new MutationObserver(() => {
    /** @type {HTMLElement | null} */
    const close = document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]');
    close?.click();
  }).observe(document.body, { childList: true, subtree: true });
}
