// What every page needs from the browser: its storage, a new run after a reconnect, and downloads.
const TYPED_IN_A_PANEL = "[data-testid=stPopoverBody] :is(input, textarea):not([role=combobox])";
const PAGE_LINK = "[data-testid=stPageLink] a";
const LINK_WAIT = 100, MOST_LINK_WAITS = 30;

export default function ({ data, setTriggerValue }) {
  const page = (window.nnvizPage ??= start());
  // Screen readers choose their voice by this, and browsers whether to offer a translation.
  document.documentElement.lang = data.language;
  // An error in a callback stops the run before the shell can catch it, and takes the shell's style sheet away too.
  page.style.textContent = `[data-testid="stException"] > * { display: none; }
    [data-testid="stException"]::before { content: ${JSON.stringify(data.failure)}; }`;

  for (const [key, [version, text]] of Object.entries(data.saved)) {
    const stamp = `${data.session} ${version}`;
    if (page.written[key] !== stamp) withStorage(key, (store) => (text ? store.setItem(key, text) : store.removeItem(key)));
    page.written[key] = stamp;
  }
  const found = data.wanted.map((key) => [key, withStorage(key, (store) => store.getItem(key))]).filter(([, text]) => text);
  const asked = [data.session, ...data.wanted].join();
  if (found.length && page.answered !== asked) setTriggerValue("found", Object.fromEntries(found));
  page.answered = asked;
  window.onstorage = ({ key, newValue }) => data.watched.includes(key) && setTriggerValue("changed", { [key]: newValue ?? "" });
  page.rerun = () => setTriggerValue("found", {});
}

function withStorage(key, use) {
  try {
    return use(key.startsWith("nnviz.lasting.") ? localStorage : sessionStorage);
  } catch {
    return null; // It is full or switched off. The session still holds the work.
  }
}

function start() {
  const page = { written: {}, style: document.head.appendChild(document.createElement("style")) };

  // Streamlit goes on showing a page whose session has expired, and the next touch would be lost.
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") page.rerun();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });

  // A box sends its text when it loses the focus, which a tap on a button doesn't always take.
  // The capture keeps the press on its button even if the page's answer moves it.
  document.addEventListener("pointerdown", (event) => {
    const button = event.target.closest?.(".stButton button");
    if (!button) return;
    if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
    button.setPointerCapture(event.pointerId);
  });

  // Text that is sent just as the page changes would go to the next page, so a link waits for the box's run.
  let leftABox = false;
  document.addEventListener("pointerdown", (event) => {
    leftABox = event.target.closest?.(PAGE_LINK) && document.activeElement.matches("input, textarea");
    if (leftABox) document.activeElement.blur();
  });
  const follow = (link, waits) => {
    const isOver = app.dataset.testScriptState === "notRunning" || waits === 0;
    isOver ? link.click() : setTimeout(follow, LINK_WAIT, link, waits - 1);
  };
  const hold = (event) => {
    const link = leftABox && !event.ctrlKey && !event.metaKey && event.target.closest?.(PAGE_LINK);
    leftABox = false;
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(follow, LINK_WAIT, link, MOST_LINK_WAITS);
  };
  document.addEventListener("click", hold, { capture: true });

  // Escape takes a panel away before its box has lost the focus. In a select box it only closes the list.
  const sendFirst = ({ key, target }) => key === "Escape" && target.matches(TYPED_IN_A_PANEL) && target.blur();
  window.addEventListener("keydown", sendFirst, { capture: true });

  // widgets.download draws a hidden button for a file once it is made.
  const delivered = new Set();
  const deliver = () => {
    for (const place of document.querySelectorAll("[class*=st-key-made_]")) {
      const [name] = place.className.match(/st-key-made_\w+/);
      const button = place.querySelector("button:enabled");
      if (button && !delivered.has(name)) delivered.add(name) && button.click();
    }
  };
  new MutationObserver(deliver).observe(document.body, { childList: true, subtree: true });
  deliver();
  return page;
}
