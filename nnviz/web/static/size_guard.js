const LOOK = "margin: .5rem 0 0; padding: .75rem 1rem; border-radius: .5rem; background: rgba(255, 75, 75, .15)";

// Shows the sentence under a widget, or removes it when there is none.
function say(widget, sentence) {
  const shown = widget.querySelector(".nnviz-refusal");
  if (shown?.textContent === sentence) return;
  shown?.remove();
  if (!sentence) return;
  const line = document.createElement("p");
  widget.append(Object.assign(line, { className: "nnviz-refusal", role: "alert", style: LOOK, textContent: sentence }));
}

export default function ({ data }) {
  const container = document.querySelector(data.container);
  const listening = new AbortController();
  const first = { capture: true, signal: listening.signal };

  for (const type of ["change", "drop"]) {
    container.addEventListener(type, (event) => {
      const file = (event.dataTransfer ?? event.target).files?.[0];
      if (file) container.dataset.fileBytes = file.size;
    }, first);
  }
  const watcher = new MutationObserver(() => {
    const reason = container.dataset.fileBytes > data.fileBytes ? data.tooLarge : data.notTaken;
    for (const uploader of container.querySelectorAll("[data-testid=stFileUploader]")) {
      say(uploader, uploader.querySelector("[data-testid=stFileChip][aria-invalid]") ? reason : "");
    }
  });
  watcher.observe(container, { subtree: true, childList: true, attributeFilter: ["aria-invalid"] });

  // On the document, because a popover lies outside the container.
  document.addEventListener("beforeinput", (event) => {
    const box = event.target;
    if (!box.matches("textarea") || !event.data) return;
    const kept = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    const tooLong = new Blob([kept, event.data]).size > data.pasteBytes;
    if (tooLong) event.preventDefault();
    say(box.closest("[data-testid=stElementContainer]"), tooLong ? data.tooLong : "");
  }, first);

  return () => {
    listening.abort();
    watcher.disconnect();
  };
}
